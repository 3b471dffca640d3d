"""Every change to a scorecard, checked against the rules and against who is asking."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from lastbone.game import InputError, Rules, full_set
from lastbone.game.tiles import Values, check_tiles
from lastbone.game.words import half
from lastbone.night.openings import used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.store.records import MOST_ROUNDS, Entry, Player
from lastbone.store.store import Store

_LONGEST_HISTORY = 200


def takes_a_total(rules: Rules) -> bool:
    """Where each tile is rounded on its own, a hand's total does not give its points."""
    return rules.method not in ("fives-by-tile", "last-pair")


@dataclass(frozen=True)
class Scorekeeper:
    store: Store = field(repr=False)
    visitor: Visitor

    def card(self, table: int) -> Scorecard:
        if not self.visitor.may_see(table):
            raise NotAllowedError("That is another table. Scan its code to see it.")
        return Scorecard(self.store.sheet(table))

    def may_score(self, player: Player) -> bool:
        return self.visitor.is_host or (
            self.visitor.may_see(player.table) and player.device == self.visitor.device
        )

    def take_seat(self, player_id: int) -> None:
        self.card(self._player(player_id).table)
        held = self.store.players.seated_on(self.visitor.device)
        if held and held.id != player_id and held.table == self._player(player_id).table:
            self.leave_seat()
        self.store.players.take_seat(player_id, self.visitor.device)

    def leave_seat(self) -> None:
        """For a wrong tap. After scoring it takes the host, or one phone could score for every name."""
        if held := self.store.players.seated_on(self.visitor.device):
            entries = self.store.entries.at(held.table)
            if not self.visitor.is_host and any(e.player == held.id and not e.by_host for e in entries):
                raise NotAllowedError(f"This phone has scored as {held.name}. Ask the host to free the seat.")
            self.store.players.free_seat(held.id)

    def record(self, entry: Entry) -> None:
        with self.store.database.transaction():
            if self.store.entries.get(entry.token):
                return
            player = self._own(entry.player)
            card = self.card(player.table)
            cell = card.line(entry.round).cells[player.id]
            if not player.plays_in(entry.round):
                raise InputError(f"{player.name} was not at the table in round {entry.round}.")
            if len(cell.history) >= _LONGEST_HISTORY or entry.round > MOST_ROUNDS:
                raise InputError("The scorecard has no room for more changes here.")
            self._check(entry, card.rules)
            photos = tuple(p for p in entry.photos if self.store.photos.taken_on(p) == self.visitor.device)
            entry = replace(entry, by_host=player.device != self.visitor.device, photos=photos)
            if cell.result is None or _content(cell.result) != _content(entry):
                self.store.entries.add(entry)

    def set_undone(self, token: str, undone: bool) -> None:
        if entry := self.store.entries.get(token):
            self._own(entry.player)
            self.store.entries.set_undone(entry, undone)

    def note_opening(self, table: int, number: int, double: int | None) -> None:
        card = self.card(table)
        card.line(number)
        if double is not None:
            check_tiles([(double, double)], card.rules.top)
            if card.rules.lead == "unused-double" and double in (used := used_doubles(card, besides=number)):
                raise InputError(f"The double {half(double)} already opened round {used[double]}.")
        self.store.tables.record_opening(table, number, double)

    def note_layout(self, table: int, number: int, tiles: Iterable[Values]) -> None:
        self.card(table).line(number)
        self.store.tables.record_layout(table, number, tiles)

    def mark_away(self, player: int, number: int) -> None:
        self.record(Entry(secrets.token_hex(16), player, number, "away"))

    def _check(self, entry: Entry, rules: Rules) -> None:
        check_tiles(entry.tiles, rules.top)
        if entry.kind == "away":
            self.visitor.require_host()
        fits = {
            "tiles": rules.method != "last-pair",
            "total": takes_a_total(rules),
            "last-pair": rules.method == "last-pair",
            "points": rules.scores_in_play,
            "silent": rules.last_bone,
        }
        if not fits.get(entry.kind, True):
            raise InputError(f"{rules.title} is not scored that way at this table.")
        if entry.kind == "total" and entry.amount > (most := rules.hand_score(full_set(rules.top))):
            raise InputError(f"{entry.amount} is too much: the whole double-{rules.top} set makes {most}.")
        if entry.kind == "points" and (entry.amount % 5 or not 0 < entry.amount <= 8 * rules.top):
            raise InputError(f"One play cannot score {entry.amount}. It scores 5, 10, 15 and so on.")

    def _player(self, player_id: int) -> Player:
        if player := self.store.players.get(player_id):
            return player
        raise InputError("That player is no longer at the table.")

    def _own(self, player_id: int) -> Player:
        if not self.may_score(player := self._player(player_id)):
            raise NotAllowedError("Only that player or the host can change that score.")
        return player


def _content(entry: Entry) -> object:
    return entry.kind, sorted(entry.tiles), entry.amount, sorted(entry.photos)
