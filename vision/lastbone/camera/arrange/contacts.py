"""Every way that two tiles might be joined, with what can be measured of each in the table's plane."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.fitted import Evidence, Model
from lastbone.game.tiles import Values

# In tile widths, between the middles of two halves. A train may start well clear of its double.
REACH, SPOKE_REACH = 2.3, 6.2
# In tile widths, of clear space.
CLOSE = 0.6


@dataclass(frozen=True)
class Contacts:
    """Row n is about half `halves[n, 0]` of tile `tiles[n, 0]` and half `halves[n, 1]` of `tiles[n, 1]`.

    A double counts as one place, at its centre. `gaps` is the clear space between the two.
    """

    tiles: Floats
    halves: Floats
    places: Floats
    gaps: Floats
    sides: tuple[Evidence, Evidence]

    def evidence(self, first: int = 0) -> Evidence:
        """Either tile may be told of first."""
        mine, theirs = self.sides[first], self.sides[1 - first]
        return {**mine, **{f"other {name}": column for name, column in theirs.items()}}

    def odds(self, model: Model) -> Floats:
        either: Floats = (model.odds(self.evidence(0)) + model.odds(self.evidence(1))) / 2
        return either

    def among_rivals(self, odds: Floats) -> "Contacts":
        """These contacts, also told what else competes for each place by the `odds` of each alone."""
        count, chances = 2 * self.tiles.max(initial=0) + 2, sigmoid(odds)
        best, second = np.full((2, count), -9.0)
        places, twice = self.places.ravel(), odds.clip(-9, 9).repeat(2)
        np.maximum.at(best, places, twice)
        np.maximum.at(second, places, np.where(twice < best[places], twice, -9))
        rival = np.where(twice < best[places], best[places], second[places]).reshape(-1, 2)
        taken = np.bincount(places, chances.repeat(2), count)
        # A run of matching tiles beside a double is a train, where one tile alone may be a spare.
        piece = np.arange(count // 2)
        for a, b in self.tiles[(odds > 0) & (self.gaps < CLOSE) & self.sides[0]["match"]].tolist():
            piece[piece == piece[b]] = piece[a]
        pieces = piece[self.tiles]
        sides = [
            {
                **side,
                "piece": np.log(np.bincount(piece)[pieces[:, k]].clip(1, 5)),
                "same piece": pieces[:, 0] == pieces[:, 1],
                "alone": odds.clip(-9, 9),
                "rival": rival[:, k],
                "others here": taken[self.places[:, k]] - chances,
                "far half": best[self.places[:, k] ^ 1],
            }
            for k, side in enumerate(self.sides)
        ]
        return Contacts(self.tiles, self.halves, self.places, self.gaps, (sides[0], sides[1]))


def find_contacts(outlines: Floats, values: list[Values]) -> Contacts:
    numbers = np.array(values).ravel()
    double = (numbers[0::2] == numbers[1::2]).repeat(2)
    along = shapes.axes(outlines)[:, 1] @ np.array([1, 1j])
    # Each half as complex numbers: the way out through its end, and its middle.
    ways = np.outer(along / abs(along), (-1, 1)).ravel()
    middles = (outlines.mean(1) @ np.array([1, 1j])).repeat(2) + ways / 2 * ~double
    index = np.arange(len(numbers))
    real = ~(double & (index % 2 == 1))
    apart, same = np.abs(middles[:, None] - middles), numbers[:, None] == numbers
    one_double = double[:, None] ^ double
    near = apart < np.where(same & one_double, SPOKE_REACH, REACH + 0.6 * one_double)
    places = np.argwhere(near & (index[:, None] // 2 < index // 2) & real[:, None] & real)
    a, b = places.T
    # A double faces whichever way its partner lies.
    turned = [
        double[me] & (((middles[you] - middles[me]) / ways[me]).real < 0) for me, you in ((a, b), (b, a))
    ]
    out = [np.where(turn, -ways[me], ways[me]) for me, turn in zip((a, b), turned, strict=True)]
    sides = [
        _measured(
            (middles[you] - middles[me]) / out[k], out[1 - k] / out[k], double[me], double[you], same[a, b]
        )
        for k, (me, you) in enumerate(((a, b), (b, a)))
    ]
    # Spokes that start clear of a double are known by there being several, all aimed at it.
    aimed = np.column_stack([side["aimed wide"] < 0.5 for side in sides]) & same[a, b, None]
    spokes = np.bincount(places.ravel(), aimed.ravel(), len(numbers)) * double
    sides[0]["spokes"], sides[1]["spokes"] = spokes[a], spokes[b]
    gaps = np.minimum(sides[0]["gap"], sides[1]["gap"])
    return Contacts(places // 2, places % 2 | np.column_stack(turned), places, gaps, (sides[0], sides[1]))


def _measured(
    at: Floats, way: Floats, double: Floats, other_double: Floats, match: Floats
) -> dict[str, Floats]:
    """The other place lies `at` and points along `way`. This one is at 0, and points along the real axis."""
    end = at + way * 0.5 * ~other_double
    box = 0.5 + 0.5 * double
    towards = -at / way
    return {
        "ahead": at.real,
        "aside": np.abs(at.imag),
        "distance": np.abs(at),
        "facing": way.real,
        "turned in": way.imag * np.sign(at.imag),
        "gap": np.hypot((np.abs(end.real) - box).clip(0), (np.abs(end.imag) - 0.5).clip(0)),
        "aimed wide": np.abs(np.angle(towards)),
        "double": double,
        "match": match,
    }
