"""A reading in progress: one photo, several photos of one hand, or typed tiles."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Reading, SeenTile
from lastbone.game.tiles import Values
from lastbone.screens.context import Context
from lastbone.store.drafts import Shot

if TYPE_CHECKING:
    from lastbone.camera.views import Pooled


class Piece(NamedTuple):
    """One tile of one shot. `twins` are that tile in other shots, and `pooled` what all make of it."""

    shot: Shot
    place: int
    twins: tuple[tuple[Shot, int], ...] = ()
    pooled: SeenTile | None = None

    @property
    def seen(self) -> SeenTile:
        return self.pooled or self.shot.reading.tiles[self.place]


@dataclass(frozen=True)
class Draft:
    slot: str
    shots: tuple[Shot, ...] = ()

    def __bool__(self) -> bool:
        return any(shot.photo or shot.reading.tiles for shot in self.shots)

    @cached_property
    def pieces(self) -> list[Piece]:
        """The tiles that count, each from the photo that shows it best."""
        if len(self.shots) < 2:
            return [Piece(shot, place) for shot in self.shots for place in range(len(shot.reading.tiles))]
        views = ([(self.shots[photo], place) for photo, place in each] for each in self._pooled.sources)
        return [
            Piece(*best, tuple(others), seen)
            for (best, *others), seen in zip(views, self._pooled.reading.tiles, strict=True)
        ]

    @property
    def repeats(self) -> list[Piece]:
        """The other views of tiles that more than one photo shows."""
        return [
            Piece(*twin, tuple(view for view in ((piece.shot, piece.place), *piece.twins) if view != twin))
            for piece in self.pieces
            for twin in piece.twins
        ]

    @cached_property
    def _pooled(self) -> "Pooled":
        from lastbone.camera.views import pooled  # loads NumPy

        return pooled([shot.reading for shot in self.shots])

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
        if len(self.shots) < 2:
            return self.shots[0].reading if self.shots else Reading((0, 0))
        reading = self._pooled.reading
        return replace(reading, doubts=(*reading.doubts, Doubt("several-hands"))) if self.crowded else reading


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
