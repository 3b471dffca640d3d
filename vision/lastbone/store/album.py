"""Where the photos' bytes live: outside the database, so that one damaged photo harms nothing else."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from lastbone.store.database import DiskError


class Album(Protocol):
    """A host may bring its own. The store never lists it, and reads a photo only when that one is wanted."""

    def write(self, photo: str, jpeg: bytes) -> None:
        """Called before the photo's row is kept. Raises `DiskError`."""

    def read(self, photos: Collection[str]) -> dict[str, bytes]:
        """Leaves out any that it lacks."""

    def erase(self, photo: str) -> None:
        """Called once the photo's row has gone, and perhaps again. Raises `DiskError`."""


class FolderAlbum:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, photo: str, jpeg: bytes) -> None:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with self.path(photo).open("wb") as file:
                file.write(jpeg)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise DiskError(f"That photo could not be saved: {error.strerror}.") from error

    def read(self, photos: Collection[str]) -> dict[str, bytes]:
        found = {}
        for photo in photos:
            with suppress(OSError):
                found[photo] = self.path(photo).read_bytes()
        return found

    def erase(self, photo: str) -> None:
        try:
            self.path(photo).unlink(missing_ok=True)
        except OSError as error:
            raise DiskError(f"A photo could not be erased: {error.strerror}.") from error

    def path(self, photo: str) -> Path:
        return self.folder / f"{photo}.jpg"
