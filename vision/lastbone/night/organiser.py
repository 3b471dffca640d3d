"""What only the host does: start a night, and change its tables and players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from lastbone.game import InputError, Rules
from lastbone.game.match import opens_with_a_double
from lastbone.night.scorecard import Scorecard, rules_of
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.visitor import Visitor
from lastbone.store.records import MOST_ROUNDS, Night
from lastbone.store.store import Store

MOST_TABLES = 20
MOST_PLAYERS = 24


@dataclass(frozen=True)
class TablePlan:
    """Without a hand size, the game's suggestion is used."""

    names: Sequence[str]
    hand_size: int | None = None


def split_names(typed: str) -> list[str]:
    """One name to a line, or parted by commas in any script, semicolons, or a spreadsheet's tabs."""
    return [name.strip() for name in re.split(r"[\r\n\t,;\u060c\u3001\uff0c]", typed) if name.strip()]


@dataclass(frozen=True)
class Organiser:
    store: Store = field(repr=False)
    visitor: Visitor

    def __post_init__(self) -> None:
        self.visitor.require_host()

    def start_night(self, title: str, rules: Rules, rounds: int | None, plans: Sequence[TablePlan]) -> Night:
        if not plans:
            raise InputError("Type the players' names first.")
        with self.store.database.transaction():
            night = self.store.nights.get(self.store.nights.add(title, rules.name, rules.top, rules.options))
            assert night is not None
            for plan in plans:
                self.add_table(night, rounds, plan)
        return night

    def play_again(self, night_id: int, title: str, rules: Rules, rounds: int | None) -> Night:
        """Puts tonight's game away and starts another. Tables keep their codes, and phones their seats."""
        store = self.store
        with store.database.transaction():
            old = store.nights.tonight()
            if old is None or old.id != night_id:
                raise InputError("That night has been put away. Reopen it first.")
            sheets = store.sheets(old.id)
            staying = {s.table: [p for p in s.players if p.last_round is None] for s in sheets}
            staying = {table: players for table, players in staying.items() if players}
            store.nights.close(old.id)
            plans = [TablePlan([player.name for player in players]) for players in staying.values()]
            night = self.start_night(title, rules, rounds, plans)
            for (before, players), table in zip(staying.items(), store.tables.of(night.id), strict=True):
                store.tables.hand_over_key(before.id, table.id)
                store.tables.change(table.id, before.name, table.hand_size, table.rounds, table.target)
                for was, player in zip(players, store.players.at(table.id), strict=True):
                    store.players.set_help(player.id, was.help_on)
                    if was.device:
                        store.players.take_seat(player.id, was.device)
        if not any(sheet.entries for sheet in sheets):
            store.nights.delete(old.id)
        return night

    def add_table(self, night: Night, rounds: int | None, plan: TablePlan) -> int:
        rules = rules_of(night)
        _check_length(rules, rounds, rules.target)
        with self.store.database.transaction():
            number = len(self.store.tables.of(night.id)) + 1
            if number > MOST_TABLES:
                raise InputError(f"A night can have {MOST_TABLES} tables at most.")
            try:
                size = _hand_size(rules, len(plan.names), plan.hand_size)
            except InputError as error:
                raise InputError(f"Table {number}: {error}") from error
            table = self.store.tables.add(night.id, f"Table {number}", size, rounds, rules.target)
            for name in plan.names:
                self.store.players.add(table, name)
        return table

    def change_table(
        self, table: int, name: str, hand_size: int | None, rounds: int | None, target: int | None
    ) -> None:
        card = self._card(table)
        _check_length(card.rules, rounds, target)
        if rounds is not None and rounds < card.finished_rounds:
            raise InputError(f"{card.finished_rounds} rounds have been played already.")
        self.store.tables.change(
            table, name, _hand_size(card.rules, _staying(card), hand_size), rounds, target
        )

    def add_player(self, table: int, name: str) -> None:
        """A late arrival joins the round being played, or the next if its hands are coming in."""
        with self.store.database.transaction():
            card = self._card(table)
            if card.over:
                raise InputError("This table has finished. Add a round first.")
            rules, kept, players = card.rules, card.table, _staying(card) + 1
            size = _hand_size(rules, max(players, 2), None)
            if kept.hand_size > rules.largest_hand_size(players):
                self.store.tables.change(table, kept.name, size, kept.rounds, kept.target)
            self.store.players.add(table, name, _next_fresh_round(card))

    def mark_left(self, table: int, player_id: int) -> None:
        with self.store.database.transaction():
            card = self._card(table)
            player = card.player(player_id)
            played = [line.number for line in card.rounds if line.finished or line.cells[player_id].result]
            self.store.players.set_rounds(player_id, player.first_round, max(played, default=0))

    def mark_back(self, table: int, player_id: int) -> None:
        """The rounds missed meanwhile count as sat out."""
        with self.store.database.transaction():
            card = self._card(table)
            player = card.player(player_id)
            self.store.players.set_rounds(player_id, player.first_round, None)
            for line in card.rounds:
                if line.finished and line.number >= player.first_round and not player.plays_in(line.number):
                    Scorekeeper(self.store, self.visitor).mark_away(player_id, line.number)

    def _card(self, table: int) -> Scorecard:
        return Scorecard(self.store.sheet(table))


def _staying(card: Scorecard) -> int:
    return sum(player.last_round is None for player in card.players)


def _next_fresh_round(card: Scorecard) -> int:
    last = card.rounds[-1]
    return last.number + any(cell.result for cell in last.cells.values())


def _hand_size(rules: Rules, players: int, asked: int | None) -> int:
    if players > MOST_PLAYERS:
        raise InputError(f"A table seats {MOST_PLAYERS} at most.")
    size = rules.suggested_hand_size(players) if asked is None else asked
    rules.check_deal(players, size)
    return size


def _check_length(rules: Rules, rounds: int | None, target: int | None) -> None:
    if rounds is None and not target:
        raise InputError("Say how many rounds to play.")
    if target is not None and target < 1:
        raise InputError("The target must be at least 1.")
    one_per_double = opens_with_a_double(rules)
    most = rules.top + 1 if one_per_double else MOST_ROUNDS
    if rounds is not None and not 1 <= rounds <= most:
        why = ", one for each double" if one_per_double else ""
        raise InputError(f"Play from 1 to {most} rounds{why}.")
