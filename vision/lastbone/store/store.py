"""The game-night database, with its parts."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lastbone.store.album import Album, FolderAlbum
from lastbone.store.database import DiskError, StoreError
from lastbone.store.entries import Entries
from lastbone.store.journal import Journal
from lastbone.store.keys import Keys
from lastbone.store.nights import Nights
from lastbone.store.photos import Photos
from lastbone.store.players import Players
from lastbone.store.preferences import Preferences
from lastbone.store.records import ScoreSheet
from lastbone.store.regulars import Regulars
from lastbone.store.tables import Tables
from lastbone.store.tallies import Tallies
from lastbone.store.upgrade import open_scores

FILE_NAME = "nights.sqlite3"
PHOTO_FOLDER = "photos"


class Store:
    """Safe to share between threads. It checks nobody's permission: night/ does.

    `lost_photos` is how many were found damaged while an earlier release's file was brought up to date.
    """

    def __init__(self, folder: Path, album: Album | None = None) -> None:
        album = album or FolderAlbum(folder / PHOTO_FOLDER)
        self.database, album, self.lost_photos = open_scores(folder / FILE_NAME, album)
        self.changes = self.database.changes
        self.keys = Keys(self.database)
        self.preferences = Preferences(self.database)
        self.photos = Photos(self.database, album)
        self.nights = Nights(self.database, self.photos)
        self.tables = Tables(self.database)
        self.players = Players(self.database)
        self.regulars = Regulars(self.database)
        self.entries = Entries(self.database)
        self.tallies = Tallies(self.database)
        self.journal = Journal(self.database, self.photos)
        with suppress(DiskError):  # on a full disk, the scores are still shown
            self._tidy()

    def _tidy(self) -> None:
        self.journal.drop_old()
        self.nights.drop_false_starts()

    def sheet(self, table: int) -> ScoreSheet:
        with self.database.snapshot():
            others = self.players.other_tables(table)
            return replace(self._sheet(table), others=tuple(map(self._sheet, others)))

    def _sheet(self, table: int) -> ScoreSheet:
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

    def close(self) -> None:
        self.database.close()
