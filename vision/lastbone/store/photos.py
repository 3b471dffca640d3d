"""Photos, each kept for as long as a sighting or a score shows it."""

import hashlib
from collections.abc import Collection
from contextlib import suppress

from lastbone.store.album import Album
from lastbone.store.database import Database, DiskError


def checksum(jpeg: bytes) -> bytes:
    return hashlib.blake2s(jpeg, digest_size=8).digest()


class Photos:
    def __init__(self, database: Database, album: Album) -> None:
        self._db = database
        self._album = album

    def add(self, photo: str, device: str, jpeg: bytes) -> None:
        """Keeps a picture that carries no metadata. One taken during a night is deleted with that night."""
        with self._db.transaction():
            self._db.change(
                """INSERT INTO photos (id, device, night, checksum)
                VALUES (?, ?, (SELECT id FROM nights WHERE closed_at IS NULL), ?)
                ON CONFLICT (id) DO UPDATE SET checksum = excluded.checksum""",
                *(photo, device, checksum(jpeg)),
            )
            self._db.afterwards(lambda: self._erase_unless_kept(photo))
            self._album.write(photo, jpeg)

    def jpeg(self, photo: str) -> bytes | None:
        return self.jpegs([photo]).get(photo)

    def jpegs(self, photos: Collection[str]) -> dict[str, bytes]:
        """Leaves out any that is unknown, missing or damaged."""
        rows = (self._db.row("SELECT id, checksum FROM photos WHERE id = ?", photo) for photo in photos)
        kept = {row["id"]: row["checksum"] for row in rows if row}
        return {
            photo: jpeg for photo, jpeg in self._album.read(kept).items() if checksum(jpeg) == kept[photo]
        }

    def taken_on(self, photo: str) -> str | None:
        """The device that sent the photo."""
        row = self._db.row("SELECT device FROM photos WHERE id = ?", photo)
        return row["device"] if row else None

    def scored_for(self, photo: str) -> set[int]:
        """The players whose scores show this photo."""
        rows = self._db.rows(
            "SELECT player FROM entry_photos JOIN entries ON id = entry WHERE photo = ?", photo
        )
        return {row["player"] for row in rows}

    def drop_unused(self) -> None:
        with self._db.transaction():
            self._db.change(
                """DELETE FROM photos WHERE NOT scored
                AND id NOT IN (SELECT photo FROM lines WHERE photo IS NOT NULL)"""
            )
            self._db.afterwards(self.erase_dropped)

    def erase_dropped(self) -> None:
        """Call it outside a transaction. What cannot be erased now stays listed for the next time."""
        with suppress(DiskError), self._db.transaction():
            for row in self._db.rows("SELECT id FROM dropped_photos"):
                if self.taken_on(row["id"]) is None:
                    self._album.erase(row["id"])
                self._db.change("DELETE FROM dropped_photos WHERE id = ?", row["id"])

    def _erase_unless_kept(self, photo: str) -> None:
        with suppress(DiskError):
            if self.taken_on(photo) is None:
                self._album.erase(photo)
