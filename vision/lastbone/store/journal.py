"""Keeps the lines of each round in play, and the camera over each table."""

import json
import sqlite3
import time
from typing import Any, Literal, NamedTuple, get_args

from lastbone.store.database import Database
from lastbone.store.lines import CAMERA, OWN, Line, Shows, Sighting, Statement, Where
from lastbone.store.photos import Photos
from lastbone.store.topics import HOME, device_topic, round_topic

KEPT_SECONDS = 2 * 24 * 3600
# For each device. A sighting outlasts its photo.
MOST_PHOTOS, MOST_LINES = 24, 600
_KINDS = {kind.__name__: kind for kind in (Sighting, *get_args(Statement))}
_IN_ROUND = "table_id IS ? AND round = ? AND coalesce(device = ?, TRUE)"


class TableCamera(NamedTuple):
    """A browser's, or one at an `address` that the host opens. `done` frames of a recording were followed."""

    kind: Literal["browser", "host"]
    address: str = ""
    done: int = 0


class Journal:
    def __init__(self, database: Database, photos: Photos) -> None:
        self._db, self._photos = database, photos

    def lines(self, where: Where, device: str) -> list[Line]:
        """The whole round's, whatever the part, in the order in which they happened."""
        query = f"SELECT * FROM lines WHERE {_IN_ROUND} ORDER BY at, rowid"
        return list(map(_line, self._db.rows(query, *_round(where, device))))

    def last(self, table: int, kind: type[Statement]) -> Line | None:
        """Of any round at this table."""
        query = "SELECT * FROM lines WHERE table_id = ? AND kind = ? ORDER BY at DESC, rowid DESC LIMIT 1"
        return next(map(_line, self._db.rows(query, table, kind.__name__)), None)

    def last_filmed(self, key: str) -> Where | None:
        """The round that the camera last wrote in, or that was last said to be new, under this key."""
        row = self._db.row(
            """SELECT table_id, round FROM lines JOIN tables ON tables.id = table_id
            WHERE (device = ? OR kind = 'NewRound') AND key = ? ORDER BY at DESC LIMIT 1""",
            *(CAMERA, key),
        )
        return Where(*row) if row else None

    def has_sightings(self) -> bool:
        return self._db.row("SELECT 1 FROM lines WHERE seen IS NOT NULL LIMIT 1") is not None

    def add(self, where: Where, line: Line) -> None:
        with self._db.transaction(_topic(where, line)):
            write_line(self._db, where, line)
            if line.device != CAMERA:
                beyond = "SELECT id FROM lines WHERE device = ? AND {} ORDER BY at DESC LIMIT -1 OFFSET ?"
                too_many, pictured = beyond.format("TRUE"), beyond.format("photo IS NOT NULL")
                self._db.change(f"DELETE FROM lines WHERE id IN ({too_many})", line.device, MOST_LINES)
                self._db.change(
                    f"UPDATE lines SET photo = NULL WHERE id IN ({pictured})", line.device, MOST_PHOTOS
                )
                self.drop_old()

    def withdraw(self, where: Where, *lines: Line) -> None:
        with self._db.transaction(*{_topic(where, line) for line in lines}):
            for line in lines:
                self._db.change("DELETE FROM lines WHERE id = ?", line.id)
            self._photos.drop_unused()

    def drop_old(self) -> None:
        """What was filmed or said of a table stays for as long as its camera does."""
        with self._db.transaction():
            self._db.change(
                """DELETE FROM lines WHERE at < ? AND NOT (part = 'table' AND photo IS NULL
                AND round != ? AND coalesce((SELECT key FROM tables WHERE tables.id = table_id), '')
                IN (SELECT key FROM cameras))""",
                *(time.time() - KEPT_SECONDS, OWN),
            )
            self._photos.drop_unused()

    def cameras(self) -> dict[str, TableCamera]:
        """By their tables' keys."""
        return {key: TableCamera(*rest) for key, *rest in self._db.rows("SELECT * FROM cameras")}

    def set_camera(self, key: str, camera: TableCamera | None) -> None:
        with self._db.transaction():
            self._db.change("DELETE FROM cameras WHERE key = ?", key)
            if camera and (not key or self._db.row(_IS_OPEN, key)):
                self._db.change("INSERT INTO cameras VALUES (?, ?, ?, ?)", key, *camera)


_IS_OPEN = "SELECT 1 FROM tables JOIN nights ON nights.id = night WHERE key = ? AND closed_at IS NULL"


def write_line(database: Database, where: Where, line: Line) -> None:
    fields = dict(vars(line.said))
    seen, kind = fields.pop("seen", None), type(line.said).__name__
    database.change(
        "INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(line.id, where.table or None, where.round, line.device, line.part, line.at),
        *(kind, json.dumps(fields), seen, line.photo),
    )


def _is_own(where: Where) -> bool:
    return (where.table, where.round) == (HOME, OWN)


def _round(where: Where, device: str) -> tuple[object, ...]:
    return where.table or None, where.round, device if _is_own(where) else None


def _topic(where: Where, line: Line) -> str:
    """Only the table is everybody's business, and a photo of a rack may show it."""
    shared = not _is_own(where) and (line.part in ("table", "rack") or isinstance(line.said, Shows))
    return round_topic(where.table) if shared else device_topic(line.device)


def _line(row: sqlite3.Row) -> Line:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    fields = {name: frozen(value) for name, value in json.loads(row["fields"]).items()}
    said = _KINDS[row["kind"]](**fields, **({} if row["seen"] is None else {"seen": row["seen"]}))
    return Line(row["device"], row["part"], row["at"], said, row["photo"], row["id"])
