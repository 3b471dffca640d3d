"""Scores, kept as a history: nothing is overwritten, and an undone entry stays on record."""

import json
import sqlite3

from lastbone.store.database import Database, StoreError, now
from lastbone.store.reading_json import values_from
from lastbone.store.records import Entry
from lastbone.store.topics import table_topic

_SELECT = """SELECT entries.*,
    (SELECT group_concat(photo) FROM entry_photos WHERE entry = entries.id) AS photos
    FROM entries JOIN players ON players.id = player"""


class Entries:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, entry: Entry) -> None:
        """Keeps the entry, unless one with its token is already kept."""
        with self._db.transaction(self._topic(entry.player)):
            if self.get(entry.token):
                return
            row = self._db.change(
                """INSERT INTO entries
                (token, player, round, kind, tiles, amount, by_host, made_at, undone_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                *(entry.token, entry.player, entry.round, entry.kind, json.dumps(entry.tiles), entry.amount),
                *(entry.by_host, entry.made_at or now(), entry.undone_at),
            )
            for photo in set(entry.photos):
                self._db.change("INSERT INTO entry_photos SELECT ?, id FROM photos WHERE id = ?", row, photo)

    def get(self, token: str) -> Entry | None:
        row = self._db.row(f"{_SELECT} WHERE token = ?", token)
        return _entry(row) if row else None

    def at(self, table: int) -> list[Entry]:
        return [
            _entry(row) for row in self._db.rows(f"{_SELECT} WHERE table_id = ? ORDER BY entries.id", table)
        ]

    def set_undone(self, entry: Entry, undone: bool) -> None:
        """Undoing a result brings back the one it replaced."""
        with self._db.transaction(self._topic(entry.player)):
            self._db.change(
                "UPDATE entries SET undone_at = ? WHERE token = ?", now() if undone else None, entry.token
            )

    def _topic(self, player: int) -> str:
        if row := self._db.row("SELECT table_id FROM players WHERE id = ?", player):
            return table_topic(row["table_id"])
        raise StoreError("That player is no longer at the table.")


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        *(row["token"], row["player"], row["round"], row["kind"]),
        tiles=values_from(json.loads(row["tiles"])),
        amount=row["amount"],
        by_host=bool(row["by_host"]),
        photos=tuple(row["photos"].split(",")) if row["photos"] else (),
        made_at=row["made_at"],
        undone_at=row["undone_at"],
    )
