"""Who plays at each table, and which phone holds each seat."""

import sqlite3
from collections.abc import Collection, Iterable

from lastbone.store.database import Database, StoreError
from lastbone.store.records import Player
from lastbone.store.regulars import Regulars, numbered
from lastbone.store.text import clean_name
from lastbone.store.topics import NIGHTS, WAITING, table_topic

_SELECT = """SELECT players.*, (SELECT coalesce(counts_as, id) FROM regulars WHERE id = regular) AS person
    FROM players JOIN tables ON tables.id = table_id"""
_TONIGHT = "night = (SELECT id FROM nights WHERE closed_at IS NULL)"
_NIGHT_OF = "night = (SELECT night FROM tables WHERE id = ?)"


class Players:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._regulars = Regulars(database)

    def add(self, table: int, name: str, first_round: int = 1) -> int:
        """The regular of that name, unless they are playing already: then it is a namesake."""
        with self._db.transaction():
            others = self._in_play(table)
            name = _unused(name, others)
            regular = self._regulars.enrol(name, {player.regular for player in others})
            return self.add_regular(table, name, regular, first_round)

    def add_again(self, table: int, was: Player, first_round: int = 1) -> int:
        """The same person, at another table or in another game."""
        with self._db.transaction():
            (row,) = self._db.rows("SELECT regular FROM players WHERE id = ?", was.id)
            return self.add_regular(table, was.name, row["regular"], first_round)

    def add_regular(self, table: int, name: str, regular: int, first_round: int = 1) -> int:
        with self._db.transaction(table_topic(table)):
            return self._db.change(
                "INSERT INTO players (table_id, name, regular, first_round) VALUES (?, ?, ?, ?)",
                *(table, _unused(name, self.at(table)), regular, first_round),
            )

    def get(self, player: int) -> Player | None:
        return next(iter(self._where("players.id = ?", player)), None)

    def at(self, table: int) -> list[Player]:
        return self._where("table_id = ?", table)

    def of_night(self, night: int) -> list[Player]:
        return self._where("night = ?", night)

    def other_tables(self, table: int) -> list[int]:
        """Those of the same night at which someone from this table has also sat."""
        rows = self._db.rows(
            f"""WITH everyone AS ({_SELECT} WHERE {_NIGHT_OF}) SELECT DISTINCT table_id FROM everyone
            WHERE table_id != ? AND person IN (SELECT person FROM everyone WHERE table_id = ?) ORDER BY 1""",
            *(table, table, table),
        )
        return [row["table_id"] for row in rows]

    def of_regular(self, person: int) -> list[Player]:
        """Every seat that they have had, oldest first."""
        return self._where("regular IN (SELECT id FROM regulars WHERE ? IN (id, counts_as))", person)

    def seated_on(self, device: str) -> Player | None:
        """The player whose seat this browser holds tonight."""
        return next(iter(self._where(f"{_TONIGHT} AND device = ?", device)), None)

    def take_seat(self, player: int, device: str) -> None:
        """Gives a free seat to a browser, which gives up any other."""
        with self._db.transaction():
            wanted = self._require(player)
            if wanted.device not in (None, device):
                raise StoreError(f"Another phone is already {wanted.name}. Ask the host to free that seat.")
            if held := self._db.row("SELECT id FROM players WHERE device = ?", device):
                self.free_seat(held["id"])
            self._set(player, "device = ?", device)
            self._db.change("INSERT OR IGNORE INTO seat_holders VALUES (?, ?)", player, device)
            if device in self.seat_requests():
                self.ask_for_seat(None, device)

    def has_held(self, player: int, device: str) -> bool:
        return bool(
            self._db.row("SELECT 1 FROM seat_holders WHERE player = ? AND device = ?", player, device)
        )

    def scored_as(self, device: str) -> list[Player]:
        """Tonight's players whose own scores came from this browser."""
        mine = "players.id IN (SELECT player FROM entries WHERE entries.device = ? AND NOT by_host)"
        return self._where(f"{_TONIGHT} AND {mine}", device)

    def ask_for_seat(self, player: int | None, device: str) -> None:
        """A browser asks for one seat at a time. None withdraws its request."""
        with self._db.transaction(WAITING):
            self._db.change("DELETE FROM seat_requests WHERE device = ?", device)
            self._db.change(
                "INSERT INTO seat_requests SELECT ?, id FROM players WHERE id = ?", device, player
            )

    def seat_requests(self) -> dict[str, Player]:
        """Tonight's, by the browser that is asking."""
        asking = self._db.rows("SELECT * FROM seat_requests")
        found = {
            row["device"]: self._where(f"{_TONIGHT} AND players.id = ?", row["player"]) for row in asking
        }
        return {device: player for device, players in found.items() for player in players}

    def free_seat(self, player: int) -> None:
        self._set(player, "device = NULL")

    def rename(self, player: int, name: str) -> None:
        """Tonight's seats of this person become those of the regular of that name."""
        with self._db.transaction():
            found = self._require(player)
            seats = [p for p in self._where(_NIGHT_OF, found.table) if p.regular == found.regular]
            others = [other for other in self._in_play(found.table) if other not in seats]
            name = _unused(name, others)
            for seat in seats:
                self.set_name(seat.id, name)
            regular = self._regulars.enrol(name, {other.regular for other in others})
            self.set_regular([seat.id for seat in seats], regular)
            self._regulars.drop_unused()

    def set_name(self, player: int, name: str) -> None:
        """On this scorecard alone."""
        with self._db.transaction():
            others = [other for other in self.at(self._require(player).table) if other.id != player]
            self._set(player, "name = ?", _unused(name, others))

    def set_regular(self, players: Iterable[int], regular: int) -> None:
        with self._db.transaction(NIGHTS):
            for player in players:
                self._set(player, "regular = ?", regular)

    def set_took_over(self, player: int, whose: int | None) -> None:
        self._set(player, "took_over = ?", whose)

    def set_help(self, player: int, on: bool) -> None:
        self._set(player, "help_on = ?", on)

    def set_rounds(self, player: int, first: int, last: int | None) -> None:
        self._set(player, "first_round = ?, last_round = ?", first, last)

    def remove(self, player: int) -> None:
        """Takes out a name that was added by mistake."""
        with self._db.transaction():
            found = self._require(player)
            if self._db.row("SELECT 1 FROM entries WHERE player = ?", player):
                raise StoreError(f"{found.name} has scores. Mark them as having left instead.")
            if self._db.row("SELECT 1 FROM players WHERE took_over = ?", player):
                raise StoreError(f"Someone has taken over from {found.name}, who stays on the card.")
            with self._db.transaction(table_topic(found.table)):
                self._db.change("DELETE FROM players WHERE id = ?", player)
                self._regulars.drop_unused()

    def _set(self, player: int, assignments: str, *values: object) -> None:
        with self._db.transaction(table_topic(self._require(player).table)):
            self._db.change(f"UPDATE players SET {assignments} WHERE id = ?", *values, player)

    def _require(self, player: int) -> Player:
        if found := self.get(player):
            return found
        raise StoreError("That player is no longer at the table.")

    def _where(self, condition: str, *values: object) -> list[Player]:
        return list(map(_player, self._db.rows(f"{_SELECT} WHERE {condition} ORDER BY players.id", *values)))

    def _in_play(self, table: int) -> list[Player]:
        """Everyone on this table's card, and whoever is still at the night's other tables."""
        return self._where(f"{_NIGHT_OF} AND (table_id = ? OR last_round IS NULL)", table, table)


def _unused(typed: str, others: Collection[Player]) -> str:
    """A second Ann becomes "Ann 2", so that every screen and export tells them apart."""
    taken = {player.name.casefold() for player in others}
    return next(name for name in numbered(clean_name(typed)) if name.casefold() not in taken)


def _player(row: sqlite3.Row) -> Player:
    return Player(
        *(row["id"], row["table_id"], row["name"], row["first_round"], row["last_round"]),
        help_on=bool(row["help_on"]),
        device=row["device"],
        regular=row["person"],
        took_over=row["took_over"],
    )
