"""Game nights: at most one is open at a time."""

import json
import sqlite3
from collections.abc import Mapping

from lastbone.store.database import Database, StoreError, now
from lastbone.store.records import Night
from lastbone.store.regulars import Regulars
from lastbone.store.text import clean_name
from lastbone.store.topics import NIGHTS

# A game that gave way to another before anything was entered.
_FALSE_START = """replaced AND NOT EXISTS (SELECT 1 FROM tables JOIN players ON table_id = tables.id
    JOIN entries ON player = players.id WHERE night = nights.id)"""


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
        rows = self._db.rows(
            f"SELECT * FROM nights WHERE NOT ({_FALSE_START}) ORDER BY started_at DESC, id DESC"
        )
        return list(map(_night, rows))

    def drop_false_starts(self) -> None:
        """They are kept for a week, unlisted, in case a phone still holds a score for one."""
        self._db.change(f"DELETE FROM nights WHERE {_FALSE_START} AND closed_at < date('now', '-7 days')")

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
        with self._db.transaction(NIGHTS):
            self._db.change(
                """DELETE FROM photos WHERE id IN (
                    SELECT photo FROM entry_photos JOIN entries ON entries.id = entry
                    JOIN players ON players.id = player JOIN tables ON tables.id = table_id
                    WHERE night = ?)""",
                night,
            )
            self._db.change("DELETE FROM nights WHERE id = ?", night)
            Regulars(self._db).drop_unused()
        self._db.wipe_log()

    def _require_none_open(self) -> None:
        if tonight := self.tonight():
            raise StoreError(f"“{tonight.title}” is still going. Put that night away first.")


def _night(row: sqlite3.Row) -> Night:
    rules = json.loads(row["house_rules"])
    return Night(row["id"], row["title"], row["game"], row["top"], rules, row["started_at"], row["closed_at"])
