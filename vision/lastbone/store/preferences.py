"""Small choices that a browser has made, such as its game."""

import json
from typing import Any

from lastbone.store.database import Database
from lastbone.store.topics import device_topic


class Preferences:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, device: str, name: str) -> Any:
        """The value as it was set, after a trip through JSON; None if it never was."""
        row = self._db.row("SELECT value FROM preferences WHERE device = ? AND name = ?", device, name)
        return json.loads(row["value"]) if row else None

    def set(self, device: str, name: str, value: object) -> None:
        with self._db.transaction(device_topic(device)):
            self._db.change(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", device, name, json.dumps(value)
            )
