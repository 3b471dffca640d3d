"""Reasons to have a person look at a reading. `api/wording.py` puts them into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from lastbone.game.tiles import Tile

Point = tuple[float, float]
Outline = tuple[Point, ...]

DoubtKind = Literal[
    # One tile, as the camera saw it.
    "cut-off", "partly-hidden", "outside-the-set", "double-blank", "wiped-blank", "hard-to-read",
    "maybe-no-tile", "repeated",
    # The whole photo, or places in it.
    "no-tiles", "unread", "burnt-out", "arm", "still-standing", "small", "blurred", "dark", "glare",
    # How the tiles lie.
    "joint", "in-pieces", "whose", "no-hands", "several-groups", "several-hands", "not-joined", "not-played",
    # The tiles as corrected, against the game.
    "empty", "copies", "too-high", "unpaired", "in-hand-and-on-table", "train-not-seen", "marker",
    "out-of-sight",
]  # fmt: skip


def outline_of(points: Iterable[Sequence[float]]) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


@dataclass(frozen=True)
class Doubt:
    """What is in doubt: `tiles`, or `places` in the photo where one may be missing, or else all of it.

    `number` is the set's highest number, or a count, for the kinds that speak of one. `of_rack` marks a
    doubt about a rack's own photo, among those of a table. Mere `advice` names a likely cause of the other
    doubts, and goes when they do. `photo` says which of several photos it is about.
    """

    kind: DoubtKind
    tiles: tuple[Tile, ...] = ()
    places: tuple[Outline, ...] = ()
    number: int = 0
    of_rack: bool = False
    advice: bool = False
    photo: int = 0
