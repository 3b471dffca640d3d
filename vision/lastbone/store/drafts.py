"""Readings that someone is still looking at. Each belongs to one browser, and survives a restart.

A slot names what the reading is for: "hand", "table", or one player's hand in one round.
It holds one shot, or several when a big hand took more than one photo.
"""

import sqlite3
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from lastbone.camera.reading import Reading
from lastbone.store.database import Database, StoreError
from lastbone.store.photos import Photos
from lastbone.store.reading_json import reading_from_json, reading_to_json
from lastbone.store.topics import device_topic, slot_topic

MOST_SHOTS_IN_A_SLOT = 4
MOST_SHOTS_ON_A_DEVICE = 60
KEPT_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Shot:
    """One photo's reading, in the stored picture's pixels. Typed tiles have no photo."""

    id: int
    edits: int
    photo: str | None
    reading: Reading = field(repr=False)
    taken_at: datetime = field(default_factory=lambda: datetime.now(UTC), repr=False)


class Drafts:
    def __init__(self, database: Database, photos: Photos) -> None:
        self._db = database
        self._photos = photos

    def shots(self, device: str, slot: str) -> list[Shot]:
        rows = self._db.rows("SELECT * FROM shots WHERE device = ? AND slot = ? ORDER BY id", device, slot)
        return list(map(_shot, rows))

    def newest(self, slot: str) -> tuple[str, Shot] | None:
        """The last shot that any browser has put in a slot of this name, with that browser."""
        row = self._db.row("SELECT * FROM shots WHERE slot = ? ORDER BY id DESC LIMIT 1", slot)
        return (row["device"], _shot(row)) if row else None

    def put(
        self, device: str, slot: str, reading: Reading, photo: str | None = None, *, alongside: bool = False
    ) -> None:
        """Replaces what the slot holds, or adds to it."""
        with self._db.transaction(device_topic(device), slot_topic(slot)):
            if not alongside:
                self._db.change("DELETE FROM shots WHERE device = ? AND slot = ?", device, slot)
            elif len(self.shots(device, slot)) >= MOST_SHOTS_IN_A_SLOT:
                raise StoreError(f"One hand can take {MOST_SHOTS_IN_A_SLOT} photos at most.")
            self._db.change(
                "INSERT INTO shots (device, slot, photo, reading, taken_at) VALUES (?, ?, ?, ?, ?)",
                *(device, slot, photo, reading_to_json(reading), datetime.now(UTC).isoformat()),
            )
            self._db.change(
                """DELETE FROM shots WHERE id IN (
                SELECT id FROM shots WHERE device = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                *(device, MOST_SHOTS_ON_A_DEVICE),
            )
            self.drop_old()

    def correct(self, device: str, shot: Shot, reading: Reading) -> None:
        """Does nothing if the shot has changed since it was shown: a double tap removes one tile, not two."""
        slots = self._db.rows("SELECT slot FROM shots WHERE id = ?", shot.id)
        with self._db.transaction(device_topic(device), *(slot_topic(row["slot"]) for row in slots)):
            self._db.change(
                "UPDATE shots SET reading = ?, edits = edits + 1 WHERE id = ? AND device = ? AND edits = ?",
                *(reading_to_json(reading), shot.id, device, shot.edits),
            )

    def move(self, device: str, slot: str, to: str) -> None:
        """Replaces what `to` holds. An empty slot replaces nothing, so a double tap is safe."""
        with self._db.transaction(device_topic(device)):
            if self.shots(device, slot):
                self.clear(device, to)
                self._db.change("UPDATE shots SET slot = ? WHERE device = ? AND slot = ?", to, device, slot)

    def remove(self, device: str, shot: int) -> None:
        with self._db.transaction(device_topic(device)):
            self._db.change("DELETE FROM shots WHERE device = ? AND id = ?", device, shot)
            self._photos.drop_unused()

    def clear(self, device: str, slot: str) -> None:
        with self._db.transaction(device_topic(device), slot_topic(slot)):
            self._db.change("DELETE FROM shots WHERE device = ? AND slot = ?", device, slot)
            self._photos.drop_unused()

    def drop_old(self) -> None:
        cutoff = (datetime.now(UTC) - KEPT_FOR).isoformat(timespec="seconds")
        with self._db.transaction():
            self._db.change("DELETE FROM shots WHERE taken_at < ?", cutoff)
            self._photos.drop_unused()


def _shot(row: sqlite3.Row) -> Shot:
    reading, taken_at = reading_from_json(row["reading"]), datetime.fromisoformat(row["taken_at"])
    return Shot(row["id"], row["edits"], row["photo"], reading, taken_at)
