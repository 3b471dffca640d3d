"""Cuts out both halves of each candidate, and has the reader say what they show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid, softmax
from lastbone.camera.looks import Candidate, outlines_of
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo

FACE, BACK, JUNK = range(3)
BATCH = 64
# A photo is decoded again, more finely, for a tile smaller than this: at first, and when it is in doubt.
FIRST_SIZE, FINE_SIZE = 17, 36
# Further views of a doubtful tile, as (scale, shift across, shift along) of its corrected outline.
SECOND_VIEWS = ((1, 0, 0), (1.05, 0.02, 0.02), (0.96, -0.02, -0.02))
# The share of numerals that the reader saw mirrored in training.
MIRRORED_SHARE = 0.06


@dataclass(frozen=True, eq=False)
class Sight:
    """One candidate, read. The arrays' first axis is the half.

    `faces` holds logits of (value, turn): turns 0 to 3 are a numeral's, and 4 means pips. `covered` is the
    share that is hidden. The last four are log odds: that its numerals are `mirrored`; the `belief` that it
    is a face-up tile; its `worth`, which adds the faces that it would account for; and the `margin` by which
    it beat the outlines that it overlaps.
    """

    found: Candidate
    outline: Floats
    faces: Floats
    kinds: Floats
    covered: Floats
    features: Floats
    crops: Image
    mirrored: float = 0
    belief: float = 0
    worth: float = 0
    margin: float = 0

    @cached_property
    def values(self) -> Floats:
        chances: Floats = softmax(self.faces).sum(2)
        return chances


def cut_crops(photo: Photo, outlines: Floats, least: float = FINE_SIZE) -> Image:
    """Two for each outline, from the copy of the photo in which that tile best suits the reader."""
    sizes = shapes.sizes(outlines)
    photo.finest(least / float(sizes.min()))
    crops = []
    for outline, size in zip(outlines, sizes.tolist(), strict=True):
        pixels = photo.reduced(shapes.READ_SIZE / size)
        crops += shapes.cut_halves(pixels, outline * np.divide(pixels.shape[1::-1], photo.size))
    return np.array(crops)


def read_crops(crops: Image, networks: Networks) -> list[Floats]:
    parts = [networks("reader", crops[start : start + BATCH]) for start in range(0, len(crops), BATCH)]
    return [np.concatenate(output) for output in zip(*parts, strict=True)]


@dataclass(frozen=True)
class HalfReader:
    """Reads the tiles of one photo. If that is `mirrored`, each half is turned over first."""

    photo: Photo
    networks: Networks
    mirrored: bool = False

    def read(
        self, candidates: list[Candidate], outlines: Floats | None = None, least: float = FIRST_SIZE
    ) -> list[Sight]:
        """At the candidates' own outlines, unless others are given."""
        if not candidates:
            return []
        outlines = outlines_of(candidates) if outlines is None else outlines
        crops = cut_crops(self.photo, outlines, least)[:, :, :: -1 if self.mirrored else 1]
        faces, kinds, covered, shifts, features, mirrored, _ = read_crops(crops, self.networks)
        shifts = shifts.reshape(-1, 2, 2, 2).clip(-0.3, 0.3) * np.array([1, -1])[:, None, None]
        if self.mirrored:
            shifts = shifts[:, :, ::-1] * (-1, 1)
        corrected = outlines + shifts.reshape(-1, 4, 2) @ shapes.axes(outlines)
        in_mirror = (
            (mirrored - np.log(MIRRORED_SHARE / (1 - MIRRORED_SHARE))).clip(-4, 4).reshape(-1, 2).sum(1)
        )
        pairs = (
            each.reshape(-1, 2, *each.shape[1:])
            for each in (faces, softmax(kinds), sigmoid(covered), features, crops)
        )
        return [
            Sight(*parts) for parts in zip(candidates, corrected, *pairs, in_mirror.tolist(), strict=True)
        ]

    def read_again(self, sights: list[Sight]) -> list[Sight]:
        """Each from a few slightly different outlines, in the finest pixels, and averaged."""
        units = np.array([shapes.UNIT * scale + (x, y) for scale, x, y in SECOND_VIEWS])
        outlines = np.array(
            [shapes.transform(units, shapes.tile_to_image(sight.outline)) for sight in sights]
        )
        views = self.read(
            [sight.found for sight in sights for _ in units], outlines.reshape(-1, 4, 2), FINE_SIZE
        )
        return [_averaged(views[start : start + len(units)]) for start in range(0, len(views), len(units))]


def _averaged(sights: list[Sight]) -> Sight:
    return replace(
        sights[0],
        outline=np.mean([sight.outline for sight in sights], 0),
        faces=np.log(np.mean([softmax(sight.faces) for sight in sights], 0) + 1e-12),
        kinds=np.mean([sight.kinds for sight in sights], 0),
        covered=np.mean([sight.covered for sight in sights], 0),
    )


def sight_outlines(sights: list[Sight]) -> Floats:
    return np.array([sight.outline for sight in sights]).reshape(-1, 4, 2)
