"""Where the pips of each number sit, in a square from -1 to 1 with y along the tile."""

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, pick, sign

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
SIX = [(x, y) for x in (-1, 1) for y in (-1, 0, 1)]
EIGHT = [*SIX, (0, -1), (0, 1)]
USUAL = {
    0: [],
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: SIX,
    7: [*SIX, (0, 0)],
    8: EIGHT,
    9: [*EIGHT, (0, 0)],
}
# Pips per column. Makers differ, so that the reader has to count.
COLUMNS: dict[int, list[tuple[int, ...]]] = {
    10: [(4, 2, 4), (4, 2, 4), (4, 2, 4), (3, 4, 3)],
    11: [(4, 3, 4)],
    12: [(4, 4, 4)],
    13: [(4, 4, 4, 1), (4, 4, 1, 4), (4, 5, 4), (5, 3, 5), (3, 2, 3, 2, 3), (4, 3, 2, 4), (4, 3, 3, 3)],
    14: [(4, 4, 4, 2), (4, 4, 2, 4), (4, 3, 3, 4), (5, 4, 5), (3, 4, 4, 3)],
    15: [(4, 4, 4, 3), (4, 4, 3, 4), (5, 5, 5)],
    16: [(4, 4, 4, 4), (4, 4, 4, 4), (4, 4, 4, 4), (5, 3, 3, 5), (3, 5, 5, 3)],
    17: [(4, 4, 1, 4, 4), (4, 5, 4, 4), (4, 3, 3, 3, 4), (5, 4, 3, 5), (4, 4, 4, 4, 1), (3, 4, 3, 4, 3)],
    18: [(4, 4, 2, 4, 4), (5, 4, 4, 5), (4, 5, 5, 4), (4, 3, 4, 3, 4), (4, 4, 4, 4, 2), (5, 5, 5, 3)],
}


def pattern(rng: Rng, value: int) -> Floats:
    """One maker's pattern for a number, as rows of (x, y)."""
    points = (
        np.array(USUAL[value], float).reshape(-1, 2)
        if value in USUAL
        else _arranged(rng, pick(rng, COLUMNS[value]), value)
    )
    if rng.random() < (0.25 if value < 13 else 0.5):
        points = points[:, ::-1]
    return points * (pick(rng, (-1, 1)), pick(rng, (-1, 1)))


def _arranged(rng: Rng, counts: tuple[int, ...], value: int) -> Floats:
    longest = max(counts)
    grid = np.linspace(-1, 1, longest)
    short = pick(rng, ("spread", "centred", "on the grid"), (1, 0.15, 0.1) if value < 13 else (1, 1, 0.7))
    points = []
    for x, count in zip(np.linspace(-1, 1, len(counts)), counts, strict=True):
        if short == "on the grid":
            ys = rng.permutation(grid)[:count] if rng.random() < 0.5 else grid[:count]
        elif short == "spread" and count > 1:
            ys = np.linspace(-1, 1, count)
        else:
            ys = grid[:count] - grid[:count].mean()
        points += [(x, y) for y in ys]
    return np.array(points)


def odd_pattern(rng: Rng, value: int) -> Floats:
    """A full grid with pips left out of one or two rows. Only counting reads these."""
    grids = ((4, 3), (4, 4), (4, 4), (5, 3), (5, 4))
    rows, columns = pick(rng, [(r, c) for r, c in grids if 0 <= r * c - value <= c])
    counts = np.full(rows, columns)
    short = rng.permutation(rows)[:2] if rng.random() < 0.6 else (0, rows - 1)
    for gone in range(rows * columns - value):
        counts[short[gone // (columns - 1)]] -= 1
    points = _arranged(rng, tuple(counts.tolist()), value)[:, :: sign(rng)]
    points *= rng.choice([-1, 1], 2)
    return points
