"""Reads a night that any release exported, checking every field. Nothing else knows the earlier versions."""

import base64
import json
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from typing import Any, Literal, NamedTuple, TypeVar

from lastbone.game import SETS, InputError, Rules, rules_for
from lastbone.game.tiles import Values
from lastbone.night.checks import check_entry
from lastbone.store.database import StoreError, now
from lastbone.store.keys import TOKEN
from lastbone.store.records import (
    ENTRY_KINDS,
    HOLD_REASONS,
    MOST_POINTS,
    MOST_ROUNDS,
    Entry,
    Night,
    Player,
    RoundNotes,
    ScoreSheet,
    Table,
    Undo,
)
from lastbone.store.same_people import same_people
from lastbone.store.text import clean_name, one_line

FORMAT = "lastbone-night"
VERSION = 3
T = TypeVar("T")
_ACCEPTERS: tuple[Literal["host", "player"], ...] = ("host", "player")
# No more can be typed into a number's box.
_LARGEST = 10**9


class NightFile(NamedTuple):
    """The ids of its tables, players and regulars mean something only within the file."""

    night: Night
    sheets: list[ScoreSheet]
    regulars: dict[int, str]
    photos: dict[str, bytes]


def read_night(file: bytes) -> NightFile:
    try:
        document = json.loads(file)
    except (ValueError, RecursionError) as error:
        raise StoreError("That file is not JSON. Choose a night that Last Bone exported.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise StoreError("That file is not a night that Last Bone exported.")
    whole = _Part(document)
    if (version := whole.number("version", 1, _LARGEST)) > VERSION:
        raise StoreError("That file is from a newer Last Bone. Upgrade to open it.")
    try:
        rules = rules_for(whole.get("game", str), whole.get("set", int), whole.get("house_rules", dict))
    except InputError as error:
        raise StoreError(f"That file cannot be used. {error}") from error
    night = Night(
        *(0, whole.name("title"), rules.name, rules.top, rules.options, whole.time("started_at")),
        closed_at=whole.time("closed_at") if whole.has("closed_at") else now(),
        token=whole.token("token") if whole.has("token") else None,
    )
    ids = count(1)
    tables = whole.parts("tables", least=1)
    sheets = [_sheet(night, table, rules, ids) for table in tables]
    players = [player for sheet in sheets for player in sheet.players]
    if version < 3:
        people = same_people(players, [entry for sheet in sheets for entry in sheet.entries])
        names = {player.id: player.name for player in players}
        person = {seat.id: seats[0].id for seats in people for seat in seats}
    else:
        seats = (seat for table in tables for seat in table.parts("players"))
        names = {player.id: seat.name("regular") for player, seat in zip(players, seats, strict=True)}
        last = {name: player for player, name in names.items()}
        person = {player: last[name] for player, name in names.items()}
    sheets = [replace(s, players=tuple(replace(p, regular=person[p.id]) for p in s.players)) for s in sheets]
    return NightFile(night, sheets, names, whole.photos("photos") if whole.has("photos") else {})


def _sheet(night: Night, part: "_Part", rules: Rules, ids: "count[int]") -> ScoreSheet:
    table = Table(
        *(next(ids), 0, part.name("name"), "", part.number("hand_size", 0, _LARGEST)),
        rounds=part.number_or_none("rounds", 1, MOST_ROUNDS),
        target=part.number_or_none("target", 1, _LARGEST),
        ended_early=part.get("ended_early", bool),
    )
    # The camera may have seen a tile that this set does not have.
    notes = {
        note.number("round", 1, MOST_ROUNDS + 1): RoundNotes(
            note.number_or_none("opening", 0, rules.top), note.tiles("layout", max(SETS))
        )
        for note in part.parts("notes")
    }
    players, entries = list[Player](), list[Entry]()
    for seat in part.parts("players"):
        before = seat.number_or_none("took_over", 0, len(players) - 1)
        player = Player(
            *(next(ids), table.id, seat.name("name"), seat.number("first_round", 1, MOST_ROUNDS + 1)),
            last_round=seat.number_or_none("last_round", 0, MOST_ROUNDS),
            help_on=seat.get("help_on", bool),
            device=None,
            took_over=None if before is None else players[before].id,
        )
        players.append(player)
        written = seat.parts("entries") + (seat.parts("held") if seat.has("held") else [])
        entries += [_entry(entry, player.id, rules) for entry in written]
    on_card, held = (tuple(e for e in entries if e.on_card == wanted) for wanted in (True, False))
    return ScoreSheet(night, table, tuple(players), notes, on_card, held)


def _entry(entry: "_Part", player: int, rules: Rules) -> Entry:
    undos = [
        Undo(
            undo.get("undone", bool), undo.get("by_host", bool), undo.get("late", bool), undo.time("made_at")
        )
        for undo in (entry.parts("undos") if entry.has("undos") else ())
    ]
    kind = entry.one_of("kind", ENTRY_KINDS)
    kept = Entry(
        entry.token("token") if entry.has("token") else secrets.token_hex(16),
        player,
        entry.number("round", 1, MOST_ROUNDS),
        kind,
        tiles=entry.tiles("tiles", rules.top),
        amount=entry.number("amount", -MOST_POINTS if kind == "adjustment" else 0, _LARGEST),
        by_host=entry.get("by_host", bool),
        photos=entry.tokens("photos") if entry.has("photos") else (),
        made_at=entry.time("made_at"),
        undone_at=entry.time("undone_at") if entry.has("undone_at") else None,
        late=entry.has("late") and entry.get("late", bool),
        held=entry.one_of("held", HOLD_REASONS) if entry.has("held") else None,
        accepted_by=entry.one_of("accepted_by", _ACCEPTERS) if entry.has("accepted_by") else None,
        undos=tuple(undos),
        reason=one_line(entry.get("reason", str)) if kind == "adjustment" else "",
    )
    try:
        check_entry(kept, rules)
    except InputError as error:
        raise StoreError(
            f"That file has an impossible score in round {kept.round}. {error} Nothing was imported."
        ) from error
    return kept


class _Part:
    """One object of the file, whose fields are checked as they are read."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if not isinstance(value, kind) or type(value) is not kind:
            raise _damaged(name)
        return value

    def number(self, name: str, least: int, most: int) -> int:
        if not least <= (value := self.get(name, int)) <= most:
            raise _damaged(name)
        return value

    def number_or_none(self, name: str, least: int, most: int) -> int | None:
        return self.number(name, least, most) if self.has(name) else None

    def name(self, name: str) -> str:
        return clean_name(self.get(name, str))

    def token(self, name: str) -> str:
        if not TOKEN.fullmatch(token := self.get(name, str)):
            raise _damaged(name)
        return token

    def tokens(self, name: str) -> tuple[str, ...]:
        return tuple(_Part({name: token}).token(name) for token in self.get(name, list))

    def photos(self, name: str) -> dict[str, bytes]:
        try:
            return {
                photo: base64.b64decode(text, validate=True) for photo, text in self.get(name, dict).items()
            }
        except (TypeError, ValueError) as error:
            raise _damaged(name) from error

    def one_of(self, name: str, choices: tuple[T, ...]) -> T:
        if (value := self._fields.get(name, "")) not in choices:
            raise _damaged(name)
        return choices[choices.index(value)]

    def time(self, name: str) -> str:
        try:
            moment = datetime.fromisoformat(self.get(name, str))
        except ValueError as error:
            raise _damaged(name) from error
        # A laptop whose battery has run down starts again from 1970, or from 1900.
        if not 1899 <= moment.year <= 3000:
            raise _damaged(name)
        return moment.astimezone(UTC).isoformat(timespec="seconds")

    def tiles(self, name: str, top: int) -> tuple[Values, ...]:
        tiles = self.get(name, list)
        for tile in tiles:
            if (
                type(tile) is not list
                or [type(half) is int and 0 <= half <= top for half in tile] != [True] * 2
            ):
                raise _damaged(name)
        return tuple((a, b) for a, b in tiles)

    def parts(self, name: str, least: int = 0) -> list["_Part"]:
        items = self.get(name, list)
        if len(items) < least or not all(isinstance(item, dict) for item in items):
            raise _damaged(name)
        return [_Part(item) for item in items]


def _damaged(field: str) -> StoreError:
    return StoreError(f"That file is damaged: “{field}” is missing or wrong. Nothing was imported.")
