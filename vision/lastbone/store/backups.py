"""Noticing a damaged database before it is used, and keeping copies to go back to."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from lastbone.store.database import Database, DiskError, StoreError, migrations
from lastbone.store.profiles import Profiles
from lastbone.store.store import FILE_NAME

KEPT = 10
# Photos would make a backup slow, and would outlive the night that they are deleted with.
_LEFT_OUT = "photos", "entry_photos", "shots"


def backups(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted((folder / "backups").glob("nights-[0-9][0-9][0-9][0-9][0-9][0-9]-*.sqlite3"))


def back_up(database: Database, folder: Path) -> None:
    """Adds a copy of everything but the photos, unless the newest copy is the same."""
    earlier, partial = backups(folder), folder / "backups" / "partial"
    try:
        partial.parent.mkdir(mode=0o700, exist_ok=True)
        partial.unlink(missing_ok=True)
        _copy(database, partial)
        if not earlier or earlier[-1].read_bytes() != partial.read_bytes():
            # Numbered, since the clock of a laptop with no internet may be wrong.
            number = int(earlier[-1].name.split("-")[1]) + 1 if earlier else 1
            partial.rename(partial.with_name(f"nights-{number:06}-{datetime.now():%Y%m%d-%H%M}.sqlite3"))
        partial.unlink(missing_ok=True)
        for old in backups(folder)[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise DiskError(f"No backup could be made: {error}.") from error


def check_folder(folder: Path) -> None:
    """Refuses a folder whose scores or learnt sets cannot be trusted, and says what to do."""
    if fault := _nights_fault(folder):
        if backup := _newest_sound(folder):
            made = f"{datetime.fromtimestamp(backup.stat().st_mtime):%d %B at %H:%M}"
            advice = f"To go back to the backup of {made}, start Last Bone once with --restore."
        else:
            advice = "There is no backup. Put back a copy of your own, or start afresh with --restore."
        raise StoreError(f"{folder / FILE_NAME} {fault}. It has not been changed.\n{advice}")
    sets = Profiles(folder).path
    if sets.exists() and (fault := _fault(sets)):
        raise StoreError(f"{sets} {fault}. It holds only learnt sets. Move it away to start without them.")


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
    except OSError as error:
        raise DiskError(f"Nothing could be restored: {error}.") from error
    done = f"Restored {backup.name}, which has no photos." if backup else "Started afresh."
    return f"{done} What was there is now in {aside}."


def _copy(database: Database, path: Path) -> None:
    with database.snapshot():
        names = [name for (name,) in database.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {name: database.rows(f"SELECT * FROM {name}") for name in names if name not in _LEFT_OUT}
    scripts = migrations("nights")
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.executescript(f"PRAGMA auto_vacuum = FULL; PRAGMA fullfsync = ON; BEGIN; {';'.join(scripts)}")
        copy.execute(f"PRAGMA user_version = {len(scripts)}")
        # SQLite's own table of the ids used goes last, since filling the others writes to it.
        for name in sorted(tables, key=lambda name: name == "sqlite_sequence"):
            copy.execute(f"DELETE FROM {name}")
            for row in tables[name]:
                copy.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", tuple(row))


def _newest_sound(folder: Path) -> Path | None:
    return next((path for path in reversed(backups(folder)) if not _fault(path)), None)


def _nights_fault(folder: Path) -> str | None:
    if (folder / FILE_NAME).exists():
        return _fault(folder / FILE_NAME)
    return "is missing" if backups(folder) else None


def _fault(path: Path) -> str | None:
    if not path.stat().st_size:  # SQLite would take it for a new database
        return "has been emptied"
    try:
        with closing(sqlite3.connect(path)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise DiskError(f"Cannot open {path}: {error}. Is the disk full, or the file locked?") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        verdict = str(error)
    return None if verdict == "ok" else f"is damaged ({verdict.splitlines()[-1]})"
