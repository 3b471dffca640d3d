"""Game nights: at most one is open at a time."""

import json
import sqlite3
from collections.abc import Mapping

from lastbone.store.database import Database, StoreError, now
from lastbone.store.records import Night
from lastbone.store.text import clean_name
from lastbone.store.topics import NIGHTS


class Nights:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self,
        title: str,
        game: str,
        top: int,
        house_rules: Mapping[str, str],
        started_at: str | None = None,
        closed_at: str | None = None,
    ) -> int:
        with self._db.transaction(NIGHTS):
            if closed_at is None:
                self._require_none_open()
            return self._db.change(
                """INSERT INTO nights (title, game, top, house_rules, started_at, closed_at)
                VALUES (?, ?, ?, ?, ?, ?)""",
                *(clean_name(title), game, top, json.dumps(dict(house_rules))),
                *(started_at or now(), closed_at),
            )

    def get(self, night: int) -> Night | None:
        row = self._db.row("SELECT * FROM nights WHERE id = ?", night)
        return _night(row) if row else None

    def tonight(self) -> Night | None:
        row = self._db.row("SELECT * FROM nights WHERE closed_at IS NULL")
        return _night(row) if row else None

    def newest_first(self) -> list[Night]:
        return [
            _night(row) for row in self._db.rows("SELECT * FROM nights ORDER BY started_at DESC, id DESC")
        ]

    def close(self, night: int) -> None:
        """Puts the night away. Its tables' keys stop working until it is reopened."""
        with self._db.transaction(NIGHTS):
            self._db.change(
                "UPDATE nights SET closed_at = ? WHERE id = ? AND closed_at IS NULL", now(), night
            )

    def reopen(self, night: int) -> None:
        with self._db.transaction(NIGHTS):
            self._require_none_open()
            self._db.change("UPDATE nights SET closed_at = NULL WHERE id = ?", night)

    def delete(self, night: int) -> None:
        """Erases the night with its scores and every photo taken for it."""
        with self._db.transaction(NIGHTS):
            self._db.change(
                """DELETE FROM photos WHERE id IN (
                    SELECT photo FROM entry_photos JOIN entries ON entries.id = entry
                    JOIN players ON players.id = player JOIN tables ON tables.id = table_id
                    WHERE night = ?)""",
                night,
            )
            self._db.change("DELETE FROM nights WHERE id = ?", night)
        self._db.wipe_log()

    def _require_none_open(self) -> None:
        if tonight := self.tonight():
            raise StoreError(f"“{tonight.title}” is still going. Put that night away first.")


def _night(row: sqlite3.Row) -> Night:
    return Night(**{**dict(row), "house_rules": json.loads(row["house_rules"])})
