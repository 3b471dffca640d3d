"""Noticing a damaged database before it is used, and keeping copies to go back to."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from lastbone.store.album import FolderAlbum
from lastbone.store.copies import Photo, copy_of, photos_in
from lastbone.store.database import Database, DiskError, StoreError, connect
from lastbone.store.profiles import Profiles
from lastbone.store.store import FILE_NAME, PHOTO_FOLDER
from lastbone.store.upgrade import holds_photos

KEPT = 10


def backups(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted((folder / "backups").glob("nights-[0-9][0-9][0-9][0-9][0-9][0-9]-*.sqlite3"))


def back_up(database: Database, folder: Path) -> None:
    """Adds a copy, unless the newest is the same. Copies that hold a night which was deleted are erased."""
    earlier, partial = backups(folder), folder / "backups" / "partial"
    try:
        partial.parent.mkdir(mode=0o700, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        database.rows("VACUUM INTO ?", str(partial))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if not earlier or earlier[-1].read_bytes() != partial.read_bytes():
            # Numbered, since the clock of a laptop with no internet may be wrong.
            number = int(earlier[-1].name.split("-")[1]) + 1 if earlier else 1
            partial.rename(partial.with_name(f"nights-{number:06}-{datetime.now():%Y%m%d-%H%M}.sqlite3"))
        *older, newest = backups(folder)
        for number, old in enumerate(reversed(older), 2):
            if number > KEPT or _holds_a_deleted_night(old, newest):
                old.unlink()
    except (OSError, DiskError) as error:
        raise DiskError(f"No backup could be made: {error.__cause__ or error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink(missing_ok=True)


def check_folder(folder: Path) -> int:
    """Refuses a folder whose scores or learnt sets cannot be trusted, and says what to do.

    A learnt set's damaged photos are taken out. Gives how many those were.
    """
    if fault := _nights_fault(folder):
        if backup := _newest_sound(folder):
            made = f"{datetime.fromtimestamp(backup.stat().st_mtime):%d %B at %H:%M}"
            advice = f"To go back to the backup of {made}, start Last Bone once with --restore."
        else:
            advice = "There is no backup. Put back a copy of your own, or start afresh with --restore."
        raise StoreError(f"{folder / FILE_NAME} {fault}. It has not been changed.\n{advice}")
    sets = Profiles(folder).path
    if not sets.exists() or not (fault := _fault(sets)):
        return 0
    try:
        return _mend_sets(sets)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise StoreError(
            f"{sets} {fault}. It holds only learnt sets. Move it away to start without them."
        ) from error


def restore(folder: Path) -> str:
    """Puts the newest sound backup in place of a damaged database, which is kept. Says what was done."""
    if not _nights_fault(folder):
        return "The scores are sound, so nothing was restored."
    backup = _newest_sound(folder)
    try:
        aside = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now():%Y%m%d}-", dir=folder))
        for path in [*folder.glob(f"{FILE_NAME}*"), *(() if backup else backups(folder))]:
            path.rename(aside / path.name)
        if backup:
            shutil.copy(backup, folder / FILE_NAME)
            _rescue_photos(aside / FILE_NAME, folder / FILE_NAME)
        _set_later_photos_aside(folder, aside)
    except (OSError, sqlite3.Error) as error:
        raise DiskError(f"Nothing could be restored: {error}.") from error
    done = f"Restored {backup.name}." if backup else "Started afresh."
    return f"{done} What was there is now in {aside}."


def _rescue_photos(damaged: Path, restored: Path) -> None:
    """Up to version 3, the photos were in the database and in none of its backups."""
    if not damaged.exists():
        return
    with (
        closing(connect(restored)) as new,
        suppress(sqlite3.DatabaseError),
        closing(_as_it_is(damaged)) as old,
    ):
        if holds_photos(new) and holds_photos(old):
            for _, row in photos_in(old):
                if row:
                    new.execute("INSERT OR IGNORE INTO photos VALUES (:id, :device, :night, :jpeg)", row)
            new.execute("UPDATE photos SET night = NULL WHERE night NOT IN (SELECT id FROM nights)")
            new.executemany(
                """INSERT OR IGNORE INTO entry_photos SELECT entries.id, photos.id FROM entries, photos
                WHERE entries.id = ? AND photos.id = ?""",
                old.execute("SELECT entry, photo FROM entry_photos"),
            )


def _as_it_is(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    connection.row_factory = sqlite3.Row
    return connection


def _set_later_photos_aside(folder: Path, aside: Path) -> None:
    """The restored scores know nothing of them, so deleting their night would leave them behind."""
    album, known = FolderAlbum(folder / PHOTO_FOLDER), set()
    if (folder / FILE_NAME).exists():
        with closing(connect(folder / FILE_NAME)) as restored:
            known = {album.path(photo) for (photo,) in restored.execute("SELECT id FROM photos")}
    for path in set(album.folder.glob("*.jpg")) - known:
        (aside / PHOTO_FOLDER).mkdir(exist_ok=True)
        path.rename(aside / PHOTO_FOLDER / path.name)


def _mend_sets(path: Path) -> int:
    lost = []

    def readable(photo: int, row: Photo | None) -> Photo | None:
        if row is None:
            lost.append(photo)
        return row

    with closing(connect(path)) as file, closing(copy_of(file, readable)) as copy:
        copy.backup(file)
    return len(lost)


def _holds_a_deleted_night(old: Path, newest: Path) -> bool:
    """A night that is newer than the newest copy has not been deleted: the scores were put back."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(old)) as connection:
        connection.execute("ATTACH ? AS newest", [str(newest)])
        deleted = """SELECT 1 FROM main.nights WHERE id NOT IN (SELECT id FROM newest.nights)
            AND id <= (SELECT seq FROM newest.sqlite_sequence WHERE name = 'nights')"""
        return bool(connection.execute(deleted).fetchone())
    return False


def _newest_sound(folder: Path) -> Path | None:
    return next((path for path in reversed(backups(folder)) if not _fault(path)), None)


def _nights_fault(folder: Path) -> str | None:
    if (folder / FILE_NAME).exists():
        return _fault(folder / FILE_NAME)
    return "is missing" if backups(folder) else None


def _parts(path: Path, connection: sqlite3.Connection) -> list[str]:
    """What to check. Photos that are still among the scores are judged one by one as they are moved out."""
    if path.name != FILE_NAME or not holds_photos(connection):
        return ["1"]
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'photos'")
    return [name for (name,) in tables]


def _fault(path: Path) -> str | None:
    if not path.stat().st_size:  # SQLite would take it for a new database
        return "has been emptied"
    try:
        with closing(connect(path)) as connection:
            connection.execute("PRAGMA cache_size = -65536")  # so that no page is read twice
            checks = [
                connection.execute(f"PRAGMA integrity_check({part})") for part in _parts(path, connection)
            ]
            verdict = next((said for check in checks for (said,) in check.fetchall() if said != "ok"), "ok")
    except sqlite3.OperationalError as error:
        raise DiskError(f"Cannot open {path}: {error}. Is the file locked?") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        verdict = str(error)
    return None if verdict == "ok" else f"is damaged ({verdict.splitlines()[-1]})"
