"""One player's rack, from their photos of it, alone or with the table, and what they said of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lastbone.camera.reading import Group, Reading
from lastbone.game import Tile
from lastbone.play.setting import Setting
from lastbone.play.spread import Spread
from lastbone.play.table import Aside
from lastbone.store.lines import Added, Cleared, Grouped, Line, NewRound, Sighting, Vouched


class Draw(NamedTuple):
    """Unless a person `said` so, the tile is only new in a photo."""

    tile: Tile
    at: float
    said: bool


@dataclass(frozen=True, eq=False)
class Rack:
    """`at` is when it was last given or vouched for. Tapped-in tiles are not `whole` until they are that.

    If it has none of the rack before it, `follows` is when that one was given. `offer` is a newer photo of
    the table, beside which lie other tiles that may be mine. `ended`: a new round has begun since.
    """

    spread: Spread
    at: float = 0
    whole: bool = False
    follows: float | None = None
    ended: bool = False
    draws: tuple[Draw, ...] = ()
    offer: Line | None = None
    aside: Aside | None = None

    @classmethod
    def empty(cls, setting: Setting) -> "Rack":
        return cls(Spread(setting, "hand"))

    @property
    def tiles(self) -> list[Tile]:
        return [Tile.of(tile.values) for tile in self.spread.shown.reading.tiles]

    def after(self, line: Line) -> "Rack":
        match line.said:
            case Sighting(_, "added") if line.part == "rack":
                from lastbone.play.pictures import added

                return replace(self, spread=added(self.spread, line), whole=True, at=line.at)
            case Sighting(_, "new", guessed) if line.part in ("rack", "table") or guessed:
                return self._photographed(line)
            case Sighting():
                return self
            case NewRound():
                return replace(self, ended=True, draws=())
            case Added() | Grouped() | Cleared() if line.part != "rack":
                return self
            case Cleared():
                return Rack.empty(self.spread.setting)
            case Vouched():
                return Rack(self.spread, line.at, True, draws=self.draws)
            case Added(tiles, drawn=True):
                kept = (draw for draw in self.draws if tiles and draw.tile not in map(Tile.of, tiles))
                draws = (*kept, *(Draw(Tile.of(tile), line.at, True) for tile in tiles))
                return replace(self, spread=self.spread.told(line), draws=draws)
        return replace(self, spread=self.spread.told(line), at=self.at or line.at * (line.part == "rack"))

    def _photographed(self, line: Line) -> "Rack":
        from lastbone.play.pictures import alone, retaken
        from lastbone.play.sightings import shows_layout

        setting = self.spread.setting
        picture, rows = alone(line, setting), None
        if setting.rules.shape == "grid" or line.part not in ("rack", "table", "hand"):
            return self
        if not picture.seen.tiles:
            return replace(self, aside=Aside(line, "empty")) if line.part == "rack" else self
        if line.part == "hand" and not is_rack(picture.reading("hand")):
            return self
        if line.part == "table" or (line.part == "rack" and shows_layout(picture)):
            if (mine := self._mine(reading := picture.reading("table"), line.part == "rack")) is None:
                return self
            stranger = self.tiles and not self.ended and not self._shares(reading, mine)
            if stranger and mine.kind != "rack" and line.part == "table":
                return replace(self, offer=line)
            rows = list(mine.tiles)
        spread, same = retaken(self.spread, line, rows)
        rack = Rack(spread, line.at, True, None if same or self.ended or not self.tiles else self.at)
        new = (Draw(tile, line.at, False) for tile in rack.tiles if tile not in self.tiles)
        return replace(rack, draws=(*self.draws, *new)) if same and not self.ended else rack

    def _mine(self, reading: Reading, wanted: bool) -> Group | None:
        """The nearest rack. Or tiles that lie flat: those that I held, or the only ones that can be meant."""
        racks = [group for group in reading.groups if group.kind == "rack"]
        flat = [group for group in reading.groups if group.kind == "hand"]
        plain = wanted or (len(flat) == 1 and all(doubt.kind != "in-pieces" for doubt in reading.doubts))
        known = [group for group in (*racks, *flat) if self._shares(reading, group)]

        def nearness(group: Group) -> float:
            return max(y for n in group.tiles for _, y in reading.tiles[n].corners)

        return max(known or racks or flat * plain, key=nearness, default=None)

    def _shares(self, reading: Reading, group: Group) -> bool:
        shared = {Tile.of(reading.tiles[n].values) for n in group.tiles} & {*self.tiles}
        return bool(shared) and 2 * len(shared) >= min(len(group.tiles), len(self.tiles))


def is_rack(reading: Reading) -> bool:
    return [group.kind for group in reading.groups] == ["rack"]
