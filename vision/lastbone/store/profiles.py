"""Named sets and their confirmed photos, in a SQLite file apart from the game nights."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lastbone.store.database import Database

LONGEST_NAME = 60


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

    def summaries(self) -> list[Summary]:
        if not self.path.exists():
            return []
        with self._open() as db:
            rows = db.rows(
                "SELECT name, active, count(id), coalesce(max(id), 0) FROM profiles "
                "LEFT JOIN photos ON profile = name GROUP BY name ORDER BY name"
            )
        return [Summary(name, bool(active), photos, newest) for name, active, photos, newest in rows]

    def add_photos(self, name: str, photos: Iterable[tuple[bytes, dict[str, Any]]]) -> None:
        """Each with its labels. The same photo confirmed again replaces its earlier labels."""
        with self._open() as db, db.transaction():
            db.change("INSERT OR IGNORE INTO profiles (name) VALUES (?)", name)
            for jpeg, labels in photos:
                db.change(
                    "INSERT OR REPLACE INTO photos (profile, digest, labels, jpeg) VALUES (?, ?, ?, ?)",
                    *(name, hashlib.sha256(jpeg).hexdigest(), json.dumps(labels), jpeg),
                )

    def photos(self, name: str) -> Iterator[tuple[int, bytes, dict[str, Any]]]:
        """Each photo's number, bytes and labels, newest first."""
        with self._open() as db:
            for (number,) in db.rows("SELECT id FROM photos WHERE profile = ? ORDER BY id DESC", name):
                for jpeg, labels in db.rows("SELECT jpeg, labels FROM photos WHERE id = ?", number):
                    yield number, jpeg, json.loads(labels)

    def activate(self, name: str | None) -> None:
        with self._open() as db:
            db.change("UPDATE profiles SET active = (name IS ?)", name)

    def forget(self, name: str) -> None:
        with self._open() as db:
            db.change("DELETE FROM profiles WHERE name = ?", name)
            db.wipe_log()

    def _open(self) -> closing[Database]:
        """For one call only, since the command line may use the file while the app runs."""
        return closing(Database(self.path))
