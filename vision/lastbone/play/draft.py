"""A spread as one device may see it and correct it: its tiles, and the photos of them that it took."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lastbone.camera.reading import Reading, SeenTile
from lastbone.game.tiles import Values
from lastbone.play.spread import Place, Shown, Spread
from lastbone.store.lines import Line, Removed, Where


class Shot(NamedTuple):
    """`reading` has all the draft's tiles, with corners for those that this photo shows."""

    line: Line
    photo: str
    reading: Reading


class Piece(NamedTuple):
    """One tile, as the `shot` that shows it best has it. It is `shared` if another shows it too."""

    where: Where
    place: Place
    seen: SeenTile
    shot: Shot | None = None
    shared: bool = False


@dataclass(frozen=True)
class Draft:
    """`pieces` are in the order of the reading's tiles. `sighting` is the first that it is shown from.

    `removed` are this device's statements that something is no tile, each with its line.
    """

    where: Where
    reading: Reading
    pieces: tuple[Piece, ...] = ()
    shots: tuple[Shot, ...] = ()
    sighting: Line | None = None
    removed: tuple[tuple[str, Removed], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.pieces or self.sighting)

    @property
    def tiles(self) -> list[Values]:
        return [tile.values for tile in self.reading.tiles]

    @property
    def photos(self) -> list[str]:
        return [shot.photo for shot in self.shots]

    def in_shot(self, shot: Shot) -> Reading:
        """The tiles that one photo shows, and those that were added to it."""
        tiles = enumerate(shot.reading.tiles)
        return shot.reading.only(n for n, t in tiles if t.corners or self.pieces[n].place.state == "typed")

    @property
    def crowded(self) -> bool:
        """It holds more than one hand."""
        return len(self.reading.groups) > 1

    @property
    def corrected(self) -> bool:
        return bool(self.removed) or any(piece.place.told for piece in self.pieces)

    @property
    def awaits_checking(self) -> bool:
        unchecked = self.corrected and not all(piece.place.told for piece in self.pieces)
        return bool(self.pieces) and (self.reading.needs_review or unchecked)


def draft_of(where: Where, spread: Spread, device: str, shown: Shown | None = None) -> Draft:
    """Of all the spread's tiles, unless only some are to be `shown`."""
    reading, places = shown or spread.shown
    shots = {}
    for number, (line, _) in enumerate(spread.pictures):
        if line.photo and line.device == device:
            from lastbone.play.pictures import in_picture

            shots[number] = Shot(line, line.photo, in_picture(spread, reading, places, number))

    def piece(n: int, place: Place) -> Piece:
        showing = [shot for shot in shots.values() if shot.reading.tiles[n].corners]
        best = shots.get(reading.tiles[n].photo)
        best = best if any(shot is best for shot in showing) else next(iter(showing), None)
        seen = replace(reading.tiles[n], corners=best.reading.tiles[n].corners) if best else reading.tiles[n]
        return Piece(where, place, seen, best, len(showing) > 1)

    removals = (place.removed for place in spread.places)
    return Draft(
        where,
        reading,
        tuple(piece(n, place) for n, place in enumerate(places)),
        tuple(shots.values()),
        spread.pictures[0][0] if spread.pictures else None,
        tuple((x.id, x.said) for x in removals if x and x.device == device and isinstance(x.said, Removed)),
    )
