"""Step 2: what each candidate shows, which of them are tiles, and what else is there."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.detect import A_BACK, candidates_in
from lastbone.camera.fitted import Fitted
from lastbone.camera.looks import FAINTEST, Look
from lastbone.camera.read.guesses import with_guesses
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.leftovers import leftovers, other_places
from lastbone.camera.read.likeness import likeness
from lastbone.camera.read.sifting import believed, sifted
from lastbone.camera.seen import FACE, Candidates, Places, Seen, Sights

READ_ONCE = 0.97
# Log odds, summed over the tiles, at which a photo is taken to be mirrored.
MIRRORED = 3
# In tile sizes. A back with another this near is part of a boneyard. Any other may be a blank.
BONEYARD = 3


def read(reader: HalfReader, fitted: Fitted, looks: list[Look]) -> Seen:
    candidates, size = candidates_in(looks), reader.photo.size
    tiles, rejected = sifted(read_candidates(reader, fitted, candidates, looks))
    # The features have then served their turn, and would be most of what is kept.
    tiles = replace(tiles, likeness=likeness(reader, tiles, fitted), features=tiles.features[..., :0])
    backs = candidates[(candidates.back > A_BACK) & (candidates.back > candidates.face)]
    places = Places.joined(
        leftovers(looks, tiles, rejected, fitted),
        Places.of("back", backs.outline, backs.back),
        other_places(looks, tiles, backs),
    )
    # A round marker that hides a numeral looks like a blank's patch.
    markers = places.only("marker")
    under = ((shapes.overlaps(markers.outline, tiles.outline).T > 0.6) * markers.chance**0.5).max(
        1, initial=0
    )
    tiles = replace(tiles, covered=np.maximum(tiles.covered, under[:, None] * tiles.values[..., 0]))
    return Seen(size, tiles[_reading_order(tiles)], places, reader.printing)


def read_candidates(reader: HalfReader, fitted: Fitted, candidates: Candidates, looks: list[Look]) -> Sights:
    """Each is read once, missed tiles are guessed at, and the doubtful are read again."""
    candidates = candidates[(candidates.face > FAINTEST) | (candidates.to_a_back > BONEYARD)]
    sights = reader.read(candidates)
    if sights.mirrored @ sights.face > MIRRORED:
        reader = replace(reader, mirrored=True)
        sights = reader.read(candidates)
    sights, rows = with_guesses(reader, looks, believed(sights, fitted), fitted)
    surest = np.minimum(sights.values[rows].max(2), sights.kinds[rows, :, FACE] + 0.1).min(1)
    if not len(doubtful := rows[surest < READ_ONCE]):
        return sights
    settled = sights[np.setdiff1d(np.arange(len(sights)), doubtful)]
    return believed(Sights.joined(settled, reader.read_again(sights[doubtful])), fitted)


def _reading_order(tiles: Sights) -> list[int]:
    """Rows from the top, left to right in each, so that a list on screen follows the tiles."""
    centres = tiles.outline.mean(1).tolist()
    height = float(np.median(np.ptp(tiles.outline[..., 1], axis=1))) if tiles else 0
    rows: list[list[int]] = []
    for n in sorted(range(len(tiles)), key=lambda n: centres[n][1]):
        if not rows or centres[n][1] - centres[rows[-1][0]][1] > 0.7 * height:
            rows.append([])
        rows[-1].append(n)
    return [n for row in rows for n in sorted(row, key=centres.__getitem__)]
