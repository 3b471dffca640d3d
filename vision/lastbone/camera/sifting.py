"""Tells the tiles of a photo from the things that only look like them."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.halves import CROWDED, Look, look_at, uncrowded
from lastbone.camera.locate import last_resorts, searches
from lastbone.camera.photo import Photo
from lastbone.camera.seams import lone_blank, retiled

# Log odds, as in `Look.belief`.
SURE = 3.5
ALONE = 3.0
ASTRAY = 1.2
WORTH_MENTIONING = -2.5

FAR_WIDTHS = 5

Sifted = tuple[list[Look], list[Look]]


def find_tiles(photo: Photo, small_tiles: bool) -> Sifted:
    """The tiles, and the things like tiles that could not be read."""
    tries: list[Sifted] = []
    for search in (searches(photo, small_tiles), last_resorts(photo)):
        for candidates in search:
            tiles, unread = _split_anew(photo, look_at(photo, candidates))
            tries.append((tiles, unread))
            if sum(look.belief > SURE for look in tiles) > 0.6 * len(tiles + unread):
                break
        if any(look.belief > SURE for tiles, _ in tries for look in tiles):
            break
    return max(tries, key=_explained, default=([], []))


def _split_anew(photo: Photo, looks: list[Look]) -> Sifted:
    tiles, unread = sift(looks)
    unread += lone_blank(looks, tiles, unread)
    if not (cover := retiled(photo, tiles, looks)):
        return tiles, unread

    def covered(look: Look) -> float:
        return sum(shapes.shared_area(look.outline, tile.outline) for tile in cover)

    # A tile that the cover leaves out, and does not account for, must not vanish.
    kept = [look for look in tiles if covered(look) < CROWDED]
    doubted = [look for look in tiles if CROWDED <= covered(look) < 0.7]
    return cover + kept, doubted + [look for look in unread if covered(look) < 0.5]


def _explained(sifted: Sifted) -> float:
    """Parts of a large tile can pass for small tiles, so larger ones count for more."""
    return sum(min(look.belief, 8) ** 2 * float(shapes.widths(look.outline)) for look in sifted[0])


def sift(looks: list[Look], known: list[Look] | None = None) -> Sifted:
    """`known` are tiles of the same table that were not looked at again."""
    looks = [look for look in looks if look.belief > WORTH_MENTIONING]
    sure = [look for look in (known or []) + looks if look.belief > SURE]
    looks = [
        look if look.belief > 2 * SURE else replace(look, oddness=_oddness(look, sure)) for look in looks
    ]
    kept = uncrowded([look for look in looks if look.belief > WORTH_MENTIONING])
    return [look for look in kept if look.belief > 0], [look for look in kept if look.belief <= 0]


def _oddness(look: Look, sure: list[Look]) -> float:
    """Tiles near each other are of one size, and a doubtful one is seldom alone or far from the rest."""
    outlines = np.array([other.outline for other in sure if other is not look])
    if not len(outlines):
        return ALONE
    distances = np.linalg.norm(outlines.mean(1) - look.outline.mean(0), axis=1)
    width = np.median(shapes.widths(outlines[np.argsort(distances)[:3]]))
    misfit = np.clip(14 * (abs(np.log(shapes.widths(look.outline) / width)) - 0.3), 0, 6)
    return float(misfit + ASTRAY * (distances.min() > FAR_WIDTHS * width))
