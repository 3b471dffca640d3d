"""The end of a filmed round: the hands that are turned up, each given to its seat."""

from cmath import phase
from dataclasses import dataclass, replace
from math import pi, sqrt
from typing import Literal

from lastbone.camera.doubts import DoubtKind
from lastbone.camera.reading import Reading
from lastbone.game import Tile
from lastbone.play.spread import Spread

# In seats: a hand further than this from where a seat should be may be a neighbour's.
AT_A_SEAT = 0.35
Hindrance = Literal["arm", "standing", "place"]
# What a doubt about the whole picture asks of the players. The layout's own doubts ask nothing.
_ASKS: dict[DoubtKind, Hindrance | None] = {
    "arm": "arm",
    "still-standing": "standing",
    "joint": None,
    "in-pieces": None,
}


@dataclass(frozen=True)
class Ending:
    """`hands` go clockwise from the seat at the bottom of the picture. `doubted` are some of their tiles."""

    hands: tuple[tuple[Tile, ...], ...]
    doubted: tuple[Tile, ...]
    hindrances: tuple[Hindrance, ...]

    @property
    def is_sure(self) -> bool:
        return not self.doubted and not self.hindrances

    def amended(self, later: "Ending | None") -> "Ending":
        """Hands only grow as they are turned up. One that loses a sure tile is being cleared away."""
        if later is None or (self.is_sure and not later.is_sure):
            return self
        lost = any(
            {*was} - {*now} - {*self.doubted} for was, now in zip(self.hands, later.hands, strict=True)
        )
        shrunk = any(len(now) < len(was) for was, now in zip(self.hands, later.hands, strict=True))
        return self if lost and (shrunk or self.is_sure) else later


def ending_of(spread: Spread, players: int) -> Ending | None:
    """None while more than one seat has no hand up: only one player can have gone out."""
    reading = replace(spread, subject="round").shown.reading
    hands: list[list[int]] = [[] for _ in range(players)]
    asks = [_ASKS.get(doubt.kind, "place") for doubt in reading.doubts if not doubt.advice]
    # Tiles that lie flat can seem to stand. Once most seats have a hand up, they may be the last one.
    most_are_up = 2 * sum(group.kind == "hand" for group in reading.groups) >= players
    for group in reading.groups:
        asks.append("standing" if group.kind == "rack" else None)
        is_hand = group.kind == "hand" or (group.kind == "rack" and most_are_up)
        if is_hand and any(reading.tiles[n].corners for n in group.tiles):
            seat = _bearing(reading, group.tiles) * players
            hands[round(seat) % players] += group.tiles
            asks.append(None if abs(seat - round(seat)) < AT_A_SEAT else "place")
    if sum(not hand for hand in hands) > 1:
        return None
    held = [reading.tiles[n] for hand in hands for n in hand]
    doubted = tuple(Tile.of(tile.values) for tile in held if tile.doubts or tile.hidden)
    tiles = tuple(tuple(sorted(Tile.of(reading.tiles[n].values) for n in hand)) for hand in hands)
    return Ending(tiles, doubted, tuple(dict.fromkeys(filter(None, asks))))


def _bearing(reading: Reading, tiles: tuple[int, ...]) -> float:
    """In whole turns clockwise from the bottom. A table's shape is between a circle and its picture's."""
    corners = [complex(*corner) for n in tiles for corner in reading.tiles[n].corners]
    way = sum(corners) / len(corners) - complex(*reading.size) / 2
    return phase(complex(way.real / sqrt(reading.size[0]), way.imag / sqrt(reading.size[1])) / 1j) / (2 * pi)
