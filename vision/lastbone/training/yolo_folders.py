"""Reads an Ultralytics or Roboflow export as the rows of a labelled folder."""

import re
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.game.errors import InputError
from lastbone.game.tiles import SETS, Values

PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".bmp"}
BACK = "back"
_TILE = re.compile(r"(\d{1,2}) *[-_x|:/] *(\d{1,2})")


def description(folder: Path) -> Path | None:
    """The export's YAML file. `folder` is the whole export, or a part such as `test` or `images/val`."""
    whole = folder.resolve()
    found = [*whole.glob("*.y*ml"), *(parent / "data.yaml" for parent in whole.parents[:2])]
    return min(filter(Path.is_file, found), key=lambda path: path.name != "data.yaml", default=None)


def yolo_rows(folder: Path, about: Path) -> list[dict[str, Any]]:
    """Outlines are in shares of the picture's sides. An upright box gives no outline, and is None."""
    names, root = _names(about), about.parent
    pictures = sorted(
        path
        for path in folder.resolve().rglob("*")
        if path.suffix.lower() in PICTURES and "images" in path.relative_to(root).parts[:-1]
    )
    if not pictures:
        raise InputError(f"{folder} has no pictures in a folder named images.")
    labels = [_label_file(root, picture) for picture in pictures]
    if not any(map(Path.is_file, labels)):
        raise InputError(f"{folder} has no labels. The first picture's should be {labels[0]}.")
    rows = []
    for picture, file in zip(pictures, labels, strict=True):
        things = _things(file, names) if file.is_file() else []
        rows.append(
            {
                "image": picture.relative_to(folder.resolve()).as_posix(),
                "tiles": [values for values, _ in things if values],
                "polygons": [polygon for values, polygon in things if values],
                "back polygons": [polygon for values, polygon in things if not values],
            }
        )
    return rows


def outline_of(polygon: Floats) -> Floats:
    """Four corners, clockwise and starting with a short side, from a polygon in pixels."""
    corners: Any = polygon.astype(np.float32)
    if len(corners) > 4:
        hull = cv2.convexHull(corners)
        corners = cv2.approxPolyN(hull, 4) if len(hull) > 4 else hull
    if corners.size != 8:
        corners = cv2.boxPoints(cv2.minAreaRect(polygon.astype(np.float32)))
    corners = corners.reshape(4, 2)
    if np.linalg.det(shapes.axes(corners)) < 0:
        corners = corners[::-1]
    sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
    outline: Floats = np.roll(corners, int(sides[0] + sides[2] > sides[1] + sides[3]), 0)
    return outline


def _names(about: Path) -> dict[str, str]:
    try:
        # The plain loader keeps every name as text. Others take 6_2 and 6:2 for numbers.
        names = yaml.load(about.read_text("utf-8-sig"), yaml.BaseLoader)["names"]
        pairs = names.items() if isinstance(names, dict) else enumerate(names)
        return {str(number): name.strip() for number, name in pairs}
    except (yaml.YAMLError, UnicodeError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{about} should list the classes, as in: names: [6-2, 0-0]") from error


def _label_file(root: Path, picture: Path) -> Path:
    parts = ["labels" if part == "images" else part for part in picture.relative_to(root).parts]
    return root.joinpath(*parts).with_suffix(".txt")


def _things(file: Path, names: dict[str, str]) -> list[tuple[Values | None, Floats | None]]:
    things = []
    for number, line in enumerate(file.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip():
            continue
        where, (kind, *words) = f"Line {number} of {file}", line.split()
        if kind not in names:
            raise InputError(f"{where} has class {kind}, which is not among the export's names.")
        try:
            points = np.array(words, float).reshape(-1, 2)
        except ValueError:
            points = np.zeros((0, 2))
        if len(points) < 2 or not (np.abs(points - 0.5) < 1).all():
            raise InputError(f"{where} should be a class, and then x and y for each corner, from 0 to 1.")
        things.append((_tile(names[kind], where), points if len(points) > 2 else None))
    return things


def _tile(name: str, where: str) -> Values | None:
    if name.lower() == BACK:
        return None
    found = _TILE.fullmatch(name)
    if not found or max(map(int, found.groups())) > max(SETS):
        raise InputError(
            f'{where} has the class "{name}", which does not say what the tile shows. Label whole tiles, '
            f'with names like 6-2 for numbers up to {max(SETS)}, and "{BACK}" for one face down.'
        )
    return int(found[1]), int(found[2])
