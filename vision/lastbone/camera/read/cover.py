"""Chooses among outlines that overlap.

Where tiles touch and show no seam, two halves of neighbours look just like one tile. Only the whole run
tells: there is usually one way to cover it with tiles and leave no half over.
"""

from functools import cache

import numpy as np

from lastbone.camera.arrays import Floats, linked

# Past this many partial covers, as in a solid block of tiles, the better outline is simply taken.
MOST_STATES = 5000


def best_cover(centres: Floats, worths: Floats, clashes: Floats) -> dict[int, float]:
    """The outlines of most worth in all, no two clashing, each with what is lost by doing without it."""
    cover = {n: float(worths[n]) for n in np.flatnonzero(clashes.sum(1) == 1).tolist()}
    for part in linked(clashes, np.flatnonzero(clashes.sum(1) > 1).tolist()):
        rivals = np.array(part)
        # Taken in order across the picture, few partial covers differ in what they leave.
        rivals = rivals[np.argsort(centres[rivals, np.ptp(centres[rivals], axis=0).argmax()])]
        margins = _margins(worths[rivals].tolist(), clashes[np.ix_(rivals, rivals)])
        cover |= {int(rivals[n]): margin for n, margin in margins.items()}
    return cover


def _margins(worths: list[float], clashes: Floats) -> dict[int, float]:
    ruled_out = [sum(1 << k for k in np.flatnonzero(row).tolist()) for row in clashes]

    @cache
    def best(left: int) -> tuple[float, int]:
        if not left:
            return 0, 0
        first = left & -left
        n = first.bit_length() - 1
        hurried = best.cache_info().currsize > MOST_STATES
        if hurried and any(worths[k] > worths[n] for k in _members(left & ruled_out[n])):
            return best(left & ~first)
        worth, chosen = best(left & ~ruled_out[n])
        taken = worth + worths[n], chosen | first
        return taken if hurried else max(taken, best(left & ~first))

    everything = (1 << len(worths)) - 1
    worth, chosen = best(everything)
    return {n: max(0, min(worths[n], worth - best(everything & ~(1 << n))[0])) for n in _members(chosen)}


def _members(bits: int) -> list[int]:
    return [n for n in range(bits.bit_length()) if bits >> n & 1]
