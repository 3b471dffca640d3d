"""The labels of a folder of photos, a row for each: from its truth.jsonl, or from an Ultralytics export."""

import json
from pathlib import Path
from typing import Any

from lastbone.camera.reading import Subject
from lastbone.game import SETS
from lastbone.game.errors import InputError
from lastbone.training.yolo_folders import description, yolo_rows

Row = dict[str, Any]
FORMAT = 1
SCENES = "hand", "rack", "layout"


def labelled_rows(folder: Path) -> list[Row]:
    truth = folder / "truth.jsonl"
    if not truth.exists():
        if about := description(folder):
            return yolo_rows(folder, about)
        raise InputError(f"{folder} has neither a truth.jsonl nor the data.yaml of an Ultralytics export.")
    try:
        lines = truth.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read the labels in {truth}: {error}") from error
    rows = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            row |= {"image": str(row["image"]), "tiles": [(int(a), int(b)) for a, b in row["tiles"]]}
        except (ValueError, KeyError, TypeError) as error:
            wanted = '{"image": "a.jpg", "tiles": [[6, 2]]}'
            raise InputError(f"Line {number} of {truth} should look like {wanted}.") from error
        if row.get("format", FORMAT) != FORMAT:
            raise InputError(f"Line {number} of {truth} is in a newer format. Upgrade Last Bone to read it.")
        if row.get("set") is not None:
            if row["set"] not in SETS:
                sets = ", ".join(map(str, SETS))
                raise InputError(f'Line {number} of {truth} has "set": {row["set"]!r}. Choose from {sets}.')
            row["set"] = int(row["set"])  # a spreadsheet writes 9 as 9.0
        row["scene"] = str(row.get("scene") or "hand").strip().lower()
        if row["scene"] not in SCENES:
            scenes = ", ".join(SCENES)
            raise InputError(f'Line {number} of {truth} has "scene": {row["scene"]!r}. Choose from {scenes}.')
        rows.append(row)
    if not rows:
        raise InputError(f"{truth} lists no photos.")
    return rows


def subject_of(row: Row) -> Subject:
    if str(row.get("kind")).strip().lower() == "showdown":
        return "round"
    return "table" if row.get("scene") == "layout" else "hand"
