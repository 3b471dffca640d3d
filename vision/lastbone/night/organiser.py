"""What only the host does: start a night, and change its tables and players."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from lastbone.game import InputError, Rules
from lastbone.game.match import opens_with_a_double
from lastbone.night.lineups import staying
from lastbone.night.scorecard import Scorecard, rules_of
from lastbone.night.scorekeeper import PUT_AWAY, Scorekeeper
from lastbone.night.visitor import Visitor
from lastbone.store.records import MOST_ROUNDS, Night, Player
from lastbone.store.store import Store

MOST_TABLES = 20
MOST_PLAYERS = 24


@dataclass(frozen=True)
class TablePlan:
    """Without a hand size, the game's suggestion is used."""

    names: Sequence[str]
    hand_size: int | None = None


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
            night = self._add_night(title, rules)
            for plan in plans:
                self.add_table(night, rounds, plan)
        return night

    def play_again(
        self,
        night_id: int,
        title: str,
        rules: Rules,
        rounds: int | None,
        lineup: Sequence[Sequence[int]] | None = None,
        table_name: str | None = None,
    ) -> Night:
        """Puts tonight's game away and starts another. Tables keep their codes, and phones their seats.

        A `lineup` seats players, by id, at the first tables. Without one, everyone stays put.
        """
        store = self.store
        with store.database.transaction():
            old = store.nights.tonight()
            if old is None or old.id != night_id:
                raise InputError(PUT_AWAY)
            cards = [card for card in map(Scorecard, store.sheets(old.id)) if staying(card)]
            if not cards:
                raise InputError("Everyone has left. Put this night away, and start another.")
            seats = list(map(staying, cards)) if lineup is None else _seats(cards, lineup)
            store.nights.close(old.id, replaced=True)
            night = self._add_night(title, rules)
            for card, players in zip(cards, seats, strict=False):
                self._carry_over(card, night, rounds, players, table_name or card.table.name)
        return night

    def add_table(self, night: Night, rounds: int | None, plan: TablePlan, target: int | None = None) -> int:
        """Without a `target`, the game's own is used."""
        rules = rules_of(night)
        _check_length(rules, rounds, target := target or rules.target)
        with self.store.database.transaction():
            if self.store.nights.tonight() != night:
                raise InputError(PUT_AWAY)
            names = [table.name for table in self.store.tables.of(night.id)]
            number = next(n for n in count(len(names) + 1) if f"Table {n}" not in names)
            if len(names) >= MOST_TABLES:
                raise InputError(f"A night can have {MOST_TABLES} tables at most.")
            size = _hand_size(rules, len(plan.names), plan.hand_size, f"Table {number}: ")
            table = self.store.tables.add(night.id, f"Table {number}", size, rounds, target)
            for name in plan.names:
                self.store.players.add(table, name)
        return table

    def change_table(
        self, table: int, name: str, hand_size: int | None, rounds: int | None, target: int | None
    ) -> None:
        card = self._card(table)
        _check_length(card.rules, rounds, target)
        if rounds is not None and rounds < card.written:
            raise InputError(f"Round {card.written} has scores already. To stop sooner, end the game now.")
        self.store.tables.change(
            table, name, _hand_size(card.rules, max(len(staying(card)), 2), hand_size), rounds, target
        )

    def add_player(self, table: int, name: str) -> int:
        """A late arrival joins the round being played, or the next if its hands are coming in."""
        with self.store.database.transaction():
            card = self._card(table)
            if card.over:
                raise InputError("This table has finished. Add a round first.")
            if card.length and _next_fresh_round(card) > card.length:
                raise InputError("The last round's hands are coming in. Add a round first.")
            if card.rules.partners:
                raise InputError(
                    "Partners is a game for exactly 4. A newcomer can take over a player's seat."
                )
            rules, kept, players = card.rules, card.table, len(staying(card)) + 1
            size = _hand_size(rules, max(players, 2), None)
            if kept.hand_size > rules.largest_hand_size(players):
                self.store.tables.change(table, kept.name, size, kept.rounds, kept.target)
            return self.store.players.add(table, name, _next_fresh_round(card))

    def move_player(self, table: int, player_id: int, to: int) -> int:
        """They arrive late at the new table. Scores stay on the old card, as those of someone who left."""
        with self.store.database.transaction():
            card = self._card(table)
            player = card.player(player_id)
            if to == table or player.last_round is not None:
                raise InputError(f"{player.name} has moved or left already.")
            moved = self.add_player(to, player.name)
            self._hand_over_seat(player, moved)
            if card.played or any(e.player == player_id for e in (*card.sheet.entries, *card.sheet.held)):
                self.mark_left(table, player_id)
            else:
                self.store.players.remove(player_id)
        return moved

    def remove_table(self, table: int) -> None:
        with self.store.database.transaction():
            card = self._card(table)
            if card.sheet.entries or card.sheet.held:
                raise InputError(f"{card.table.name} has scores. End its game instead.")
            if len(self.store.tables.of(card.table.night)) == 1:
                raise InputError("A night needs a table. Put the night away instead.")
            self.store.tables.remove(table)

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

    def set_ended_early(self, table: int, ended: bool) -> None:
        self.store.tables.set_ended_early(self._card(table).table.id, ended)

    def _add_night(self, title: str, rules: Rules) -> Night:
        night = self.store.nights.get(self.store.nights.add(title, rules.name, rules.top, rules.options))
        assert night is not None
        return night

    def _carry_over(
        self, card: Scorecard, night: Night, rounds: int | None, seated: Sequence[Player], name: str
    ) -> None:
        """A table keeps its target and hand size while they suit. One with a lone player waits for more."""
        store, before, rules, players = self.store, card.table, rules_of(night), max(len(seated), 2)
        same_game = is_same_game(rules, card.rules)
        target = before.target if same_game else rules.target
        size = (
            before.hand_size if same_game and before.hand_size <= rules.largest_hand_size(players) else None
        )
        _check_length(rules, rounds, target)
        table = store.tables.add(
            night.id, name, _hand_size(rules, players, size, f"{name}: "), rounds, target
        )
        store.tables.hand_over_key(before.id, table)
        for was in seated:
            self._hand_over_seat(was, store.players.add(table, was.name))

    def _hand_over_seat(self, was: Player, player: int) -> None:
        self.store.players.set_help(player, was.help_on)
        if was.device:
            self.store.players.take_seat(player, was.device)

    def _card(self, table: int) -> Scorecard:
        return Scorekeeper(self.store, self.visitor).open_card(table)


def is_same_game(new: Rules, old: Rules) -> bool:
    """Whether a table's own rounds, target and hand size still make sense."""
    return (new.name, new.top, new.target) == (old.name, old.top, old.target)


def _seats(cards: Sequence[Scorecard], lineup: Sequence[Sequence[int]]) -> list[list[Player]]:
    present = {player.id: player for card in cards for player in staying(card)}
    if len(lineup) > len(cards) or not all(player in present for table in lineup for player in table):
        raise InputError("The players have changed. Check who sits where, then tap again.")
    if min(map(len, lineup), default=0) < 2:
        raise InputError("A game needs at least 2 players.")
    return [[present[player] for player in table] for table in lineup]


def _next_fresh_round(card: Scorecard) -> int:
    last = card.rounds[-1]
    return last.number + any(cell.result for cell in last.cells.values())


def _hand_size(rules: Rules, players: int, asked: int | None, where: str = "") -> int:
    try:
        if players > MOST_PLAYERS:
            raise InputError(f"A table seats {MOST_PLAYERS} at most.")
        size = rules.suggested_hand_size(players) if asked is None else asked
        rules.check_deal(players, size)
    except InputError as error:
        raise InputError(f"{where}{error}") from error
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
