"""Cuts out both halves of each candidate, and has the reader say what they show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid, softmax
from lastbone.camera.detect import Candidate, usual_width
from lastbone.camera.imaging import shared_area
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo

FACE, BACK, JUNK = range(3)
# With this share of it under other tiles, an outline cannot be a tile of its own.
CROWDED = 0.38
BATCH = 64
READ_ONCE = 0.995
IN_DOUBT = 0.75
PALE = 110
# Further looks at a doubtful tile, as (scale, shift across, shift along) of its corrected outline.
SECOND_LOOKS = ((1, 0, 0), (1.05, 0.02, 0.02), (0.96, -0.02, -0.02))


@dataclass(frozen=True, eq=False)
class Sight:
    """One candidate, read. The arrays' first axis is the half.

    `faces` holds logits of (value, turn): turns 0 to 3 are a numeral's, and 4 means pips.
    """

    found: Candidate
    outline: Floats
    faces: Floats
    kinds: Floats
    covered: Floats
    features: Floats
    crops: Image
    # Log odds against it, for being unlike the sure tiles of its photo.
    oddness: float = 0

    @cached_property
    def values(self) -> Floats:
        chances: Floats = softmax(self.faces).sum(2)
        return chances

    @cached_property
    def belief(self) -> float:
        """Log odds that this is a face-up tile, by both networks. A half out of sight has no say.

        The weights follow a logistic fit on the tuning scenes.
        """
        face = self.kinds[:, FACE].clip(1e-3, 1 - 1e-3)
        say = 1 - 0.8 * self.covered
        seen = np.clip(self.found.face, 0.02, 0.98)
        return float(
            1.7 * np.log(seen / (1 - seen)) + 0.38 * np.log(face / (1 - face)) @ say - 1.8 - self.oddness
        )


def read_crops(crops: Image, networks: Networks) -> list[Floats]:
    parts = [networks("reader", crops[start : start + BATCH]) for start in range(0, len(crops), BATCH)]
    return [np.concatenate(output) for output in zip(*parts, strict=True)]


class Cutter:
    """The part of a photo that holds some outlines, at the size the reader likes."""

    def __init__(self, photo: Photo, outlines: Floats, width: float) -> None:
        points = outlines.reshape(-1, 2)
        scale = min(1, shapes.READ_WIDTH / width)
        self.image, self.factor, self.offset = photo.part(
            points.min(0) - width, points.max(0) + width, scale, 0.7
        )

    def crops(self, outlines: list[Floats]) -> Image:
        return np.array(
            [c for o in outlines for c in shapes.cut_halves(self.image, (o - self.offset) / self.factor)]
        )


def read_outlines(
    cutter: Cutter, networks: Networks, candidates: list[Candidate], outlines: list[Floats]
) -> list[Sight]:
    crops = cutter.crops(outlines)
    faces, kinds, covered, shifts, features = read_crops(crops, networks)
    kinds, covered = softmax(kinds), sigmoid(covered)
    sights = []
    for n, (found, outline) in enumerate(zip(candidates, outlines, strict=True)):
        pair = slice(2 * n, 2 * n + 2)
        shift = np.vstack([shifts[2 * n].reshape(2, 2), -shifts[2 * n + 1].reshape(2, 2)]).clip(-0.3, 0.3)
        corrected = shapes.transform(shapes.UNIT + shift, shapes.tile_to_image(outline))
        sights.append(
            Sight(found, corrected, faces[pair], kinds[pair], covered[pair], features[pair], crops[pair])
        )
    return sights


def read_candidates(photo: Photo, networks: Networks, candidates: list[Candidate]) -> list[Sight]:
    """Each is read once, and a doubtful one again from slightly different outlines."""
    backs = [c for c in candidates if c.back > 0.5 and c.face <= c.back / 4]
    candidates = [c for c in candidates if c.face > max(0.12, c.back / 4)]
    if len(backs) == 1:
        # A boneyard has many backs. One alone may be the double blank, so the reader is asked too.
        candidates.append(replace(backs[0], face=0.15))
    if not candidates:
        return []
    outlines = [c.outline for c in candidates]
    cutter = Cutter(photo, np.array(outlines), usual_width(candidates))
    sights = read_outlines(cutter, networks, candidates, outlines)
    rivals = uncrowded([sight for sight in sights if sight.belief > -3.5])
    doubtful = [
        n
        for n, sight in enumerate(sights)
        if sight in rivals and min(sight.values.max(1).min(), sight.kinds[:, FACE].min() + 0.1) < READ_ONCE
    ]
    if doubtful:
        again = [
            shapes.transform(shapes.UNIT * scale + (x, y), shapes.tile_to_image(sights[n].outline))
            for n in doubtful
            for scale, x, y in SECOND_LOOKS
        ]
        more = read_outlines(cutter, networks, [candidates[n] for n in doubtful for _ in SECOND_LOOKS], again)
        for k, n in enumerate(doubtful):
            mean = _averaged(more[k * len(SECOND_LOOKS) : (k + 1) * len(SECOND_LOOKS)])
            sights[n] = _without_shine(mean, networks)
    return sights


def _without_shine(sight: Sight, networks: Networks) -> Sight:
    """On pale plastic nothing brighter is ink, so a half in doubt is also read with its highlights dulled."""
    pixels = sight.crops[:, 6:38:2, 8:40:2]
    plastic = np.percentile(pixels, 35, axis=(0, 1, 2))
    shining = (pixels.min(3) > max(235, plastic.min() + 25)).mean((1, 2)) > 0.05
    unsure = shining & (sight.values.max(1) < IN_DOUBT)
    if not unsure.any() or sight.belief < 0 or plastic.min() < PALE:
        return sight
    dulled = softmax(read_crops(np.minimum(sight.crops, plastic.astype(np.uint8)), networks)[0])
    faces = np.log((softmax(sight.faces) + dulled) / 2 + 1e-12)
    return replace(sight, faces=np.where(unsure[:, None, None], faces, sight.faces))


def _averaged(sights: list[Sight]) -> Sight:
    return replace(
        sights[0],
        outline=np.mean([sight.outline for sight in sights], 0),
        faces=np.log(np.mean([softmax(sight.faces) for sight in sights], 0) + 1e-12),
        kinds=np.mean([sight.kinds for sight in sights], 0),
        covered=np.mean([sight.covered for sight in sights], 0),
    )


def uncrowded(sights: list[Sight]) -> list[Sight]:
    """The likeliest sights, no two in one place."""
    sights = sorted(sights, key=lambda sight: -sight.belief)
    centres = np.array([sight.outline.mean(0) for sight in sights])
    kept = np.zeros(len(sights), bool)
    for n, sight in enumerate(sights):
        reach = 1.5 * np.linalg.norm(sight.outline[0] - sight.outline[2])
        near = np.flatnonzero(kept & (np.linalg.norm(centres - centres[n], axis=1) < reach))
        taken = sum(shared_area(sight.outline, sights[k].outline) for k in near)
        # One standing tile can be in front of another; lying tiles cannot.
        kept[n] = taken < (0.6 if sight.found.standing > 0.5 and sight.belief > 1 else CROWDED)
    return [sight for sight, keep in zip(sights, kept, strict=True) if keep]
