"""Opens the scores, bringing an earlier release's file up to date. Nothing else knows the earlier forms.

The work is done on a copy in memory, which replaces the file in one transaction or not at all.
"""

import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from lastbone.store.album import Album
from lastbone.store.copies import Photo, copy_of, photos_in
from lastbone.store.database import Database, DiskError, StoreError, connect, migrations, version_of
from lastbone.store.earlier_rounds import move_into_journal
from lastbone.store.entries import Entries
from lastbone.store.photos import checksum
from lastbone.store.players import Players
from lastbone.store.regulars import Regulars
from lastbone.store.same_people import same_people

NO_ROOM = (
    "The disk is too full to bring the scores up to date, so they can be shown and exported but not changed. "
    "Free some space, and start Last Bone again."
)


class Opened(NamedTuple):
    database: Database
    album: Album
    lost_photos: int = 0


def open_scores(path: Path, album: Album) -> Opened:
    try:
        if path.exists():
            with closing(connect(path)) as old:
                if 0 < version_of(old) < len(migrations("nights")):
                    return _upgraded(path, old, album)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot open {path}: {error}.") from error
    return Opened(Database(path), album)


def holds_photos(database: sqlite3.Connection) -> bool:
    """Up to version 3, the photos' bytes were in the database."""
    return any(column["name"] == "jpeg" for column in database.execute("PRAGMA table_info(photos)"))


def _upgraded(path: Path, old: sqlite3.Connection, album: Album) -> Opened:
    inside, lost = holds_photos(old), list[str]()

    def emptied(photo: str, row: Photo | None) -> Photo:
        if row is None:
            lost.append(photo)
            return {"id": photo, "device": "", "night": None, "jpeg": b""}
        return row | {"jpeg": checksum(row["jpeg"])} if inside else row

    copy, moved = Database(path, copy_of(old, emptied)), list[str]()
    _recognise_regulars(copy)
    move_into_journal(copy)
    try:
        for photo, row in photos_in(old) if inside else ():
            if row:
                moved.append(photo)
                album.write(photo, row["jpeg"])
        copy.save_over(old)
    except DiskError:
        for photo in moved:
            with suppress(DiskError):
                album.erase(photo)
        copy.refusal = NO_ROOM
        return Opened(copy, _PhotosInside(path) if inside else album, len(lost))
    copy.close()
    old.close()
    (database := Database(path)).wipe_log()
    return Opened(database, album, len(lost))


def _recognise_regulars(database: Database) -> None:
    """Up to version 3, a player was a name and no more."""
    players, regulars, entries = Players(database), Regulars(database), Entries(database)
    unknown = """SELECT night, table_id FROM tables JOIN players ON table_id = tables.id
        WHERE regular IS NULL GROUP BY table_id"""
    nights: dict[int, list[int]] = {}
    for night, table in database.rows(unknown):
        nights.setdefault(night, []).append(table)
    with database.transaction():
        for tables in nights.values():
            everyone = [player for table in tables for player in players.at(table)]
            played = [entry for table in tables for entry in entries.at(table)]
            present: set[int] = set()
            for seats in same_people(everyone, played):
                regular = regulars.enrol(seats[0].name, present)
                players.set_regular([seat.id for seat in seats], regular)
                present.add(regulars.person(regular))


class _PhotosInside:
    """The album of a file that could not be brought up to date."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, photos: Collection[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        with closing(connect(self._path)) as old:
            for photo in photos:
                with suppress(sqlite3.DatabaseError):
                    found.update(old.execute("SELECT id, jpeg FROM photos WHERE id = ?", [photo]).fetchall())
        return found

    def write(self, photo: str, jpeg: bytes) -> None:
        raise DiskError(NO_ROOM)

    def erase(self, photo: str) -> None:
        raise DiskError(NO_ROOM)
