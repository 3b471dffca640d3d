"""A night as a JSON file: its scores and their history, without photos or keys."""

import json
import secrets
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from lastbone.game import InputError, Rules, rules_for
from lastbone.game.tiles import Values
from lastbone.night.checks import check_entry
from lastbone.store.database import StoreError, now
from lastbone.store.records import (
    ENTRY_KINDS,
    HOLD_REASONS,
    MOST_POINTS,
    MOST_ROUNDS,
    Entry,
    ScoreSheet,
    Undo,
)
from lastbone.store.store import Store
from lastbone.store.text import one_line

FORMAT = "lastbone-night"
VERSION = 2
T = TypeVar("T")
_ACCEPTERS: tuple[Literal["host", "player"], ...] = ("host", "player")


def export_night(store: Store, night_id: int) -> str:
    night = store.nights.get(night_id)
    if night is None:
        raise StoreError("That night has been deleted.")
    sheets = store.sheets(night_id)
    # Version 2 added bonuses and penalties. A night without any can still go to the first release.
    adjusted = any(entry.kind == "adjustment" for sheet in sheets for entry in (*sheet.entries, *sheet.held))
    document = {
        "format": FORMAT,
        "version": 2 if adjusted else 1,
        "title": night.title,
        "game": night.game,
        "set": night.top,
        "house_rules": dict(night.house_rules),
        "started_at": night.started_at,
        "closed_at": night.closed_at,
        "tables": [_table(sheet) for sheet in sheets],
    }
    return json.dumps(document, ensure_ascii=False, indent=1)


def _table(sheet: ScoreSheet) -> dict[str, object]:
    table = sheet.table
    return {
        "name": table.name,
        "hand_size": table.hand_size,
        "rounds": table.rounds,
        "target": table.target,
        "ended_early": table.ended_early,
        "notes": [
            {"round": n, "opening": note.opening, "layout": note.layout} for n, note in sheet.notes.items()
        ],
        "players": [
            {
                "name": player.name,
                "first_round": player.first_round,
                "last_round": player.last_round,
                "help_on": player.help_on,
                "entries": [_entry(entry) for entry in sheet.entries if entry.player == player.id],
                **_if_any(held=[_entry(entry) for entry in sheet.held if entry.player == player.id]),
            }
            for player in sheet.players
        ],
    }


def _entry(entry: Entry) -> dict[str, object]:
    fields = "round", "kind", "tiles", "amount", "by_host", "made_at", "undone_at"
    undos = list(map(asdict, entry.undos))
    later = _if_any(
        late=entry.late, held=entry.held, accepted_by=entry.accepted_by, undos=undos, reason=entry.reason
    )
    return {field: getattr(entry, field) for field in fields} | later


def _if_any(**fields: object) -> dict[str, object]:
    """Keys that the first release did not write are optional, so that it can still read the file."""
    return {name: value for name, value in fields.items() if value}


def import_night(store: Store, file: bytes) -> int:
    """Adds the file's night to the past nights: all of it, or none."""
    try:
        document = json.loads(file)
    except (ValueError, RecursionError) as error:
        raise StoreError("That file is not JSON. Choose a night that Last Bone exported.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise StoreError("That file is not a night that Last Bone exported.")
    night = _Part(document)
    if night.number("version", 1, 10**6) > VERSION:
        raise StoreError("That file is from a newer Last Bone. Upgrade to open it.")
    try:
        rules = rules_for(night.get("game", str), night.get("set", int), night.get("house_rules", dict))
    except InputError as error:
        raise StoreError(f"That file cannot be used. {error}") from error
    title, started = night.get("title", str), night.time("started_at")
    with store.database.transaction():
        if any((kept.title, kept.started_at) == (title, started) for kept in store.nights.newest_first()):
            raise StoreError("That night is already here. Delete it first to replace it.")
        closed = night.time("closed_at") if night.has("closed_at") else now()
        night_id = store.nights.add(title, rules.name, rules.top, rules.options, started, closed)
        for table in night.parts("tables", least=1):
            _import_table(store, night_id, table, rules)
    return night_id


def _import_table(store: Store, night: int, table: "_Part", rules: Rules) -> None:
    rounds = table.number("rounds", 1, MOST_ROUNDS) if table.has("rounds") else None
    target = table.number("target", 1, 10**5) if table.has("target") else None
    table_id = store.tables.add(
        night, table.get("name", str), table.number("hand_size", 0, 190), rounds, target
    )
    store.tables.set_ended_early(table_id, table.get("ended_early", bool))
    for note in table.parts("notes"):
        number = note.number("round", 1, MOST_ROUNDS)
        opening = note.number("opening", 0, rules.top) if note.has("opening") else None
        store.tables.record_opening(table_id, number, opening)
        store.tables.record_layout(table_id, number, note.tiles("layout", rules.top))
    for player in table.parts("players"):
        first = player.number("first_round", 1, MOST_ROUNDS + 1)
        last = player.number("last_round", 0, MOST_ROUNDS) if player.has("last_round") else None
        player_id = store.players.add(table_id, player.get("name", str))
        store.players.set_rounds(player_id, first, last)
        store.players.set_help(player_id, player.get("help_on", bool))
        for entry in player.parts("entries") + (player.parts("held") if player.has("held") else []):
            store.entries.add(_read_entry(entry, player_id, rules))


def _read_entry(entry: "_Part", player: int, rules: Rules) -> Entry:
    undos = [
        Undo(
            undo.get("undone", bool), undo.get("by_host", bool), undo.get("late", bool), undo.time("made_at")
        )
        for undo in (entry.parts("undos") if entry.has("undos") else ())
    ]
    kind = entry.one_of("kind", ENTRY_KINDS)
    kept = Entry(
        secrets.token_hex(16),
        player,
        entry.number("round", 1, MOST_ROUNDS),
        kind,
        tiles=entry.tiles("tiles", rules.top),
        amount=entry.number("amount", -MOST_POINTS if kind == "adjustment" else 0, MOST_POINTS),
        by_host=entry.get("by_host", bool),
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

    def one_of(self, name: str, choices: tuple[T, ...]) -> T:
        if (value := self._fields.get(name, "")) not in choices:
            raise _damaged(name)
        return choices[choices.index(value)]

    def time(self, name: str) -> str:
        try:
            moment = datetime.fromisoformat(self.get(name, str))
        except ValueError as error:
            raise _damaged(name) from error
        if not 2000 <= moment.year <= 3000:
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
