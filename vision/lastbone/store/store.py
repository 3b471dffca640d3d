"""The game-night database, with its parts."""

from pathlib import Path

from lastbone.store.database import Database, StoreError
from lastbone.store.drafts import Drafts, Shot
from lastbone.store.entries import Entries
from lastbone.store.keys import Keys
from lastbone.store.nights import Nights
from lastbone.store.photos import Photos
from lastbone.store.players import Players
from lastbone.store.preferences import Preferences
from lastbone.store.records import Player, ScoreSheet
from lastbone.store.regulars import Regulars
from lastbone.store.tables import Tables

FILE_NAME = "nights.sqlite3"


def rack_slot(table: int, round_number: int) -> str:
    """Where a seated player's photographed rack is kept. A new round starts with none."""
    return f"rack:{table}:{round_number}"


class Store:
    """Safe to share between threads. It checks nobody's permission: night/ does."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / FILE_NAME)
        self.changes = self.database.changes
        self.keys = Keys(self.database)
        self.preferences = Preferences(self.database)
        self.nights = Nights(self.database)
        self.tables = Tables(self.database)
        self.players = Players(self.database)
        self.regulars = Regulars(self.database)
        self.entries = Entries(self.database)
        self.photos = Photos(self.database)
        self.drafts = Drafts(self.database, self.photos)
        self.drafts.drop_old()
        self.nights.drop_false_starts()

    def sheet(self, table: int) -> ScoreSheet:
        with self.database.snapshot():
            found = self.tables.get(table)
            night = self.nights.get(found.night) if found else None
            if found is None or night is None:
                raise StoreError("That table's night has been deleted.")
            players, entries = tuple(self.players.at(table)), self.entries.at(table)
            on_card, held = (tuple(e for e in entries if e.on_card == wanted) for wanted in (True, False))
            return ScoreSheet(night, found, players, self.tables.notes(table), on_card, held)

    def sheets(self, night: int) -> list[ScoreSheet]:
        with self.database.snapshot():
            return [self.sheet(table.id) for table in self.tables.of(night)]

    def rack(self, player: Player, round_number: int) -> list[Shot]:
        """The rack that this player last photographed in this round. Show it to that player only."""
        return (
            self.drafts.shots(player.device, rack_slot(player.table, round_number)) if player.device else []
        )

    def close(self) -> None:
        self.database.close()
