"""Splits a run of touching tiles that show neither seams nor dividers, as cheap black sets do.

Seen alone, two halves of neighbours look just like one tile. Only the whole run tells: there is
usually one way to cover it with tiles and leave no half over.
"""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from lastbone.camera import motion, shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.groups import SURELY_STANDING
from lastbone.camera.halves import CROWDED, FACE, Cutter, Look, looks_at
from lastbone.camera.locate import Candidate
from lastbone.camera.photo import Photo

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


def retiled(photo: Photo, tiles: list[Look], rivals: list[Look]) -> list[Look] | None:
    """The tiles that best cover the plastic; None where the question does not arise."""
    lying = [look for look in tiles if look.found.standing < SURELY_STANDING]
    if not lying or len(tiles) > MOST_TILES or _divider_strength(lying) > FAINT_DIVIDER:
        return None
    plastic = _Plastic(photo, lying)
    if not plastic.stands_out:
        return None
    others = (look for look in rivals if all(look.found is not tile.found for tile in tiles))
    pool = tiles + [look for look in others if _worth(look) > 0 and plastic.holds(look.outline)]
    newest, tried = lying, [look.outline for look in tiles]
    for _ in range(GROWTHS):
        wanted = []
        for look in sorted(newest, key=_worth, reverse=True):
            for outline in shapes.transform(_MOVES, shapes.tile_to_image(look.outline)):
                if plastic.holds(outline) and shapes.apart(outline, np.array(tried)).min() > 0.1:
                    tried.append(outline)
                    wanted.append(outline)
        if not wanted or len(tried) > 8 * MOST_TILES:
            break
        cutter = Cutter(photo, np.array(wanted), plastic.width)
        guesses = [Candidate(outline, 0, 0, 0) for outline in wanted]
        first = looks_at(cutter, guesses, wanted)
        # With no edges to go by, the reader's correction can be worse than the guess, so both are kept.
        looks = [replace(look, outline=look.found.outline) for look in first]
        looks += looks_at(cutter, guesses, [look.outline for look in first])
        # Two blanks with no divider cannot be told from a back.
        newest = [x for x in looks if _worth(x) > 0 and x.values.argmax(1).any() and plastic.holds(x.outline)]
        pool += newest
        newest = [look for look in newest if _worth(look) > COVERING]
    best = _best_cover(pool)
    return best and [look if look in tiles else _believed(look) for look in best]


def lone_blank(looks: list[Look], tiles: list[Look], unread: list[Look]) -> list[Look]:
    """The only back could be the double blank, if the reader sees a face or no tile has a divider."""
    blanks = [
        look
        for look in looks
        if look.found.back > 0.5
        and not look.values.argmax(1).any()
        and all(shapes.shared_area(look.outline, other.outline) < CROWDED for other in tiles + unread)
    ]
    if len(blanks) != 1 or not tiles:
        return []
    return blanks if blanks[0].kinds[:, FACE].min() > 0.5 or _divider_strength(tiles) < FAINT_DIVIDER else []


def _divider_strength(looks: list[Look]) -> float:
    """The divider's contrast with the plastic, as a share of the ink's."""
    crops = np.concatenate([look.crops for look in looks]).astype(np.float32)
    faces = crops[:, 6:38:2, 8:40:2].reshape(len(crops), -1, 3)
    body = np.median(faces, axis=1)[:, None]
    lines = np.median(crops[:, 39:46, 14:35:2], axis=2)
    ink = np.percentile(np.abs(faces - body).max((1, 2)), 75)
    return float(np.median(np.abs(lines - body).max((1, 2))) / (ink + 1))


class _Plastic:
    """Which pixels near some tiles have their colour and not the table's."""

    def __init__(self, photo: Photo, looks: list[Look]) -> None:
        outlines = np.array([look.outline for look in looks])
        self.width = float(np.median(shapes.widths(outlines)))
        points, margin = outlines.reshape(-1, 2), 6 * self.width
        image, self._factor, self._offset = photo.part(
            points.min(0) - margin, points.max(0) + margin, WIDTH / self.width
        )
        small = list((outlines - self._offset) / self._factor)
        on, near, far = (motion.covering(small, image.shape, 1, n * WIDTH) > 0 for n in (0, 0.4, 1.5))
        body = np.median(image[on], axis=0)
        table = np.median(image[far & ~near], axis=0) if (far & ~near).any() else body
        contrast = float(np.linalg.norm(body - table))
        alike = (np.linalg.norm(image - body, axis=2) < contrast / 2).astype(np.uint8)
        without_pips = cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((WIDTH // 2,) * 2, np.uint8))
        self._mask: Image = without_pips
        # A dotted cloth of the tiles' own colour passes for plastic everywhere.
        self.stands_out = contrast > 40 and without_pips[far & ~near].mean() < 0.3
        self._probes = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in np.linspace(-0.78, 0.78, 6)])

    def holds(self, outline: Floats) -> bool:
        probes = (self._probes @ shapes.axes(outline) + outline.mean(0) - self._offset) / self._factor
        if (probes < 0).any() or (probes >= self._mask.shape[::-1]).any():
            return False
        x, y = probes.astype(int).T
        return bool(self._mask[y, x].mean() > 0.9)


def _worth(look: Look) -> float:
    face = look.kinds[:, FACE].clip(1e-3, 0.95)
    evidence = 0.4 * np.log(face / (1 - face)) + 2 * np.log(look.values.max(1))
    return float(COVERING + evidence.sum() + 1.5 * look.found.face)


def _believed(look: Look) -> Look:
    return replace(look, found=replace(look.found, face=0.95), oddness=0)


def _best_cover(pool: list[Look]) -> list[Look] | None:
    """The looks of most worth that do not overlap. None if a solid block leaves too many ways."""
    centres = np.array([look.outline.mean(0) for look in pool])
    pool = [pool[n] for n in np.argsort(centres[:, np.ptp(centres, axis=0).argmax()])]
    worths = [max(0.1, _worth(look)) for look in pool]
    clashes = [
        sum(1 << k for k in range(n, len(pool)) if shapes.shared_area(look.outline, pool[k].outline) > 0.2)
        for n, look in enumerate(pool)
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
    return [look for n, look in enumerate(pool) if chosen >> n & 1]
