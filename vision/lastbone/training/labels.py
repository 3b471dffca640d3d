"""Labelled folders as training reads them: photos beside a truth.jsonl that has corners."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image

PIPS = (4, 4)
# What else a picture is labelled with, as areas: arms, standing tiles from any side, and things like tiles.
Matter = Literal["arm", "standing", "lookalike"]
MATTERS: tuple[Matter, ...] = get_args(Matter)
# Points of a face, in tile widths from its centre: 6 by 6 on each half, the first half at positive y.
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.36, 0.36, 6)] * 2), -1).reshape(-1, 2)
PROBES = np.vstack([_GRID + np.array([0, 0.5]), _GRID - (0, 0.5)])


@dataclass(frozen=True)
class Label:
    """`values` is None for a back. `turns` are the numerals' quarter turns, PIPS, or None if unknown.

    `hidden` has a bit for each of `PROBES` that is out of sight.
    """

    corners: Floats
    values: tuple[int, int] | None
    turns: tuple[int, int] | None = None
    visible: tuple[float, float] = (1, 1)
    standing: bool = False
    hidden: int = 0

    def sight(self) -> Floats:
        """Which parts of the face show: 12 rows from the first half's outer end, by 6 columns."""
        hidden = np.unpackbits(np.frombuffer(self.hidden.to_bytes(9, "little"), np.uint8), bitorder="little")
        shown: Floats = 1 - hidden.reshape(2, 6, 6)[:, ::-1].reshape(12, 6)
        return shown


@dataclass(frozen=True)
class Example:
    """A `clean` picture has had no blur, glare or noise, so training adds its own."""

    path: Path
    labels: tuple[Label, ...]
    markers: tuple[tuple[float, float], ...] = ()
    clean: bool = False
    areas: dict[Matter, list[Floats]] = field(default_factory=dict)

    @property
    def held_out(self) -> bool:
        """Kept for validation, by lying in a folder named as Ultralytics and Roboflow name it."""
        return not {"val", "valid"}.isdisjoint(self.path.parts[-3:-1])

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
        "hidden": [f"{label.hidden:x}" for label in faces],
        "backs": [
            {"corners": back.corners.round(1).tolist(), "visible": np.round(back.visible, 2).tolist()}
            for back in labels
            if not back.values
        ],
    }


def from_row(row: dict[str, Any]) -> tuple[Label, ...]:
    def column(key: str, default: object) -> list[Any]:
        return list(row.get(key, [default] * len(row["tiles"])))

    columns = (
        [turns and tuple(turns) for turns in column("turns", None)],
        column("visible", (1, 1)),
        column("standing", row.get("scene") == "rack"),
        [int(bits, 16) for bits in column("hidden", "0")],
    )
    faces = [
        Label(np.array(corners, np.float32), *rest)
        for corners, *rest in zip(row["corners"], row["tiles"], *columns, strict=True)
    ]
    backs = [
        Label(np.array(b["corners"], np.float32), None, None, b["visible"]) for b in row.get("backs", [])
    ]
    return (*faces, *backs)
