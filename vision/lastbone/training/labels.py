"""Labelled folders as training reads them: photos beside a truth.jsonl that has corners."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image

PIPS = (4, 4)


@dataclass(frozen=True)
class Label:
    """`values` is None for a back. `turns` are the numerals' quarter turns, PIPS, or None if unknown."""

    corners: Floats
    values: tuple[int, int] | None
    turns: tuple[int, int] | None = None
    visible: tuple[float, float] = (1, 1)
    standing: bool = False


@dataclass(frozen=True)
class Example:
    path: Path
    labels: tuple[Label, ...]

    def pixels(self) -> Image:
        image = cv2.imdecode(np.fromfile(self.path, np.uint8), cv2.IMREAD_COLOR_RGB)
        if image is None:
            raise ValueError(f"{self.path} is not a picture")
        return image


def to_row(labels: list[Label]) -> dict[str, Any]:
    faces = [label for label in labels if label.values]
    return {
        "tiles": [label.values for label in faces],
        "corners": [label.corners.round(1).tolist() for label in faces],
        "turns": [label.turns for label in faces],
        "visible": [np.round(label.visible, 2).tolist() for label in faces],
        "standing": [label.standing for label in faces],
        "backs": [
            {"corners": back.corners.round(1).tolist(), "visible": np.round(back.visible, 2).tolist()}
            for back in labels
            if not back.values
        ],
    }


def from_row(row: dict[str, Any]) -> tuple[Label, ...]:
    def column(key: str, default: object) -> list[Any]:
        return list(row.get(key, [default] * len(row["tiles"])))

    columns = column("turns", None), column("visible", (1, 1)), column("standing", row.get("scene") == "rack")
    faces = [
        Label(np.array(corners, np.float32), *rest)
        for corners, *rest in zip(row["corners"], row["tiles"], *columns, strict=True)
    ]
    backs = [
        Label(np.array(b["corners"], np.float32), None, None, b["visible"]) for b in row.get("backs", [])
    ]
    return (*faces, *backs)


def load_examples(folder: Path) -> list[Example]:
    """Photos whose every tile has corners; a tile without them would be learnt as background."""
    truth = folder / "truth.jsonl"
    if not truth.is_file():
        raise ValueError(f"{folder} has no truth.jsonl. Make training scenes with `lastbone generate`.")
    rows = map(json.loads, truth.read_text(encoding="utf-8").splitlines())
    usable = [Example(folder / r["image"], from_row(r)) for r in rows if "corners" in r and all(r["corners"])]
    if not usable:
        raise ValueError(f"No photo in {truth} has corners for all its tiles.")
    return usable
