"""Cuts out both halves of each candidate, and has the reader say what they show."""

from dataclasses import dataclass, fields, replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid, softmax
from lastbone.camera.looks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.read.measures import measured
from lastbone.camera.seen import NUMBERS, PRINTINGS, Candidates, Sights

BATCH = 64
# A photo that was decoded reduced is decoded again for a doubtful tile smaller than this.
TOO_SMALL = 20
# Further views of a doubtful tile, as (scale, shift across, shift along) of its corrected outline.
SECOND_VIEWS = ((1, 0, 0), (1.05, 0.02, 0.02), (0.96, -0.02, -0.02))
# The share of numerals that the reader saw mirrored in training.
MIRRORED_SHARE = 0.06


@dataclass(frozen=True)
class HalfReader:
    """Reads the tiles of one photo. If that is `mirrored`, each half is turned over first."""

    photo: Photo
    networks: Networks
    profile: Profile | None = None
    mirrored: bool = False

    @property
    def printing(self) -> Floats:
        return self.profile.printing if self.profile else np.zeros(len(PRINTINGS))

    def crops(self, outlines: Floats) -> Image:
        return self.photo.halves(outlines)[:, :, :: -1 if self.mirrored else 1]

    def read(self, found: Candidates) -> Sights:
        if not found:
            return Sights()
        crops, count = self.crops(found.outline), len(found)
        parts = [
            self.networks("reader", crops[start : start + BATCH]) for start in range(0, 2 * count, BATCH)
        ]
        faces, kinds, covered, shifts, features, mirrored, _ = map(np.concatenate, zip(*parts, strict=True))
        if self.profile:
            faces = self.profile.corrected(faces, features, crops)
        shifts = shifts.reshape(-1, 2, 2, 2).clip(-0.3, 0.3) * np.array([1, -1])[:, None, None]
        if self.mirrored:
            shifts = shifts[:, :, ::-1] * (-1, 1)
        moves = shifts.reshape(-1, 4, 2) @ shapes.axes(found.outline)
        outlines, usual = found.outline + moves, np.log(MIRRORED_SHARE / (1 - MIRRORED_SHARE))
        probes, sizes = shapes.probes(outlines).reshape(count, 2, -1, 2), shapes.sizes(outlines)
        return Sights(
            **{each.name: getattr(found, each.name) for each in fields(Candidates)} | {"outline": outlines},
            faces=np.log(softmax(faces) + 1e-12).reshape(count, 2, NUMBERS, 5),
            kinds=softmax(kinds).reshape(count, 2, 3),
            covered=sigmoid(covered).reshape(count, 2),
            features=features.reshape(count, 2, -1),
            mirrored=(mirrored - usual).clip(-4, 4).reshape(count, 2).sum(1),
            likeness=np.zeros((count, 2, NUMBERS)),
            corrected=np.abs(moves).mean((1, 2)) / sizes,
            size=sizes,
            outside=((probes < 0) | (probes > self.photo.size)).any(3).mean(2).max(1),
            **measured(crops, sizes),
            **dict.fromkeys(("belief", "worth", "margin"), np.zeros(count)),
            photo=np.zeros(count, int),
        )

    def read_again(self, sights: Sights) -> Sights:
        """Each from a few slightly different outlines, and averaged."""
        self.photo.refine(TOO_SMALL / sights.size.min())
        units, count = (
            np.array([shapes.UNIT * scale + (x, y) for scale, x, y in SECOND_VIEWS]),
            len(SECOND_VIEWS),
        )
        outlines = np.concatenate(
            [shapes.transform(units, shapes.tile_to_image(each)) for each in sights.outline]
        )
        views = self.read(replace(sights[np.arange(len(sights)).repeat(count)], outline=outlines))

        def mean(column: Floats) -> Floats:
            return np.asarray(column.reshape(-1, count, *column.shape[1:]).mean(1))

        return replace(
            views[::count],
            outline=mean(views.outline),
            faces=np.log(mean(np.exp(views.faces))),
            kinds=mean(views.kinds),
            covered=mean(views.covered),
            corrected=sights.corrected,
        )
