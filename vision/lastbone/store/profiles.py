"""Named sets and their confirmed photos, in a SQLite file apart from the game nights."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lastbone.store.database import StoreError

VERSION = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS profiles (name TEXT PRIMARY KEY, active INTEGER NOT NULL DEFAULT 0);
CREATE TABLE IF NOT EXISTS photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
    digest TEXT NOT NULL,
    labels TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (profile, digest)
);
"""


@dataclass(frozen=True)
class Summary:
    name: str
    active: bool
    photos: int
    newest: int


class Profiles:
    """Photos are kept rather than what was learnt from them, so a profile outlives the weights."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "profiles.sqlite"

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30)) as connection:
                version = connection.execute("PRAGMA user_version").fetchone()[0]
                if version > VERSION:
                    raise StoreError(f"{self.path} was written by a newer Last Bone. Upgrade to open it.")
                if version == 0:
                    connection.executescript(
                        f"BEGIN IMMEDIATE; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;"
                    )
                connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
                with connection:
                    yield connection
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot use {self.path}: {error}.") from error

    def summaries(self) -> list[Summary]:
        if not self.path.exists():
            return []
        with self._open() as db:
            rows = db.execute(
                "SELECT name, active, count(id), coalesce(max(id), 0) FROM profiles "
                "LEFT JOIN photos ON profile = name GROUP BY name ORDER BY name"
            )
            return [Summary(name, bool(active), photos, newest) for name, active, photos, newest in rows]

    def add_photo(self, name: str, jpeg: bytes, labels: dict[str, Any]) -> None:
        """The same photo confirmed again replaces its earlier labels."""
        with self._open() as db:
            db.execute("INSERT OR IGNORE INTO profiles (name) VALUES (?)", (name,))
            db.execute(
                "INSERT OR REPLACE INTO photos (profile, digest, labels, jpeg) VALUES (?, ?, ?, ?)",
                (name, hashlib.sha256(jpeg).hexdigest(), json.dumps(labels), jpeg),
            )

    def photos(self, name: str) -> Iterator[tuple[int, bytes, dict[str, Any]]]:
        """Each photo's number, bytes and labels, newest first."""
        with self._open() as db:
            numbers = db.execute(
                "SELECT id FROM photos WHERE profile = ? ORDER BY id DESC", (name,)
            ).fetchall()
            for number in numbers:
                for jpeg, labels in db.execute(
                    "SELECT jpeg, labels FROM photos WHERE id = ?", number
                ).fetchall():
                    yield number[0], jpeg, json.loads(labels)

    def activate(self, name: str | None) -> None:
        with self._open() as db:
            db.execute("UPDATE profiles SET active = (name IS ?)", (name,))

    def forget(self, name: str) -> None:
        with self._open() as db:
            db.execute("DELETE FROM profiles WHERE name = ?", (name,))
