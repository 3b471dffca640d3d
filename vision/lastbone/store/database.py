"""One SQLite file: opening it, bringing its schema up to date, and transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from lastbone.store.changes import Changes


class StoreError(Exception):
    """Something could not be opened or kept. The message is for the user."""


class DiskError(StoreError):
    """The fault is the disk's or the file's, not the request's, so the same request may work later."""


class NewerError(StoreError):
    """The file is from a later release."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@cache
def migrations(name: str) -> list[str]:
    scripts = sorted((Path(__file__).parent / "schema" / name).glob("*.sql"), key=lambda path: int(path.stem))
    return [path.read_text("utf-8") for path in scripts]


def connect(path: Path) -> sqlite3.Connection:
    """Opens a file even on a full disk. Nothing else can then open it until this connection is closed."""
    for locking in ("NORMAL", "EXCLUSIVE"):
        connection = sqlite3.connect(path, 30, check_same_thread=False, isolation_level=None)
        connection.row_factory = sqlite3.Row
        try:
            # Sharing a write-ahead log takes a file of 32 KB. Holding it alone takes none.
            connection.execute(f"PRAGMA locking_mode = {locking}")
            version_of(connection)
            # Without fullfsync, macOS reports a write as done while it is still in the drive's cache.
            connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            break
        except sqlite3.Error as error:
            connection.close()
            if locking == "EXCLUSIVE" or not error.sqlite_errorname.startswith(
                ("SQLITE_IOERR", "SQLITE_FULL")
            ):
                raise
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


class Database:
    """A connection that threads take turns on. A write is on the disk before it returns.

    The file's version is the number of scripts in schema/NAME that it has been through.
    With a `refusal`, nothing can be changed, and that says why.
    """

    def __init__(self, path: Path, copy: sqlite3.Connection | None = None) -> None:
        """With a `copy` of the file, that is used in its place."""
        self.changes = Changes()
        self.refusal: str | None = None
        self._path = path
        self._lock = threading.RLock()
        self._topics: list[str] = []
        self._afterwards: list[Callable[[], None]] = []
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._connection = copy or connect(path)
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open {path}: {error}. Choose another folder with --data.") from error

    def _prepare(self) -> None:
        connection = self._connection
        connection.row_factory = sqlite3.Row
        version, scripts = version_of(connection), migrations(self._path.stem)
        if version > len(scripts):
            raise NewerError(f"{self._path} was written by a newer Last Bone. Upgrade to open it.")
        if not version:
            connection.execute("PRAGMA auto_vacuum = FULL")
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        connection.create_function("casefold", 1, str.casefold)
        for step, script in enumerate(scripts[version:], version + 1):
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {step}; COMMIT;")
        # Only now, or a script that rebuilds a table would delete every row that refers to it.
        connection.execute("PRAGMA foreign_keys = ON")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        try:
            with self._lock:
                return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise DiskError(f"Cannot read {self._path.name}: {error}.") from error

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def change(self, statement: str, *values: object) -> int:
        """Runs one statement, as part of the transaction in progress if any. Gives the last new row's id."""
        with self.transaction():
            return self._connection.execute(statement, values).lastrowid or 0

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Keeps writers out while several queries are made."""
        with self._lock:
            yield

    @contextmanager
    def transaction(self, *topics: str) -> Iterator[None]:
        """All or nothing; one inside another joins it. Announces the topics once it is kept."""
        with self._lock:
            if self._connection.in_transaction:
                self._topics += topics
                yield
                return
            if self.refusal:
                raise DiskError(self.refusal)
            self._topics = list(topics)
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self._connection.commit()
            except sqlite3.IntegrityError:
                raise
            except sqlite3.DatabaseError as error:
                raise DiskError(f"That could not be saved: {error}.") from error
            finally:
                self._connection.rollback()
                kept, due, self._afterwards = self._topics, self._afterwards, []
                for action in dict.fromkeys(due):
                    action()
            self.changes.announce(*kept)

    def afterwards(self, action: Callable[[], None]) -> None:
        """Calls it when the transaction in progress has ended, whether or not that was kept."""
        self._afterwards.append(action)

    def save_over(self, file: sqlite3.Connection) -> None:
        """Replaces all that another database holds, in one transaction."""
        try:
            self._connection.backup(file)
        except sqlite3.OperationalError as error:
            raise DiskError(f"That could not be saved: {error}.") from error

    def wipe_log(self) -> None:
        """Empties the write-ahead log, which would otherwise still hold what was deleted."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
