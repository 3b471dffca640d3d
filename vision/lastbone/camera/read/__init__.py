"""Step 2: what each candidate shows, which of them are tiles, and what is left over."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.detect import Detection
from lastbone.camera.fitted import Fitted
from lastbone.camera.looks import FAINTEST, Candidate, Look
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.read.guesses import with_guesses
from lastbone.camera.read.halves import FACE, HalfReader, Sight
from lastbone.camera.read.leftovers import Leftover, leftovers
from lastbone.camera.read.sifting import believed, sifted

READ_ONCE = 0.97
# Log odds, summed over the tiles, at which a photo is taken to be mirrored.
MIRRORED = 3


@dataclass(frozen=True)
class Found:
    """The face-up tiles of a photo, the places where one may have been missed, and the train markers."""

    tiles: list[Sight]
    leftovers: list[Leftover]
    markers: Floats = field(default_factory=lambda: np.zeros((0, 3)))


def read(photo: Photo, networks: Networks, fitted: Fitted, detection: Detection) -> Found:
    tiles, rejected = sifted(read_candidates(photo, networks, fitted, detection.candidates, detection.looks))
    left = leftovers(detection.looks, tiles, rejected, fitted) if tiles else as_leftovers(rejected)
    return Found(_in_reading_order(tiles), left, detection.markers)


def read_candidates(
    photo: Photo,
    networks: Networks,
    fitted: Fitted,
    candidates: list[Candidate],
    looks: list[Look] | None = None,
    known: list[Sight] | None = None,
) -> list[Sight]:
    """Each is read once, and a doubtful one again.

    With the `looks` that found them, missed tiles are guessed at. `known` are the table's other tiles.
    """
    # A boneyard has many backs. One alone may be the double blank, so the reader is asked too.
    candidates = [c for c in candidates if c.face > FAINTEST or (c.back > 0.5 and not c.backs)]
    reader = HalfReader(photo, networks)
    sights = reader.read(candidates)
    if sum(sight.mirrored * sight.found.face for sight in sights) > MIRRORED:
        reader = replace(reader, mirrored=True)
        sights = reader.read(candidates)
    weighed = partial(believed, fitted=fitted, known=known)
    sights = weighed(sights)
    if looks:
        sights = with_guesses(reader, looks, sights, weighed)
    tiles, rejected = sifted(sights)
    doubtful = {sight.found: sight for sight in rejected + tiles if _in_doubt(sight)}
    if not doubtful:
        return sights
    settled = [sight for sight in sights if sight.found not in doubtful]
    return weighed(settled + reader.read_again(list(doubtful.values())))


def _in_doubt(sight: Sight) -> bool:
    return bool(min(sight.values.max(1).min(), sight.kinds[:, FACE].min() + 0.1) < READ_ONCE)


def as_leftovers(rejected: list[Sight]) -> list[Leftover]:
    """For when there is no look at the whole photo, or no tile to compare with."""
    return [Leftover(sight.outline, float(sigmoid(np.array(sight.belief)))) for sight in rejected]


def _in_reading_order(sights: list[Sight]) -> list[Sight]:
    """Rows from the top, left to right in each, so that a list on screen follows the tiles."""
    centres = {sight: sight.outline.mean(0).tolist() for sight in sights}
    height = float(np.median([np.ptp(sight.outline[:, 1]) for sight in sights] or [0]))
    rows: list[list[Sight]] = []
    for sight in sorted(sights, key=lambda sight: centres[sight][1]):
        if not rows or centres[sight][1] - centres[rows[-1][0]][1] > 0.7 * height:
            rows.append([])
        rows[-1].append(sight)
    return [sight for row in rows for sight in sorted(row, key=centres.__getitem__)]
