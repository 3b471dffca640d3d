"""Splits a run of touching tiles that show neither seams nor dividers, as cheap black sets do.

Seen alone, two halves of neighbours look just like one tile. Only the whole run tells: there is
usually one way to cover it with tiles and leave no half over.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import SURELY_STANDING, Candidate
from lastbone.camera.imaging import covering, shared_area, without_holes
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.read.halves import CROWDED, FACE, Cutter, Sight, read_outlines

WIDTH = 14
FAINT_DIVIDER = 0.22
GROWTHS = 5
MOST_TILES = 60
MOST_STATES = 20_000
# The log odds that a tile earns by accounting for two halves.
COVERING = 4.0
_ACROSS = shapes.UNIT[:, ::-1] * (-1, 1)
# Where another tile may lie, in a tile's own units: on one of its halves, or played against it.
_MOVES = np.array(
    [shapes.UNIT + np.array([0, y]) for y in (-2, -1, 1, 2)]
    + [
        _ACROSS + np.array([x, y])
        for x in (-1.5, -0.5, 0, 0.5, 1.5)
        for y in (-1.5, -0.5, 0, 0.5, 1.5)
        if 1 <= abs(x) + abs(y) <= 2
    ]
)


def retiled(photo: Photo, networks: Networks, tiles: list[Sight], rivals: list[Sight]) -> list[Sight] | None:
    """The tiles that best cover the plastic; None where the question does not arise."""
    lying = [sight for sight in tiles if sight.found.standing < SURELY_STANDING]
    if not lying or len(tiles) > MOST_TILES or _divider_strength(lying) > FAINT_DIVIDER:
        return None
    plastic = _Plastic(photo, lying)
    if not plastic.stands_out:
        return None
    others = (sight for sight in rivals if all(sight.found is not tile.found for tile in tiles))
    pool = tiles + [sight for sight in others if _worth(sight) > 0 and plastic.holds(sight.outline)]
    newest, tried = lying, [sight.outline for sight in tiles]
    for _ in range(GROWTHS):
        wanted = []
        for sight in sorted(newest, key=_worth, reverse=True):
            for outline in shapes.transform(_MOVES, shapes.tile_to_image(sight.outline)):
                if plastic.holds(outline) and shapes.apart(outline, np.array(tried)).min() > 0.1:
                    tried.append(outline)
                    wanted.append(outline)
        if not wanted or len(tried) > 8 * MOST_TILES:
            break
        cutter = Cutter(photo, np.array(wanted), plastic.width)
        guesses = [Candidate(outline, 0, 0, 0) for outline in wanted]
        first = read_outlines(cutter, networks, guesses, wanted)
        # With no edges to go by, the reader's correction can be worse than the guess, so both are kept.
        sights = [replace(sight, outline=sight.found.outline) for sight in first]
        sights += read_outlines(cutter, networks, guesses, [sight.outline for sight in first])
        # Two blanks with no divider cannot be told from a back.
        newest = [
            x for x in sights if _worth(x) > 0 and x.values.argmax(1).any() and plastic.holds(x.outline)
        ]
        pool += newest
        newest = [sight for sight in newest if _worth(sight) > COVERING]
    best = _best_cover(pool)
    return best and [sight if sight in tiles else _believed(sight) for sight in best]


def lone_blank(sights: list[Sight], tiles: list[Sight], unread: list[Sight]) -> list[Sight]:
    """The only back could be the double blank, if the reader sees a face or no tile has a divider."""
    blanks = [
        sight
        for sight in sights
        if sight.found.back > 0.5
        and not sight.values.argmax(1).any()
        and all(shared_area(sight.outline, other.outline) < CROWDED for other in tiles + unread)
    ]
    if len(blanks) != 1 or not tiles:
        return []
    return blanks if blanks[0].kinds[:, FACE].min() > 0.5 or _divider_strength(tiles) < FAINT_DIVIDER else []


def _divider_strength(sights: list[Sight]) -> float:
    """The divider's contrast with the plastic, as a share of the ink's."""
    crops = np.concatenate([sight.crops for sight in sights]).astype(np.float32)
    faces = crops[:, 6:38:2, 8:40:2].reshape(len(crops), -1, 3)
    body = np.median(faces, axis=1)[:, None]
    lines = np.median(crops[:, 39:46, 14:35:2], axis=2)
    ink = np.percentile(np.abs(faces - body).max((1, 2)), 75)
    return float(np.median(np.abs(lines - body).max((1, 2))) / (ink + 1))


class _Plastic:
    """Which pixels near some tiles have their colour and not the table's."""

    def __init__(self, photo: Photo, sights: list[Sight]) -> None:
        outlines = np.array([sight.outline for sight in sights])
        self.width = float(np.median(shapes.widths(outlines)))
        points, margin = outlines.reshape(-1, 2), 6 * self.width
        image, self._factor, self._offset = photo.part(
            points.min(0) - margin, points.max(0) + margin, WIDTH / self.width
        )
        small = list((outlines - self._offset) / self._factor)
        on, near, far = (covering(small, image.shape, 1, n * WIDTH) > 0 for n in (0, 0.4, 1.5))
        body = np.median(image[on], axis=0)
        table = np.median(image[far & ~near], axis=0) if (far & ~near).any() else body
        contrast = float(np.linalg.norm(body - table))
        self._mask = without_holes(np.linalg.norm(image - body, axis=2) < contrast / 2, WIDTH // 2)
        # A dotted cloth of the tiles' own colour passes for plastic everywhere.
        self.stands_out = contrast > 40 and self._mask[far & ~near].mean() < 0.3
        self._probes = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in np.linspace(-0.78, 0.78, 6)])

    def holds(self, outline: Floats) -> bool:
        probes = (self._probes @ shapes.axes(outline) + outline.mean(0) - self._offset) / self._factor
        if (probes < 0).any() or (probes >= self._mask.shape[::-1]).any():
            return False
        x, y = probes.astype(int).T
        return bool(self._mask[y, x].mean() > 0.9)


def _worth(sight: Sight) -> float:
    face = sight.kinds[:, FACE].clip(1e-3, 0.95)
    evidence = 0.4 * np.log(face / (1 - face)) + 2 * np.log(sight.values.max(1))
    return float(COVERING + evidence.sum() + 1.5 * sight.found.face)


def _believed(sight: Sight) -> Sight:
    return replace(sight, found=replace(sight.found, face=0.95), oddness=0)


def _best_cover(pool: list[Sight]) -> list[Sight] | None:
    """The sights of most worth that do not overlap. None if a solid block leaves too many ways."""
    centres = np.array([sight.outline.mean(0) for sight in pool])
    pool = [pool[n] for n in np.argsort(centres[:, np.ptp(centres, axis=0).argmax()])]
    worths = [max(0.1, _worth(sight)) for sight in pool]
    clashes = [
        sum(1 << k for k in range(n, len(pool)) if shared_area(sight.outline, pool[k].outline) > 0.2)
        for n, sight in enumerate(pool)
    ]

    @cache
    def best(left: int) -> tuple[float, int]:
        if not left or best.cache_info().currsize > MOST_STATES:
            return 0, 0
        first = left & -left
        n = first.bit_length() - 1
        worth, chosen = best(left & ~clashes[n] & ~first)
        return max((worth + worths[n], chosen | first), best(left & ~first))

    chosen = best((1 << len(pool)) - 1)[1]
    if best.cache_info().currsize > MOST_STATES:
        return None
    return [sight for n, sight in enumerate(pool) if chosen >> n & 1]
