"""Step 2: what each candidate shows, and which of them are tiles."""

from collections.abc import Iterable

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.detect import Search
from lastbone.camera.imaging import shared_area
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.read.halves import CROWDED, Sight, read_candidates
from lastbone.camera.read.seams import lone_blank, retiled
from lastbone.camera.read.sifting import FIRM_BELIEF, Sifted, sift


def read(photo: Photo, networks: Networks, searches: Iterable[Search]) -> Sifted:
    """Tries one size of tile after another until most candidates are tiles, and keeps the best try."""
    tries = []
    for search in searches:
        for candidates in search:
            tiles, unread = found = _sorted_out(photo, networks, read_candidates(photo, networks, candidates))
            tries.append(found)
            if sum(sight.belief > FIRM_BELIEF for sight in tiles) > 0.6 * len(tiles + unread):
                break
        if any(sight.belief > FIRM_BELIEF for found in tries for sight in found.tiles):
            break
    best = max(tries, key=_explained, default=Sifted([], []))
    return Sifted(_in_reading_order(best.tiles), best.unread)


def _sorted_out(photo: Photo, networks: Networks, sights: list[Sight]) -> Sifted:
    tiles, unread = sift(sights)
    unread += lone_blank(sights, tiles, unread)
    if not (cover := retiled(photo, networks, tiles, sights)):
        return Sifted(tiles, unread)

    def covered(sight: Sight) -> float:
        return sum(shared_area(sight.outline, tile.outline) for tile in cover)

    # A tile that the cover leaves out, and does not account for, must not vanish.
    kept = [sight for sight in tiles if covered(sight) < CROWDED]
    doubted = [sight for sight in tiles if CROWDED <= covered(sight) < 0.7]
    return Sifted(cover + kept, doubted + [sight for sight in unread if covered(sight) < 0.5])


def _explained(sifted: Sifted) -> float:
    """Parts of a large tile can pass for small tiles, so larger ones count for more."""
    return sum(min(sight.belief, 8) ** 2 * float(shapes.widths(sight.outline)) for sight in sifted.tiles)


def _in_reading_order(sights: list[Sight]) -> list[Sight]:
    """Rows from the top, left to right in each, so that a list on screen follows the tiles."""
    height = float(np.median([np.ptp(sight.outline[:, 1]) for sight in sights] or [0]))
    rows: list[list[Sight]] = []
    for sight in sorted(sights, key=lambda sight: float(sight.outline[:, 1].mean())):
        if not rows or (sight.outline - rows[-1][0].outline)[:, 1].mean() > 0.7 * height:
            rows.append([])
        rows[-1].append(sight)
    return [
        sight for row in rows for sight in sorted(row, key=lambda sight: float(sight.outline[:, 0].mean()))
    ]
