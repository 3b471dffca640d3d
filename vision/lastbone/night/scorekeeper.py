"""Every change to a scorecard, checked against the rules and against who is asking."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from lastbone.game import InputError
from lastbone.game.tiles import Values, check_tiles
from lastbone.game.words import half
from lastbone.night.checks import check_entry
from lastbone.night.openings import used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.store.database import now
from lastbone.store.records import MOST_ROUNDS, RESULT_KINDS, Entry, HoldReason, Player, Undo
from lastbone.store.store import Store

PUT_AWAY = "This game is closed. Reopen it first."
_NOT_YOURS = "Only that player or the host can change that score."
_LONGEST_HISTORY = 200


@dataclass(frozen=True)
class Scorekeeper:
    store: Store = field(repr=False)
    visitor: Visitor

    def card(self, table: int) -> Scorecard:
        if not self.visitor.may_see(table):
            raise NotAllowedError("That is another table. Scan its code to see it.")
        return Scorecard(self.store.sheet(table))

    def open_card(self, table: int) -> Scorecard:
        """The scorecard, for something that is about to change it."""
        if (card := self.card(table)).put_away:
            raise InputError(PUT_AWAY)
        return card

    def may_score(self, player: Player) -> bool:
        return self.visitor.is_host or (
            self.visitor.may_see(player.table) and player.device == self.visitor.device
        )

    def record(self, entry: Entry) -> None:
        """An entry that was right when it was made, but may not be now, is held for a person to decide."""
        with self.store.database.transaction():
            if self.store.entries.get(entry.token):
                return
            player, card = self._place_of(entry)
            device = self.visitor.device
            if not self.may_score(player) and not self.store.players.has_held(player.id, device):
                raise NotAllowedError(_NOT_YOURS)
            if entry.kind in ("away", "adjustment"):
                self.visitor.require_host()
            if entry.kind == "away" and card.rules.partners:
                raise InputError("Partners needs all four in every round. Someone else can take the seat.")
            _check_room(card, player, entry)
            check_entry(entry, card.rules)
            photos = tuple(photo for photo in entry.photos if self.store.photos.taken_on(photo) == device)
            by_host = self._as_host(player) or entry.kind == "adjustment"
            entry = replace(entry, by_host=by_host, device=device, photos=photos)
            standing = _standing_result(card, entry)
            if standing is None or _content(standing) != _content(entry):
                held = self._why_hold(card, player, entry)
                self.store.entries.add(replace(entry, held=held, late=_is_finished(card, entry.round)))

    def may_accept(self, entry: Entry) -> bool:
        """The host may, and so may the player, for a conflict that they could settle by typing it again."""
        player, card = self._place_of(entry)
        return self.visitor.is_host or (
            entry.held == "conflict" and not self._why_hold(card, player, replace(entry, replaces=None))
        )

    def accept(self, token: str) -> None:
        with self.store.database.transaction():
            if (entry := self.store.entries.get(token)) and not entry.on_card:
                if not self.may_accept(entry):
                    raise NotAllowedError("Only the host can accept that score.")
                player, card = self._place_of(entry)
                _check_room(card, player, entry)
                late = card.line(entry.round).finished
                entry = replace(
                    entry,
                    undone_at=None,
                    late=late,
                    accepted_by="host" if self._as_host(player) else "player",
                )
                self.store.entries.accept(entry)

    def discard(self, token: str) -> None:
        """For a waiting score. It stays in the history, as not used."""
        with self.store.database.transaction():
            if (entry := self.store.entries.get(token)) and entry.waiting:
                own = entry.device == self.visitor.device and not entry.by_host
                if not own:
                    self.visitor.require_host()
                self.store.entries.undo(entry, Undo(True, not own, False, now()))

    def why_not_undo(self, card: Scorecard, entry: Entry) -> str | None:
        """Why this visitor may not undo an entry, or bring back one that is undone."""
        if not self.may_score(card.player(entry.player)):
            return _NOT_YOURS
        if entry.kind == "adjustment" and not self.visitor.is_host:
            return "Only the host can undo a bonus or a penalty."
        if card.put_away:
            return PUT_AWAY
        if entry.undone_at and entry.round > len(card.rounds):
            return f"Round {entry.round} is not being played at this table."
        if not self.visitor.is_host and card.over:
            return "The game is over, so only the host can undo a score."
        if not self.visitor.is_host and undo_reopens(card, entry):
            return (
                "That would take the round out of everyone's total. Enter the right score, or ask the host."
            )
        return None

    def set_undone(self, token: str, undone: bool) -> None:
        with self.store.database.transaction():
            entry = self.store.entries.get(token)
            if entry and entry.on_card and undone != bool(entry.undone_at):
                player, card = self._place_of(entry)
                if why := self.why_not_undo(card, entry):
                    raise NotAllowedError(why)
                late = _is_finished(card, entry.round) or any(undo.late for undo in entry.undos)
                self.store.entries.undo(entry, Undo(undone, self._as_host(player), late, now()))

    def note_opening(self, table: int, number: int, double: int | None) -> None:
        card = self.open_card(table)
        card.line(number)
        if double is not None:
            check_tiles([(double, double)], card.rules.top)
            if card.rules.lead == "unused-double" and double in (used := used_doubles(card, besides=number)):
                raise InputError(f"The double {half(double)} already opened round {used[double]}.")
        self.store.tables.record_opening(table, number, double)

    def note_layout(self, table: int, number: int, tiles: Iterable[Values]) -> None:
        self.open_card(table).line(number)
        self.store.tables.record_layout(table, number, tiles)

    def mark_away(self, player: int, number: int) -> None:
        self.record(Entry(secrets.token_hex(16), player, number, "away"))

    def _why_hold(self, card: Scorecard, player: Player, entry: Entry) -> HoldReason | None:
        is_host = self.visitor.is_host
        if card.put_away:
            return "put-away"
        if not self.may_score(player):
            return "seat"
        if card.over and (not is_host or entry.round > len(card.rounds)):
            return "over"
        standing = _standing_result(card, entry)
        # Two scores typed one after the other on a phone that is cut off both name the same old result.
        in_a_row = standing and (standing.device, standing.replaces) == (entry.device, entry.replaces)
        if standing and entry.replaces not in (None, standing.token) and not in_a_row:
            return "conflict"
        return (
            "reopens" if not is_host and _reopens(card, entry.round, (*card.sheet.entries, entry)) else None
        )

    def _as_host(self, player: Player) -> bool:
        return self.visitor.is_host and player.device != self.visitor.device

    def _place_of(self, entry: Entry) -> tuple[Player, Scorecard]:
        if player := self.store.players.get(entry.player):
            return player, Scorecard(self.store.sheet(player.table))
        raise InputError("That player is no longer at the table.")


def undo_reopens(card: Scorecard, entry: Entry) -> bool:
    """Whether undoing this entry, or bringing it back, would take a finished round out of the totals."""
    turned = replace(entry, undone_at=None if entry.undone_at else now())
    return _reopens(card, entry.round, tuple(turned if e == entry else e for e in card.sheet.entries))


def _reopens(card: Scorecard, number: int, entries: tuple[Entry, ...]) -> bool:
    return _is_finished(card, number) and not _is_finished(
        Scorecard(replace(card.sheet, entries=entries)), number
    )


def _is_finished(card: Scorecard, number: int) -> bool:
    return number <= len(card.rounds) and card.line(number).finished


def _standing_result(card: Scorecard, entry: Entry) -> Entry | None:
    """The result that this entry would replace."""
    if entry.kind in RESULT_KINDS and entry.round <= len(card.rounds):
        return card.line(entry.round).cells[entry.player].result
    return None


def _check_room(card: Scorecard, player: Player, entry: Entry) -> None:
    if not (card.over and entry.round == len(card.rounds) + 1):  # the round that was cut short
        card.line(entry.round)
    if len(card.players) < card.rules.fewest_players:
        raise InputError(f"{card.table.name} needs another player first.")
    if not player.plays_in(entry.round):
        raise InputError(f"{player.name} was not at the table in round {entry.round}.")
    kept = sum(
        (e.player, e.round) == (player.id, entry.round) for e in (*card.sheet.entries, *card.sheet.held)
    )
    if kept >= _LONGEST_HISTORY or entry.round > MOST_ROUNDS:
        raise InputError("The scorecard has no room for more changes here.")


def _content(entry: Entry) -> object:
    return entry.kind, sorted(entry.tiles), entry.amount, sorted(entry.photos)
