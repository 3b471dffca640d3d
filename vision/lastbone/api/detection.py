"""The tiles in a photo, for a program that brings its own rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastbone.api.networks import run_onnx
from lastbone.api.photos import Source, read_photo
from lastbone.api.wording import sentences
from lastbone.camera.networks import Networks
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading, SeenTile
from lastbone.game.errors import InputError
from lastbone.game.tiles import SETS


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


def detect(
    photo: Source, *, top: int | None = None, profile: Profile | None = None, networks: Networks = run_onnx
) -> Detections:
    """Every face-up tile in a photo. No game is assumed, so nothing is scored, and tiles need not match."""
    if top is not None and top not in SETS:
        raise InputError(f"There is no double-{top} set. Choose from {', '.join(map(str, SETS))}.")
    return Detections(read_photo(photo, top=top, profile=profile, networks=networks))
