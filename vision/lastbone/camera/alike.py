"""Sorts the halves of a photo into groups that look alike, so that a person names each number once."""

import numpy as np

from lastbone.camera.fitted import Evidence, Fitted
from lastbone.camera.infer import half_chances
from lastbone.camera.prints import Prints
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.seen import Sights

# Log odds against two groups being one, if that would make two of the tiles the same.
REPEATS_A_TILE = 4


def pair_evidence(reader: HalfReader, tiles: Sights) -> Evidence:
    """For every two halves, in rows. What is alike for one set is unlike for another, so each clue is
    also given beside the usual and the best of the photo.
    """
    chances = half_chances(tiles, reader.printing)
    prints = Prints.of(
        reader.crops(tiles.outline), tiles.features.reshape(len(chances), -1), chances.argmax(1)
    )
    shape, features, ink = prints.alike(prints)
    evidence = {"ink": ink, "usual ink": np.full_like(ink, ink.mean())}
    for name, alike in (("shape", (shape + shape.T) / 2), ("features", features)):
        best = np.where(np.eye(len(alike)), 0, alike).max(1)
        evidence |= {
            name: alike,
            f"{name} above the usual": alike - np.median(alike),
            f"{name} below the best": np.minimum(best[:, None], best) - alike,
        }
    # The reader may be wrong about a strange set, but it alone knows which way up a 6 or 9 is.
    evidence["a 6 and a 9"] = chances[:, [6, 9]] @ chances[:, [9, 6]].T
    evidence["read alike"] = np.log(chances @ chances.T + 0.02)
    return {name: clue.ravel() for name, clue in evidence.items()}


def alike_groups(reader: HalfReader, tiles: Sights, fitted: Fitted, most: int) -> list[list[int]]:
    """Up to `most` groups. A tile's halves are numbered twice its row, and one more."""
    count = 2 * len(tiles)
    odds = fitted["alike"].odds(pair_evidence(reader, tiles)).reshape(count, count).clip(-9, 9)
    group = np.arange(count)
    while (groups := group.max() + 1) > 1:
        members = np.eye(groups)[group]
        sizes = members.sum(0)
        # Which groups share a tile; two that each share one with a third cannot well be the same number.
        beside = members[0::2].T @ members[1::2]
        beside = np.minimum(1, beside + beside.T)
        together = members.T @ odds @ members / np.outer(sizes, sizes) - REPEATS_A_TILE * (
            beside @ beside > 0
        )
        np.fill_diagonal(together, -np.inf)
        if together.max() < 0 and groups <= most:
            break
        first, second = divmod(int(together.argmax()), groups)
        group = np.unique(np.where(group == second, first, group), return_inverse=True)[1]
    return [np.flatnonzero(group == n).tolist() for n in range(group.max() + 1)]
