"""A night as a JSON file: its scores, their history and their photos, without keys."""

import base64
import json
from dataclasses import asdict

from lastbone.night.merging import Merge
from lastbone.night.night_file import FORMAT, VERSION, read_night
from lastbone.store.database import StoreError
from lastbone.store.records import Entry, Player, ScoreSheet
from lastbone.store.store import Store
from lastbone.store.topics import NIGHTS

_ENTRY_FIELDS = (
    *("token", "round", "kind", "tiles", "amount", "reason", "photos"),
    *("by_host", "made_at", "undone_at", "late", "held", "accepted_by"),
)


def import_night(store: Store, file: bytes) -> int:
    """All of the file, or none. A night that is here already is updated in place."""
    read = read_night(file)
    with store.database.transaction(NIGHTS):
        here = store.nights.same_as(read.night)
        night = here.id if here else store.nights.add_past(read.night)
        Merge(store, night, read).apply()
    return night


def export_night(store: Store, night_id: int) -> str:
    night = store.nights.get(night_id)
    if night is None:
        raise StoreError("That night has been deleted.")
    sheets = store.sheets(night_id)
    people = store.regulars.names()
    photos = {photo for sheet in sheets for entry in (*sheet.entries, *sheet.held) for photo in entry.photos}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "token": night.token,
        "title": night.title,
        "game": night.game,
        "set": night.top,
        "house_rules": dict(night.house_rules),
        "started_at": night.started_at,
        "closed_at": night.closed_at,
        "tables": [_table(sheet, people) for sheet in sheets],
        "photos": {
            photo: base64.b64encode(jpeg).decode()
            for photo, jpeg in sorted(store.photos.jpegs(photos).items())
        },
    }
    return json.dumps(document, ensure_ascii=False, indent=1)


def _table(sheet: ScoreSheet, people: dict[int, str]) -> dict[str, object]:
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
        "players": [_player(sheet, player, people) for player in sheet.players],
    }


def _player(sheet: ScoreSheet, player: Player, people: dict[int, str]) -> dict[str, object]:
    return {
        "name": player.name,
        "regular": people[player.regular],
        "took_over": next((n for n, other in enumerate(sheet.players) if other.id == player.took_over), None),
        "first_round": player.first_round,
        "last_round": player.last_round,
        "help_on": player.help_on,
        "entries": [_entry(entry) for entry in sheet.entries if entry.player == player.id],
        "held": [_entry(entry) for entry in sheet.held if entry.player == player.id],
    }


def _entry(entry: Entry) -> dict[str, object]:
    return {field: getattr(entry, field) for field in _ENTRY_FIELDS} | {
        "undos": list(map(asdict, entry.undos))
    }
