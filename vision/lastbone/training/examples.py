"""The photos that training can learn from, in a labelled folder or an Ultralytics export."""

from pathlib import Path

import numpy as np

from lastbone.camera.learning import in_printed_order
from lastbone.camera.photo import PhotoError
from lastbone.camera.read.halves import HalfReader
from lastbone.game.errors import InputError
from lastbone.native.networks import run_onnx
from lastbone.native.photo_files import load_photo
from lastbone.training.folders import Row, labelled_rows
from lastbone.training.labels import Example, from_row
from lastbone.training.yolo_folders import outline_of


def load_examples(folder: Path) -> list[Example]:
    """Photos whose every tile has corners; a tile without them would be learnt as background."""
    rows = labelled_rows(folder)
    if "polygons" in rows[0]:
        rows = [_outlined(folder, row) for row in rows if "test" not in Path(row["image"]).parts]
    usable = [
        Example(
            folder / row["image"],
            from_row(row),
            tuple(row.get("markers", ())),
            row.get("clean", False),
            {matter: list(map(np.array, polygons)) for matter, polygons in row.get("areas", {}).items()},
        )
        for row in rows
        if "corners" in row and all(row["corners"])
    ]
    if not usable:
        raise InputError(f"No photo in {folder} is for training and has corners for all its tiles.")
    return usable


def _outlined(folder: Path, row: Row) -> Row:
    """An export does not say which half shows which number, so the shipped reader is asked."""
    path = folder / row["image"]
    if any(polygon is None for polygon in row["polygons"] + row["back polygons"]):
        raise InputError(
            f"{path} is labelled with upright boxes, which do not show how a tile lies. "
            "They will do for `evaluate`. For training, export oriented boxes (YOLO OBB) or polygons."
        )
    try:
        photo = load_photo(path)
    except PhotoError as error:
        raise InputError(f"{path}: {error}") from error
    faces, backs = (
        np.array([outline_of(polygon * photo.size) for polygon in row[key]])
        for key in ("polygons", "back polygons")
    )
    tiles = (
        in_printed_order(HalfReader(photo, run_onnx), faces, np.array(row["tiles"])).tolist()
        if len(faces)
        else []
    )
    return row | {
        "tiles": list(map(tuple, tiles)),
        "corners": faces.tolist(),
        "backs": [{"corners": back, "visible": (1, 1)} for back in backs],
    }
