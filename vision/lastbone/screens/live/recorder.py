"""Copies what the camera is sure of to a game night's scorecard."""

from typing import Any

from lastbone.api.live import LiveState
from lastbone.game.tiles import Values
from lastbone.night.openings import opening_double, used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.store.store import Store
from lastbone.store.topics import table_topic

# Fewer tiles than this, then cleared, was a false start and not a round.
A_ROUND = 5


class ScorecardRecorder:
    """The table and the scorecard move to the next round at different moments, in either order.

    So a round on the table is tied to one line of the scorecard, and never written to another.
    """

    def __init__(self, store: Store, table: int) -> None:
        self._store, self._table = store, table
        self._round = 0
        self.line: int | None = None
        self._lines_done: set[int] = set()
        self._most_tiles = 0
        self._wrote_opening: int | None = None
        self._noted: object = None

    def note(self, state: LiveState) -> None:
        check, tree = state.check, state.check.status.tree
        sure = [index for index in tree.order if not check.reading.tiles[index].doubts] if tree else []
        tiles = tuple(check.tiles[index] for index in sure)
        news = state.round, tiles, self._store.changes.stamp(table_topic(self._table))
        if news == self._noted or self._store.tables.get(self._table) is None:
            return
        self._noted = news
        card = Scorecard(self._store.sheet(self._table))
        if state.round != self._round:
            self._end_round(card)
            self._round = state.round
        if not tree or card.current is None:
            return
        if self.line is None and card.current.number not in self._lines_done:
            self.line = card.current.number
        # Once hands are being counted, tiles are being moved about.
        if self.line == card.current.number and not any(c.result for c in card.current.cells.values()):
            self._most_tiles = max(self._most_tiles, len(tiles))
            self._write(card, self.line, tiles, check.tiles[tree.root] if tree.root in sure else None)

    def saved(self) -> list[Any]:
        return [self._round, self.line, sorted(self._lines_done), self._most_tiles, self._wrote_opening]

    def restore(self, saved: list[Any]) -> None:
        self._round, self.line, done, self._most_tiles, self._wrote_opening = saved
        self._lines_done = set(done)

    def _write(self, card: Scorecard, line: int, tiles: tuple[Values, ...], root: Values | None) -> None:
        notes = card.sheet.notes.get(line)
        if not notes or notes.layout != tiles:
            self._store.tables.record_layout(self._table, line, tiles)
        if card.rules.lead != "unused-double" or root is None or root[0] != root[1]:
            return
        noted = opening_double(card, line)
        if noted == self._wrote_opening != root[0] and root[0] not in used_doubles(card, besides=line):
            self._store.tables.record_opening(self._table, line, root[0])
            self._wrote_opening = root[0]

    def _end_round(self, card: Scorecard) -> None:
        line, unscored = self.line, card.current is not None and card.current.number == self.line
        if line is not None and unscored and self._most_tiles < A_ROUND:
            self._store.tables.record_layout(self._table, line, ())
            if opening_double(card, line) == self._wrote_opening:
                self._store.tables.record_opening(self._table, line, None)
        elif line is not None:
            self._lines_done.add(line)
        self.line, self._most_tiles, self._wrote_opening = None, 0, None
