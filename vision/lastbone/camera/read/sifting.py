"""Tells the tiles of a photo from the things that only look like them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.read.halves import Sight, uncrowded

# Log odds, as in `Sight.belief`.
FIRM_BELIEF = 3.5
ALONE = 3.0
ASTRAY = 1.2
WORTH_MENTIONING = -2.5

FAR_WIDTHS = 5


class Sifted(NamedTuple):
    """The tiles, and the things like tiles that could not be read."""

    tiles: list[Sight]
    unread: list[Sight]


def sift(sights: list[Sight], known: list[Sight] | None = None) -> Sifted:
    """`known` are tiles of the same table that were not looked at again."""
    sights = [sight for sight in sights if sight.belief > WORTH_MENTIONING]
    sure = [sight for sight in (known or []) + sights if sight.belief > FIRM_BELIEF]
    sights = [
        sight if sight.belief > 2 * FIRM_BELIEF else replace(sight, oddness=_oddness(sight, sure))
        for sight in sights
    ]
    kept = uncrowded([sight for sight in sights if sight.belief > WORTH_MENTIONING])
    return Sifted([each for each in kept if each.belief > 0], [each for each in kept if each.belief <= 0])


def _oddness(sight: Sight, sure: list[Sight]) -> float:
    """Tiles near each other are of one size, and a doubtful one is seldom alone or far from the rest."""
    outlines = np.array([other.outline for other in sure if other is not sight])
    if not len(outlines):
        return ALONE
    distances = np.linalg.norm(outlines.mean(1) - sight.outline.mean(0), axis=1)
    width = np.median(shapes.widths(outlines[np.argsort(distances)[:3]]))
    misfit = np.clip(14 * (abs(np.log(shapes.widths(sight.outline) / width)) - 0.3), 0, 6)
    return float(misfit + ASTRAY * (distances.min() > FAR_WIDTHS * width))
