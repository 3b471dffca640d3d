"""The names that have played, and which of them are one person spelt two ways."""

from collections import Counter

from lastbone.store.database import Database
from lastbone.store.topics import NIGHTS


class Regulars:
    """Merging changes no scorecard, so it can always be taken back."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def merged(self) -> dict[str, str]:
        """Each case-folded spelling that counts under another name."""
        return {row["spelling"]: row["name"] for row in self._db.rows("SELECT * FROM spellings")}

    def merge(self, spelling: str, name: str) -> None:
        with self._db.transaction(NIGHTS):
            for earlier, under in self.merged().items():
                if under.casefold() == spelling.casefold():
                    self._db.change("UPDATE spellings SET name = ? WHERE spelling = ?", name, earlier)
            self._db.change("INSERT OR REPLACE INTO spellings VALUES (?, ?)", spelling.casefold(), name)

    def part(self, spelling: str) -> None:
        with self._db.transaction(NIGHTS):
            self._db.change("DELETE FROM spellings WHERE spelling = ?", spelling.casefold())

    def roster(self) -> list[str]:
        """Everyone, as last spelt, with those who have played most first."""
        merged, games, latest = self.merged(), Counter[str](), dict[str, str]()
        for row in self._db.rows("SELECT name FROM players ORDER BY id DESC"):
            name = merged.get(row["name"].casefold(), row["name"])
            games[latest.setdefault(name.casefold(), name)] += 1
        return [name for name, _ in games.most_common()]

    def drop_unused(self) -> None:
        """A deleted night takes its names with it."""
        known = {row["name"].casefold() for row in self._db.rows("SELECT DISTINCT name FROM players")}
        for spelling, name in self.merged().items():
            if not {spelling, name.casefold()} <= known:
                self.part(spelling)
