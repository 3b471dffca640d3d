"""The table in one deal, from every photo and frame of it and everything said about it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple

from lastbone.game import Tile
from lastbone.game.deal import lead_rank
from lastbone.game.status import Status
from lastbone.game.tiles import Values
from lastbone.play.ending import Ending, ending_of
from lastbone.play.history import History
from lastbone.play.setting import Setting
from lastbone.play.spread import Spread
from lastbone.store.lines import Added, Grouped, Line, Sighting, Train

if TYPE_CHECKING:
    from lastbone.camera.arrays import Floats

# In seconds. No round stands still for this long.
TOO_OLD = 20 * 60
# Fewer tiles than this, then cleared, was a false start and not a round.
A_ROUND = 5


Why = Literal["empty", "poor", "no-layout"]


class Aside(NamedTuple):
    """A photo that told nothing."""

    line: Line
    why: Why


@dataclass(frozen=True, eq=False)
class Table:
    """`last` is the newest sighting that it took in, and `changed_at` when other tiles were last down.

    `began` is when it took another deal's place. If a photo that fitted nothing did that, the table `before`
    stands for everybody else, until a person or the next photo says which is right.
    `film` takes the table camera's pixels to the spread's.
    `fullest`, `opening` and `ending` outlast the sweeping up. Play went on after the `mistaken` endings.
    `first` names the first line that it took in.
    """

    spread: Spread
    began: float = 0
    last: Line | None = None
    changed_at: float = 0
    history: History = field(default_factory=History)
    before: "Table | None" = None
    film: "Floats | None" = None
    aside: Aside | None = None
    trains: tuple[Line, ...] = ()
    fullest: tuple[Values, ...] = ()
    opening: int | None = None
    ending: Ending | None = None
    mistaken: tuple[Ending, ...] = ()
    first: str = ""

    @classmethod
    def bare(cls, setting: Setting, began: float = 0) -> "Table":
        return cls(Spread(setting, "table"), began)

    @cached_property
    def status(self) -> Status:
        """An opening double and a foot can lie alike. Then it is the one that was down first."""
        shown, judge, since = self.spread.shown, self.spread.setting.status, self.history.since
        status = judge(shown.reading)
        if status.tree is None or status.board.centre is None or self.spread.centre is not None:
            return status
        doubles = filter(status.layout.is_double, status.tree.order)
        first = min(doubles, key=lambda n: since.get(shown.numbers[n], inf))
        other = status if first == status.tree.root else judge(replace(shown.reading, centre=first))
        return other if len(other.problems) <= len(status.problems) else status

    @property
    def laid(self) -> tuple[int, ...]:
        """Indexes into the spread's reading."""
        return self.status.tree.order if self.status.tree else ()

    @property
    def is_played(self) -> bool:
        """A shuffle turns some tiles up too, but few of them match."""
        reading, tree = self.spread.shown.reading, self.status.tree
        racked = {n for group in reading.groups if group.kind == "rack" for n in group.tiles}
        loose = {n for n, tile in enumerate(reading.tiles) if not tile.doubts} - racked
        matched = sum(map(tree.layout.matches, tree.parent.values())) if tree else -1
        return 2 * matched + 1 >= len(loose | {*self.laid})

    def seen_by(self, device: str) -> "Table":
        return self.before if self.before and self.last and self.last.device != device else self

    def after(self, line: Line) -> "Table":
        said = line.said
        if isinstance(said, Sighting):
            from lastbone.play.sightings import table_after

            return table_after(self, line) if line.part in ("table", "rack") else self
        table = replace(self, before=self.before.after(line)) if self.before else self
        if isinstance(said, Train):
            return replace(table, trains=(*self.trains, line))
        if isinstance(said, Added | Grouped) and line.part != "table":
            return table
        if (spread := self.spread.told(line)) is self.spread:
            return table
        history = self.history.without({place.number for place in spread.places if place.removed})
        return replace(table, spread=spread, history=history).noted()

    def noted(self, at: float | None = None, watched: bool = False) -> "Table":
        """With what has changed in its spread written into its history."""
        shown, laid = self.spread.shown, self.laid
        history = self.history.after(shown, self.status, watched)
        table = replace(self, history=history, first=self.first or (self.last.id if self.last else ""))
        if at is not None and len(history.changes) > len(self.history.changes):
            table = replace(table, changed_at=at)
        if len(laid) < history.most - 2:
            return table
        sure = {n: shown.reading.tiles[n].values for n in laid if not shown.reading.tiles[n].doubts}
        opening = opening_of(self.status, sure)
        if sure and self.status.rules.lead == "highest":
            since = {Tile.of(shown.reading.tiles[n].values): history.since[shown.numbers[n]] for n in laid}
            led = _likeliest_lead(since, self.status.rules.usually_draws)
            opening = led[0] if led.is_double else None
        table = replace(table, fullest=tuple(sure.values()), opening=opening)
        return (
            table._with_ending(self.status) if self.spread.setting.seats and self.film is not None else table
        )

    def _with_ending(self, status: Status) -> "Table":
        ending, mistaken = self.ending, self.mistaken
        laid = {Tile.of(status.layout.tiles[n]) for n in self.laid}
        if ending and not status.problems and ending.is_overtaken(laid):
            mistaken += (ending,) * ending.is_sure
            ending = None
        if A_ROUND <= len(laid) <= len(self.spread.shown.places) - len(self.spread.setting.seats) + 1:
            strays = {tile for each in mistaken for tile in each.held}
            now = ending_of(self.spread, status, self.history.down, strays)
            ending = ending.amended(now) if ending else now
        return replace(self, ending=ending, mistaken=mistaken)


def _likeliest_lead(since: dict[Tile, int], draws: bool) -> Tile:
    """A line does not show where it began. It was the best tile dealt, and a better may have been drawn."""
    early = sorted(since.values())[: 3 if draws else None][-1]
    first = {tile: when if draws else 0 for tile, when in since.items() if when <= early}
    return max(first, key=lambda tile: (tile.is_double, -first[tile], lead_rank(tile)))


def opening_of(status: Status, sure: dict[int, Values]) -> int | None:
    """The number on the double that the layout grows from, if that is among the tiles that are `sure`."""
    root = sure.get(status.tree.root) if status.tree else None
    return root[0] if root and root[0] == root[1] else None
