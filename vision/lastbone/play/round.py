"""The round in play, as one device knows it. Asking writes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

from lastbone.play.draft import Draft, draft_of
from lastbone.play.rack import Rack
from lastbone.play.setting import Setting
from lastbone.play.spread import Spread
from lastbone.play.table import Table
from lastbone.store.lines import Added, Grouped, Line, NewRound, Shows, Sighting, Where

State = TypeVar("State")
# Where the journals that were last read had got to. Nothing in a state changes, so threads may share them.
_reached: dict[object, tuple[list[tuple[str, str]], Any]] = {}
MOST_REMEMBERED = 128


@dataclass(frozen=True, eq=False)
class RoundInPlay:
    where: Where
    journal: Sequence[Line]
    device: str
    setting: Setting

    @cached_property
    def lines(self) -> list[Line]:
        return filed(self.journal)

    @cached_property
    def mine(self) -> list[Line]:
        return [line for line in self.lines if line.device == self.device]

    @cached_property
    def deals(self) -> list[list[Line]]:
        """The lines of each deal. All but the first start with `NewRound`."""
        starts = [n for n, line in enumerate(self.lines) if isinstance(line.said, NewRound)]
        return [self.lines[a:b] for a, b in pairwise([0, *starts, len(self.lines)])]

    def table_of(self, deal: list[Line]) -> Table:
        began = deal[0].at if deal and isinstance(deal[0].said, NewRound) else 0
        return self._folded("table", Table.bare(self.setting, began), deal, Table.after)

    @cached_property
    def table(self) -> Table:
        return self.table_of(self.deals[-1]).seen_by(self.device)

    @cached_property
    def swept(self) -> Table | None:
        """An earlier deal whose hands came up, if the table went on before this round was scored."""
        return next((table for table in map(self.table_of, self.deals[:-1]) if table.ending), None)

    @cached_property
    def rack(self) -> Rack:
        lines = [line for line in self.lines if line.device == self.device or isinstance(line.said, NewRound)]
        return self._folded(("rack", self.device), Rack.empty(self.setting), lines, Rack.after)

    def draft(self, part: str) -> Draft:
        """My rack, or one of my hands, or my photo of the round's end. For the table, ask api/position."""
        if part in ("rack", "table"):
            return draft_of(
                self.where.to(part), (self.rack if part == "rack" else self.table).spread, self.device
            )

        def after(spread: Spread, line: Line) -> Spread:
            if not isinstance(line.said, Sighting):
                return (
                    spread
                    if isinstance(line.said, Added | Grouped) and line.part != part
                    else spread.told(line)
                )
            if line.part != part:
                return spread
            from lastbone.play.pictures import added, retaken

            return added(spread, line) if line.said.how == "added" else retaken(spread, line)[0]

        empty = Spread(self.setting, "round" if part == "round" else "hand")
        used = any(line.part == part for line in self.mine)
        return draft_of(self.where.to(part), self._folded(part, empty, self.mine * used, after), self.device)

    @property
    def table_seen_at(self) -> float | None:
        """When this deal's table was last pictured. It needs no reading, so a first screen can ask."""
        pictures = (x.at for x in self.deals[-1] if x.part == "table" and isinstance(x.said, Sighting))
        return max(pictures, default=None)

    def last_of(self, *parts: str) -> Line | None:
        """What Undo would withdraw."""
        own = {line.id for line in self.mine if line.part in parts}
        for line in reversed(self.journal):
            if (line.said.sighting if isinstance(line.said, Shows) else line.id) in own:
                return line
        return None

    def _folded(
        self, name: object, state: State, lines: Sequence[Line], after: Callable[[State, Line], State]
    ) -> State:
        """Carries on from the last time, if lines have only been added since."""
        if not lines:
            return state
        key, names = (name, lines[0].id, self.setting), [(line.id, _variant(line)) for line in lines]
        done, reached = _reached.pop(key, ([], state))
        done, state = (done, reached) if names[: len(done)] == done else ([], state)
        for line in lines[len(done) :]:
            state = after(state, line)
        _reached[key] = names, state
        for old in list(_reached)[:-MOST_REMEMBERED]:
            _reached.pop(old, None)
        return state


def filed(journal: Sequence[Line]) -> list[Line]:
    """Each photo under the part that it was last said to show. Tiles added to a hand go where it does."""
    parts = {line.said.sighting: line.part for line in journal if isinstance(line.said, Shows)}

    def refiled(line: Line) -> Line:
        said = line.said
        if isinstance(said, Sighting) and line.id in parts:
            return replace(line, part=parts[line.id], said=Sighting(said.seen))
        if isinstance(said, Added) and line.part in ("hand", "rack") and said.to in parts:
            return replace(line, part="hand" if parts[said.to] == "hand" else "rack")
        return line

    return [refiled(line) for line in journal if not isinstance(line.said, Shows)]


def _variant(line: Line) -> str:
    """What can change about a line."""
    return f"{line.part} {line.at} {line.photo} {isinstance(line.said, Sighting) and line.said.guessed}"
