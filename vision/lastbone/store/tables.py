"""The tables of a night, and what is noted about each round."""

import json
import sqlite3
from collections.abc import Iterable

from lastbone.game.tiles import Values
from lastbone.store.database import Database
from lastbone.store.keys import new_key
from lastbone.store.records import RoundNotes, Table, values_from
from lastbone.store.regulars import Regulars
from lastbone.store.text import clean_name
from lastbone.store.topics import NIGHTS, table_topic


class Tables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self,
        night: int,
        name: str,
        hand_size: int,
        rounds: int | None,
        target: int | None,
        key: str | None = None,
    ) -> int:
        """With the `key` of a table in an earlier game, that table's code opens whichever is being played."""
        with self._db.transaction(NIGHTS):
            return self._db.change(
                "INSERT INTO tables (night, name, key, hand_size, rounds, target) VALUES (?, ?, ?, ?, ?, ?)",
                *(night, clean_name(name), key or new_key(), hand_size, rounds, target),
            )

    def get(self, table: int) -> Table | None:
        row = self._db.row("SELECT * FROM tables WHERE id = ?", table)
        return _table(row) if row else None

    def of(self, night: int) -> list[Table]:
        return [
            _table(row) for row in self._db.rows("SELECT * FROM tables WHERE night = ? ORDER BY id", night)
        ]

    def opened_by(self, key: str) -> int | None:
        """The table of tonight that has this key."""
        row = self._db.row(
            """SELECT tables.id FROM tables JOIN nights ON nights.id = night
            WHERE key = ? AND closed_at IS NULL""",
            key,
        )
        return row["id"] if row else None

    def with_key(self, key: str) -> list[Table]:
        """The games that have been played under one code, oldest first."""
        return [_table(row) for row in self._db.rows("SELECT * FROM tables WHERE key = ? ORDER BY id", key)]

    def change(self, table: int, name: str, hand_size: int, rounds: int | None, target: int | None) -> None:
        with self._db.transaction(table_topic(table)):
            self._db.change(
                "UPDATE tables SET name = ?, hand_size = ?, rounds = ?, target = ? WHERE id = ?",
                *(clean_name(name), hand_size, rounds, target, table),
            )

    def remove(self, table: int) -> None:
        with self._db.transaction(NIGHTS, table_topic(table)):
            self._db.change("DELETE FROM tables WHERE id = ?", table)
            Regulars(self._db).drop_unused()

    def set_ended_early(self, table: int, ended: bool) -> None:
        with self._db.transaction(table_topic(table)):
            self._db.change("UPDATE tables SET ended_early = ? WHERE id = ?", ended, table)

    def record_opening(self, table: int, round_number: int, double: int | None) -> None:
        """Notes which double opened a round: 7 for the double 7."""
        with self._db.transaction(table_topic(table)):
            self._db.change(
                """INSERT INTO rounds (table_id, number, opening) VALUES (?, ?, ?)
                ON CONFLICT (table_id, number) DO UPDATE SET opening = excluded.opening""",
                *(table, round_number, double),
            )

    def record_layout(self, table: int, round_number: int, tiles: Iterable[Values]) -> None:
        """Notes the tiles on the table, so that a hand that claims one of them can be queried."""
        with self._db.transaction(table_topic(table)):
            self._db.change(
                """INSERT INTO rounds (table_id, number, layout) VALUES (?, ?, ?)
                ON CONFLICT (table_id, number) DO UPDATE SET layout = excluded.layout""",
                *(table, round_number, json.dumps(list(tiles))),
            )

    def notes(self, table: int) -> dict[int, RoundNotes]:
        return {
            row["number"]: RoundNotes(row["opening"], values_from(json.loads(row["layout"])))
            for row in self._db.rows("SELECT * FROM rounds WHERE table_id = ? ORDER BY number", table)
        }


def _table(row: sqlite3.Row) -> Table:
    return Table(**{**dict(row), "ended_early": bool(row["ended_early"])})
