"""A reading in progress: one photo, several photos of one hand, or typed tiles."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import Tile
from lastbone.game.tiles import Values
from lastbone.screens.context import Context
from lastbone.store.drafts import Shot


class Piece(NamedTuple):
    """One tile of one shot."""

    shot: Shot
    place: int

    @property
    def seen(self) -> SeenTile:
        return self.shot.reading.tiles[self.place]


@dataclass(frozen=True)
class Draft:
    slot: str
    shots: tuple[Shot, ...] = ()

    def __bool__(self) -> bool:
        return any(shot.photo or shot.reading.tiles for shot in self.shots)

    @cached_property
    def repeats(self) -> list[Piece]:
        """Tiles that an earlier photo already shows. A tile twice in one photo is a doubt, not a repeat."""
        earlier: Counter[Tile] = Counter()
        repeats = []
        for shot in self.shots:
            here: Counter[Tile] = Counter()
            for place, seen in enumerate(shot.reading.tiles):
                here[tile := Tile.of(seen.values)] += 1
                if here[tile] <= earlier[tile]:
                    repeats.append(Piece(shot, place))
            earlier |= here
        return repeats

    @cached_property
    def pieces(self) -> list[Piece]:
        """The tiles that count."""
        every = (Piece(shot, place) for shot in self.shots for place in range(len(shot.reading.tiles)))
        return [piece for piece in every if piece not in self.repeats]

    @property
    def tiles(self) -> list[Values]:
        return [piece.seen.values for piece in self.pieces]

    @property
    def photos(self) -> list[str]:
        return [shot.photo for shot in self.shots if shot.photo]

    @property
    def crowded(self) -> Shot | None:
        """A shot that holds more than one hand."""
        return next((shot for shot in self.shots if len(shot.reading.groups) > 1), None)

    @cached_property
    def reading(self) -> Reading:
        """The one shot's reading, or all of them as one hand."""
        if len(self.shots) == 1:
            return self.shots[0].reading
        doubts = [doubt for shot in self.shots for doubt in shot.reading.doubts]
        doubts += [doubt for piece in self.repeats for doubt in piece.seen.doubts]
        doubts += [Doubt("several-hands")] if self.crowded else []
        tiles = tuple(piece.seen for piece in self.pieces)
        groups = (Group("hand", tuple(range(len(tiles)))),) if tiles else ()
        return Reading((0, 0), tiles, groups=groups, doubts=tuple(doubts))


def load_draft(ctx: Context, slot: str, top: int | None = None) -> Draft:
    """This browser's draft. No other browser can load it. `top` is the set that is chosen now."""
    shots = ctx.store.drafts.shots(ctx.visitor.device, slot)
    return Draft(slot, tuple(replace(shot, reading=within_set(shot.reading, top)) for shot in shots))


def within_set(reading: Reading, top: int | None) -> Reading:
    """Drops the doubt about a tile that was too high for the set in which it was read, and no longer is."""

    def stands(doubt: Doubt, seen: SeenTile) -> bool:
        return doubt.kind != "outside-the-set" or top is None or max(seen.values) > top

    tiles = (replace(t, doubts=tuple(d for d in t.doubts if stands(d, t))) for t in reading.tiles)
    return replace(reading, tiles=tuple(tiles))
