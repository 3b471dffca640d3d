"""The people who have played. Each has a name of their own, and may count as another spelling of it."""

from collections.abc import Collection, Iterator
from itertools import count

from lastbone.store.database import Database
from lastbone.store.topics import NIGHTS

_PERSON = "coalesce(counts_as, regulars.id)"


def numbered(name: str) -> Iterator[str]:
    """Ann, Ann 2, Ann 3 and so on."""
    yield name
    yield from (f"{name[:36]} {number}" for number in count(2))


class Regulars:
    """Merging changes no score, so it can always be taken back."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def find(self, name: str) -> int | None:
        """The person who goes by that name, whatever its capitals."""
        row = self._db.row(f"SELECT {_PERSON} FROM regulars WHERE folded = ?", name.casefold())
        return row[0] if row else None

    def person(self, regular: int) -> int:
        """Whom a regular counts as."""
        return int(self._db.rows(f"SELECT {_PERSON} FROM regulars WHERE id = ?", regular)[0][0])

    def enrol(self, name: str, besides: Collection[int] = ()) -> int:
        """The regular of that name, who may be new. With `besides` playing already, it is a namesake."""
        name = next(each for each in numbered(name) if self.find(each) not in besides)
        self._db.change(
            """INSERT INTO regulars (name, folded) VALUES (?, ?)
            ON CONFLICT (folded) DO UPDATE SET name = excluded.name""",
            *(name, name.casefold()),
        )
        return int(self._db.rows("SELECT id FROM regulars WHERE folded = ?", name.casefold())[0]["id"])

    def names(self) -> dict[int, str]:
        """Everyone, as last spelt, with those who have played most first."""
        rows = self._db.rows(
            """SELECT person.id, person.name FROM players JOIN regulars ON regulars.id = regular
            JOIN regulars AS person ON person.id = coalesce(regulars.counts_as, regulars.id)
            GROUP BY person.id ORDER BY count(*) DESC, max(players.id) DESC"""
        )
        return {row["id"]: row["name"] for row in rows}

    def roster(self) -> list[str]:
        return list(self.names().values())

    def of_players(self) -> dict[int, int]:
        """The person behind each player of each night."""
        rows = self._db.rows(
            f"SELECT players.id, {_PERSON} FROM players JOIN regulars ON regulars.id = regular"
        )
        return {row[0]: row[1] for row in rows}

    def merged(self) -> dict[str, str]:
        """Each case-folded spelling that counts under another name."""
        rows = self._db.rows(
            """SELECT spelt.folded, person.name FROM regulars AS spelt
            JOIN regulars AS person ON person.id = spelt.counts_as"""
        )
        return {row["folded"]: row["name"] for row in rows}

    def merge(self, person: int, into: int) -> None:
        with self._db.transaction(NIGHTS):
            self._db.change(f"UPDATE regulars SET counts_as = ? WHERE {_PERSON} = ?", into, person)

    def part(self, spelling: str) -> None:
        with self._db.transaction(NIGHTS):
            self._db.change("UPDATE regulars SET counts_as = NULL WHERE folded = ?", spelling.casefold())

    def drop_unused(self) -> None:
        """A deleted night takes its names with it."""
        self._db.change(
            "DELETE FROM regulars WHERE NOT EXISTS (SELECT 1 FROM players WHERE regular = regulars.id)"
        )
