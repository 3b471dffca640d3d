"""Scores, kept as a history: nothing is overwritten, and an undone entry stays on record."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import astuple

from lastbone.store.database import Database, StoreError, now
from lastbone.store.records import Entry, Undo, values_from
from lastbone.store.topics import WAITING, table_topic

_AS_THEY_ARE = (
    "token",
    "player",
    "round",
    "kind",
    "amount",
    "undone_at",
    "device",
    "replaces",
    "held",
    "accepted_by",
    "reason",
)
_SELECT = """SELECT entries.*,
    (SELECT group_concat(photo) FROM entry_photos WHERE entry = entries.id) AS photos,
    (SELECT json_group_array(json_array(id, undone, by_host, late, made_at)) FROM undos
        WHERE entry = entries.id) AS undos
    FROM entries JOIN players ON players.id = player"""


class Entries:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, entry: Entry) -> None:
        """Keeps the entry, unless one with its token is already kept."""
        values = {name: getattr(entry, name) for name in (*_AS_THEY_ARE, "by_host", "late")}
        values |= {"tiles": json.dumps(entry.tiles), "made_at": entry.made_at or now()}
        with self._db.transaction(*self._topics(entry)):
            if self.get(entry.token):
                return
            marks = ", ".join("?" * len(values))
            self._db.change(f"INSERT INTO entries ({', '.join(values)}) VALUES ({marks})", *values.values())
            self.attach(entry.token, entry.photos)
            for undo in entry.undos:
                self._log(entry, undo)

    def attach(self, token: str, photos: Iterable[str]) -> None:
        for photo in photos:
            self._db.change(
                """INSERT OR IGNORE INTO entry_photos SELECT entries.id, photos.id FROM entries, photos
                WHERE token = ? AND photos.id = ?""",
                *(token, photo),
            )

    def get(self, token: str) -> Entry | None:
        return next(iter(self._where("token = ?", token)), None)

    def at(self, table: int) -> list[Entry]:
        return self._where("table_id = ?", table)

    def waiting(self) -> list[Entry]:
        """From every night, since a score may arrive after its night was put away."""
        return self._where("held IS NOT NULL AND accepted_by IS NULL AND undone_at IS NULL")

    def accept(self, accepted: Entry) -> None:
        """Moves an entry, such as one that was held, to the end of the history, where it is the newest."""
        with self._db.transaction():
            self._db.change("DELETE FROM entries WHERE token = ?", accepted.token)
            self.add(accepted)

    def undo(self, entry: Entry, undo: Undo) -> None:
        """Undoing a result brings back the one it replaced."""
        with self._db.transaction(*self._topics(entry)):
            undone_at = undo.made_at if undo.undone else None
            self._db.change("UPDATE entries SET undone_at = ? WHERE token = ?", undone_at, entry.token)
            self._log(entry, undo)

    def _log(self, entry: Entry, undo: Undo) -> None:
        self._db.change(
            "INSERT INTO undos SELECT NULL, id, ?, ?, ?, ? FROM entries WHERE token = ?",
            *astuple(undo),
            entry.token,
        )

    def _where(self, condition: str, *values: object) -> list[Entry]:
        return list(map(_entry, self._db.rows(f"{_SELECT} WHERE {condition} ORDER BY entries.id", *values)))

    def _topics(self, entry: Entry) -> list[str]:
        if row := self._db.row("SELECT table_id FROM players WHERE id = ?", entry.player):
            return [table_topic(row["table_id"]), *[WAITING] * bool(entry.held)]
        raise StoreError("That player is no longer at the table.")


def _entry(row: sqlite3.Row) -> Entry:
    undos = sorted(json.loads(row["undos"]))
    return Entry(
        **{name: row[name] for name in _AS_THEY_ARE},
        tiles=values_from(json.loads(row["tiles"])),
        by_host=bool(row["by_host"]),
        late=bool(row["late"]),
        photos=tuple(row["photos"].split(",")) if row["photos"] else (),
        made_at=row["made_at"],
        undos=tuple(Undo(bool(undone), bool(host), bool(late), at) for _, undone, host, late, at in undos),
    )
