"""The tiles in a photo, for a program that brings its own rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lastbone.api.photos import Source, read_photo
from lastbone.api.wording import sentences
from lastbone.camera.looks import Networks
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading, SeenTile
from lastbone.game.errors import InputError
from lastbone.game.tiles import SETS, Tile
from lastbone.native.networks import run_onnx

# A smaller set's tiles come first, so a tile has the same class in every set.
CLASSES = [Tile(high, low) for high in range(max(SETS) + 1) for low in range(high + 1)]


@dataclass(frozen=True)
class Detections:
    """A sequence of tiles, each with `values`, `confidence` and `corners`."""

    reading: Reading

    def __len__(self) -> int:
        return len(self.reading.tiles)

    def __iter__(self) -> Iterator[SeenTile]:
        return iter(self.reading.tiles)

    def __getitem__(self, index: int) -> SeenTile:
        return self.reading.tiles[index]

    @property
    def needs_review(self) -> bool:
        return self.reading.needs_review

    @property
    def warnings(self) -> tuple[str, ...]:
        return sentences(self.reading.all_doubts)

    def to_supervision(self) -> Any:
        """As `supervision.Detections`, with each tile's corners, and classes named like `6-2`."""
        try:
            import supervision
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                "to_supervision needs supervision. Run: pip install supervision"
            ) from error
        corners = np.array([tile.corners for tile in self], np.float32).reshape(-1, 4, 2)
        names = [Tile.of(tile.values) for tile in self]
        return supervision.Detections(
            np.hstack([corners.min(1), corners.max(1)]),
            confidence=np.array([tile.confidence for tile in self], np.float32),
            class_id=np.array([CLASSES.index(name) for name in names], int),
            data={"class_name": np.array(list(map(str, names)), str), "xyxyxyxy": corners},
        )


def detect(
    photo: Source, *, top: int | None = None, profile: Profile | None = None, networks: Networks = run_onnx
) -> Detections:
    """Every face-up tile in a photo. No game is assumed, so nothing is scored, and tiles need not match."""
    if top is not None and top not in SETS:
        raise InputError(f"There is no double-{top} set. Choose from {', '.join(map(str, SETS))}.")
    return Detections(read_photo(photo, top=top, profile=profile, networks=networks))
