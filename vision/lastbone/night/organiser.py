"""What only the host does: start a night, and change its tables and players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

from lastbone.game import InputError, Rules
from lastbone.game.match import opens_with_a_double
from lastbone.night.lineups import partners_opposite, staying
from lastbone.night.scorecard import Scorecard, rules_of
from lastbone.night.scorekeeper import PUT_AWAY, Scorekeeper
from lastbone.night.season import merge_spellings, tallies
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

    def start_night(
        self,
        title: str,
        rules: Rules,
        rounds: int | None,
        plans: Sequence[TablePlan],
        replaced: int | None = None,
    ) -> Night:
        """The night that is `replaced` is put away, unless the new one is refused."""
        if not plans:
            raise InputError("Type the players' names first.")
        with self.store.database.transaction():
            if replaced:
                self.store.nights.close(replaced, replaced=True)
            if len(plans) == 1:  # whose players have not heard of a "Table 1"
                _hand_size(rules, len(plans[0].names), plans[0].hand_size)
            night = self._add_night(title, rules)
            for plan in plans:
                self.add_table(night, rounds, plan)
        return night

    def rematch(self, table: int, title: str) -> None:
        """The same game for a lone table's players. Codes that were put away stay so."""
        card = Scorecard(self.store.sheet(table))
        before, plan = (
            card.table,
            TablePlan([p.name for p in _same_seats(card)], card.table.hand_size or None),
        )
        with self.store.database.transaction():
            if card.put_away:
                self.add_table(self._add_night(title, card.rules), before.rounds, plan, before.target)
            else:
                self.play_again(before.night, title, card.rules, before.rounds)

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
                raise InputError("Everyone has left. Choose Other players.")
            seats = list(map(_same_seats, cards)) if lineup is None else _seats(cards, lineup)
            store.nights.close(old.id, replaced=True)
            night = self._add_night(title, rules)
            for card, players in zip(cards, seats, strict=False):
                self._carry_over(card, night, rounds, players, table_name or card.table.name)
        tallies(store, [old.id])
        return night

    def put_away(self, night: int) -> None:
        self.store.nights.close(night)
        tallies(self.store, [night])

    def reopen(self, night: int) -> None:
        """Phones that went on to another game get their seats in this one back."""
        players = self.store.players
        with self.store.database.transaction():
            self.store.nights.reopen(night)
            for player in players.of_night(night):
                if player.device is None and player.last_round is None:
                    devices = filter(
                        None, (seat.device for seat in reversed(players.of_regular(player.regular)))
                    )
                    if device := next((each for each in devices if players.has_held(player.id, each)), None):
                        players.take_seat(player.id, device)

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
        players = max(len(staying(card)), card.rules.fewest_players)
        self.store.tables.change(table, name, _hand_size(card.rules, players, hand_size), rounds, target)

    def add_player(self, table: int, name: str) -> int:
        """A late arrival joins the round being played, or the next if its hands are coming in."""
        with self.store.database.transaction():
            return self._arrive(self._card(table), lambda first: self.store.players.add(table, name, first))

    def move_player(self, table: int, player_id: int, to: int) -> int:
        """They arrive late at the new table, or are back at an earlier one. Their scores count there too."""
        players = self.store.players
        with self.store.database.transaction():
            card, there = self._card(table), self._card(to)
            player = card.player(player_id)
            if to == table or player.last_round is not None:
                raise InputError(f"{player.name} has moved or left already.")
            self.mark_left(table, player_id)
            if was := next((p for p in there.players if p.regular == player.regular), None):
                _require_room(there, _next_fresh_round(there))
                self.mark_back(to, moved := was.id)
                begun = _next_fresh_round(there) > len(there.rounds) > (was.last_round or 0)
                if begun and not there.rules.partners:
                    Scorekeeper(self.store, self.visitor).mark_away(moved, len(there.rounds))
            else:
                moved = self._arrive(there, lambda first: players.add_again(to, player, first))
            self._hand_over_seat(player, moved)
            scored = any(entry.player == player_id for entry in (*card.sheet.entries, *card.sheet.held))
            if not (card.played or scored or card.rules.partners):
                players.remove(player_id)
        return moved

    def rename(self, player_id: int, name: str, *, same_person: bool = False) -> None:
        """The seat counts for whoever has that name. With `same_person`, so do their earlier nights."""
        store = self.store
        with store.database.transaction():
            before = store.players.get(player_id)
            store.players.rename(player_id, name)
            after, names = store.players.get(player_id), store.regulars.names()
            if same_person and before and after and before.regular in names.keys() - {after.regular}:
                merge_spellings(store, names[before.regular], names[after.regular])

    def remove_table(self, table: int) -> None:
        with self.store.database.transaction():
            card = self._card(table)
            if card.sheet.entries or card.sheet.held:
                raise InputError(f"{card.table.name} has scores. End its game instead.")
            if len(self.store.tables.of(card.table.night)) == 1:
                raise InputError("A night needs a table. Close the game instead.")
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
            if card.is_replaced(player):
                raise InputError(f"Someone else has taken over {player.name}'s seat.")
            for other in self.store.players.of_night(card.table.night):
                if other.regular == player.regular and other.last_round is None and other != player:
                    where = self._card(other.table).table.name
                    raise InputError(f"{player.name} is at {where}. Move them from there.")
            self.store.players.set_rounds(player_id, player.first_round, None)
            for line in card.rounds:
                if line.finished and line.number >= player.first_round and not player.plays_in(line.number):
                    Scorekeeper(self.store, self.visitor).mark_away(player_id, line.number)

    def set_ended_early(self, table: int, ended: bool) -> None:
        self.store.tables.set_ended_early(self._card(table).table.id, ended)

    def _arrive(self, card: Scorecard, add: Callable[[int], int]) -> int:
        """`add` makes the player, given their first round. Among partners they take over an empty seat."""
        rules, kept, players = card.rules, card.table, len(staying(card)) + 1
        if rules.partners and players > 4:
            raise InputError(
                "Partners is a game for exactly 4. Mark whoever gives up their seat as having left."
            )
        empty = [
            p for p in card.players if rules.partners and p.last_round is not None and not card.is_replaced(p)
        ]
        first = (empty[0].last_round or 0) + 1 if empty else _next_fresh_round(card)
        _require_room(card, first)
        size = _hand_size(rules, max(players, rules.fewest_players), None)
        if kept.hand_size > rules.largest_hand_size(players):
            self.store.tables.change(kept.id, kept.name, size, kept.rounds, kept.target)
        player = add(first)
        self.store.players.set_took_over(player, empty[0].id if empty else None)
        return player

    def _add_night(self, title: str, rules: Rules) -> Night:
        night = self.store.nights.get(self.store.nights.add(title, rules.name, rules.top, rules.options))
        assert night is not None
        return night

    def _carry_over(
        self, card: Scorecard, night: Night, rounds: int | None, seated: Sequence[Player], name: str
    ) -> None:
        """A table keeps its target and hand size while they suit. One that is short of players waits."""
        store, before, rules = self.store, card.table, rules_of(night)
        players = max(len(seated), rules.fewest_players)
        same_game = is_same_game(rules, card.rules)
        target = before.target if same_game else rules.target
        size = (
            before.hand_size if same_game and before.hand_size <= rules.largest_hand_size(players) else None
        )
        _check_length(rules, rounds, target)
        size = _hand_size(rules, players, size, f"{name}: ")
        table = store.tables.add(night.id, name, size, rounds, target, before.key)
        for was in seated:
            self._hand_over_seat(was, store.players.add_again(table, was))

    def _hand_over_seat(self, was: Player, player: int) -> None:
        self.store.players.set_help(player, was.help_on)
        if was.device:
            self.store.players.take_seat(player, was.device)

    def _card(self, table: int) -> Scorecard:
        return Scorekeeper(self.store, self.visitor).open_card(table)


def is_same_game(new: Rules, old: Rules) -> bool:
    """Whether a table's own rounds, target and hand size still make sense."""
    return (new.name, new.top, new.target) == (old.name, old.top, old.target)


def _same_seats(card: Scorecard) -> list[Player]:
    """Where a partner has left, the other pair still sit opposite each other."""
    return partners_opposite([card], staying(card)) if card.rules.partners else staying(card)


def _require_room(card: Scorecard, first_round: int) -> None:
    if card.over:
        raise InputError("This game has finished. Add a round first.")
    if card.length and first_round > card.length:
        raise InputError("The last round's hands are coming in. Add a round first.")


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
