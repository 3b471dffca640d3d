"""All that a phone holds, as a zip of a data folder like the laptop's."""

import io
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from lastbone.game import InputError
from lastbone.hosts.pocket.phone.app import Phone
from lastbone.night.archive import export_night, import_night
from lastbone.store.database import NewerError, StoreError
from lastbone.store.profiles import Profiles
from lastbone.store.store import FILE_NAME, PHOTO_FOLDER, Store

_NOT_OURS = (
    "That is not a whole backup from Back up everything. One night's file is imported under Past nights."
)


class Backup:
    """Hands the zip to `send` as it is written: the databases, and then each photo that is added."""

    def __init__(self, phone: Phone, send: Callable[[bytes], None]) -> None:
        self._store, self._zip = phone.store, zipfile.ZipFile(_Stream(send), "w")
        phone.store.database.wipe_log()
        for path in filter(Path.exists, (phone.data / FILE_NAME, Profiles(phone.data).path)):
            self._zip.writestr(path.name, path.read_bytes(), zipfile.ZIP_DEFLATED)

    def photos(self) -> list[str]:
        return _photos_in(self._store)

    def add(self, photo: str, jpeg: Any) -> None:
        self._zip.writestr(f"{PHOTO_FOLDER}/{photo}.jpg", jpeg.to_bytes())

    def close(self) -> None:
        self._zip.close()


class _Stream(io.RawIOBase):
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def write(self, chunk: Any) -> int:
        self._send(bytes(chunk))
        return len(chunk)


def restore(phone: Phone, file: bytes) -> None:
    """A phone with no night becomes what was backed up. Any other gains its nights and sets, losing none."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with closing(_opened(file, folder)) as theirs:
            (_add_nights if phone.store.nights.newest_first() else _take_over)(phone, theirs, folder)
        _add_sets(Profiles(phone.data), Profiles(folder))


def _opened(file: bytes, folder: Path) -> Store:
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as packed:
            packed.getinfo(FILE_NAME)
            packed.extractall(folder)
        with closing(sqlite3.connect(folder / FILE_NAME)) as scores:
            if scores.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise InputError(_NOT_OURS)
        return Store(folder)
    except NewerError as error:
        raise InputError(
            "That backup is from a newer Last Bone. Go online, and open this one again."
        ) from error
    except (zipfile.BadZipFile, zlib.error, KeyError, sqlite3.Error, StoreError) as error:
        raise InputError(_NOT_OURS) from error


def _take_over(phone: Phone, theirs: Store, folder: Path) -> None:
    for photo in _photos_in(phone.store):
        phone.album.erase(photo)
    for photo, jpeg in theirs.photos.jpegs(_photos_in(theirs)).items():
        phone.album.write(photo, jpeg)
    theirs.database.wipe_log()
    phone.store.close()
    (phone.data / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes())
    phone.reopen()


def _add_nights(phone: Phone, theirs: Store, _: Path) -> None:
    for night in reversed(theirs.nights.newest_first()):
        import_night(phone.store, export_night(theirs, night.id).encode())


def _add_sets(ours: Profiles, theirs: Profiles) -> None:
    had_none = not ours.summaries()
    for learnt in theirs.summaries():
        for _, jpeg, labels in reversed(list(theirs.photos(learnt.name))):
            ours.add_photos(learnt.name, [(jpeg, labels)])
        if learnt.active and had_none:
            ours.activate(learnt.name)


def _photos_in(store: Store) -> list[str]:
    return [row["id"] for row in store.database.rows("SELECT id FROM photos")]
