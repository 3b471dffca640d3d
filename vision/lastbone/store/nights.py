"""Game nights: at most one is open at a time."""

import json
import secrets
import sqlite3
from collections.abc import Mapping

from lastbone.store.database import Database, StoreError, now
from lastbone.store.photos import Photos
from lastbone.store.records import Night
from lastbone.store.regulars import Regulars
from lastbone.store.text import clean_name
from lastbone.store.topics import DELETED, NIGHTS

# A game that gave way to another before anything was entered.
_FALSE_START = """replaced AND NOT EXISTS (SELECT 1 FROM tables JOIN players ON table_id = tables.id
    JOIN entries ON player = players.id WHERE night = nights.id)"""


class Nights:
    def __init__(self, database: Database, photos: Photos) -> None:
        self._db = database
        self._photos = photos

    def add(self, title: str, game: str, top: int, house_rules: Mapping[str, str]) -> int:
        """Starts a night."""
        with self._db.transaction():
            self._require_none_open()
            return self.add_past(Night(0, title, game, top, house_rules, now(), None, secrets.token_hex(16)))

    def add_past(self, night: Night) -> int:
        with self._db.transaction(NIGHTS):
            return self._db.change(
                """INSERT INTO nights (title, game, top, house_rules, started_at, closed_at, token)
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
                *(clean_name(night.title), night.game, night.top, json.dumps(dict(night.house_rules))),
                *(night.started_at, night.closed_at, night.token),
            )

    def same_as(self, night: Night) -> Night | None:
        """The night here that one from another device is a copy of."""
        row = self._db.row(
            """SELECT * FROM nights WHERE (game, top) = (?, ?)
            AND coalesce(token = ?, title = ? AND started_at = ?) ORDER BY token IS NULL, id DESC""",
            *(night.game, night.top, night.token, night.title, night.started_at),
        )
        return _night(row) if row else None

    def get(self, night: int) -> Night | None:
        row = self._db.row("SELECT * FROM nights WHERE id = ?", night)
        return _night(row) if row else None

    def tonight(self) -> Night | None:
        row = self._db.row("SELECT * FROM nights WHERE closed_at IS NULL")
        return _night(row) if row else None

    def newest_first(self) -> list[Night]:
        rows = self._db.rows(
            f"SELECT * FROM nights WHERE NOT ({_FALSE_START}) ORDER BY started_at DESC, id DESC"
        )
        return list(map(_night, rows))

    def drop_false_starts(self) -> None:
        """They are kept for a week, unlisted, in case a phone still holds a score for one."""
        old = f"SELECT id FROM nights WHERE {_FALSE_START} AND closed_at < date('now', '-7 days')"
        for row in self._db.rows(old):
            self.delete(row["id"])

    def close(self, night: int, *, replaced: bool = False) -> None:
        """Puts the night away. Its tables' keys stop working until it is reopened."""
        with self._db.transaction(NIGHTS):
            self._db.change(
                "UPDATE nights SET closed_at = ?, replaced = ? WHERE id = ? AND closed_at IS NULL",
                now(),
                replaced,
                night,
            )

    def reopen(self, night: int) -> None:
        with self._db.transaction(NIGHTS):
            self._require_none_open()
            self._db.change("UPDATE nights SET closed_at = NULL, replaced = 0 WHERE id = ?", night)

    def delete(self, night: int) -> None:
        """Erases the night with its scores and every photo taken for it."""
        with self._db.transaction(NIGHTS, DELETED):
            self._db.change("DELETE FROM nights WHERE id = ?", night)
            Regulars(self._db).drop_unused()
        self._photos.erase_dropped()
        self._db.wipe_log()

    def _require_none_open(self) -> None:
        if tonight := self.tonight():
            raise StoreError(f"“{tonight.title}” is still going. Close that game first.")


def _night(row: sqlite3.Row) -> Night:
    fields = "id", "title", "game", "top", "started_at", "closed_at", "token"
    return Night(**{name: row[name] for name in fields}, house_rules=json.loads(row["house_rules"]))
