"""Who plays at each table, and which phone holds each seat."""

import sqlite3

from lastbone.store.database import Database, StoreError
from lastbone.store.records import Player
from lastbone.store.text import clean_name
from lastbone.store.topics import WAITING, table_topic

_TONIGHT = """FROM players JOIN tables ON tables.id = table_id JOIN nights ON nights.id = night
    WHERE closed_at IS NULL"""


class Players:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, table: int, name: str, first_round: int = 1) -> int:
        with self._db.transaction(table_topic(table)):
            return self._db.change(
                "INSERT INTO players (table_id, name, first_round) VALUES (?, ?, ?)",
                *(table, self._unused_name(table, name), first_round),
            )

    def get(self, player: int) -> Player | None:
        row = self._db.row("SELECT * FROM players WHERE id = ?", player)
        return _player(row) if row else None

    def at(self, table: int) -> list[Player]:
        rows = self._db.rows("SELECT * FROM players WHERE table_id = ? ORDER BY id", table)
        return [_player(row) for row in rows]

    def seated_on(self, device: str) -> Player | None:
        """The player whose seat this browser holds tonight."""
        row = self._db.row(f"SELECT players.* {_TONIGHT} AND device = ?", device)
        return _player(row) if row else None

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
        return [_player(row) for row in self._db.rows(f"SELECT players.* {_TONIGHT} AND {mine}", device)]

    def ask_for_seat(self, player: int | None, device: str) -> None:
        """A browser asks for one seat at a time. None withdraws its request."""
        with self._db.transaction(WAITING):
            self._db.change("DELETE FROM seat_requests WHERE device = ?", device)
            self._db.change(
                "INSERT INTO seat_requests SELECT ?, id FROM players WHERE id = ?", device, player
            )

    def seat_requests(self) -> dict[str, Player]:
        """Tonight's, by the browser that is asking."""
        asking = (
            "SELECT seat_requests.device AS asker, players.* FROM seat_requests JOIN players ON id = player"
        )
        rows = self._db.rows(f"{asking} WHERE id IN (SELECT players.id {_TONIGHT})")
        return {row["asker"]: _player(row) for row in rows}

    def free_seat(self, player: int) -> None:
        self._set(player, "device = NULL")

    def rename(self, player: int, name: str) -> None:
        with self._db.transaction():
            self._set(player, "name = ?", self._unused_name(self._require(player).table, name, player))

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
            with self._db.transaction(table_topic(found.table)):
                self._db.change("DELETE FROM players WHERE id = ?", player)

    def _set(self, player: int, assignments: str, *values: object) -> None:
        with self._db.transaction(table_topic(self._require(player).table)):
            self._db.change(f"UPDATE players SET {assignments} WHERE id = ?", *values, player)

    def _require(self, player: int) -> Player:
        if found := self.get(player):
            return found
        raise StoreError("That player is no longer at the table.")

    def _unused_name(self, table: int, typed: str, renaming: int | None = None) -> str:
        """A second Ann becomes "Ann 2", so that every screen and export tells them apart."""
        taken = {player.name.casefold() for player in self.at(table) if player.id != renaming}
        name = wanted = clean_name(typed)
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{wanted[:36]} {number}"
        return name


def _player(row: sqlite3.Row) -> Player:
    return Player(
        *(row["id"], row["table_id"], row["name"], row["first_round"], row["last_round"]),
        help_on=bool(row["help_on"]),
        device=row["device"],
    )
