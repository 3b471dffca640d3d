"""The laptop's hold on its data folder: one server at a time, checked at start, and backed up as it runs."""

import logging
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from lastbone.store.backups import back_up, check_folder, restore
from lastbone.store.database import StoreError
from lastbone.store.store import Store
from lastbone.store.topics import DELETED

BACKUP_SECONDS = 300
_log = logging.getLogger(__name__)


class DataFolder:
    """`news` is what the user should be told of how it opened."""

    def __init__(self, path: Path, *, restoring: bool = False) -> None:
        self._path, self._closing, self._due = path, False, threading.Event()
        # The system lets go of it if the server is killed.
        self._lock = FileLock(path / "server.lock", blocking=False, thread_local=False)
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout as error:
            raise StoreError(
                f"Another Last Bone is already using {path}. Use that one, or stop it first."
            ) from error
        except OSError as error:
            raise StoreError(f"Cannot open {path}: {error}. Choose another folder with --data.") from error
        try:
            self.news = [restore(path)] if restoring else []
            lost = check_folder(path)
            self.store = Store(path)
        except StoreError:
            self._lock.release()
            raise
        if lost := lost + self.store.lost_photos:
            photos = "1 photo was damaged, and is" if lost == 1 else f"{lost} photos were damaged, and are"
            self.news.append(f"{photos} lost. Every score and every other photo is safe.")
        self.news += filter(None, [self.store.database.refusal])
        self._deletions = self.store.changes.stamp(DELETED)
        self._back_up()
        self._backing_up = threading.Thread(target=self._keep_backing_up, daemon=True)
        self._backing_up.start()

    def close(self) -> None:
        self._closing = True
        self._due.set()
        self._backing_up.join()
        self._back_up()
        self.store.close()
        self._lock.release()

    def _keep_backing_up(self) -> None:
        with self.store.changes.listening(self._notice_deletion):
            self._notice_deletion()
            while not self._closing:
                self._due.wait(BACKUP_SECONDS)
                self._due.clear()
                if not self._closing:
                    self._back_up()

    def _notice_deletion(self) -> None:
        """A night that is deleted leaves the backups at once."""
        before, self._deletions = self._deletions, self.store.changes.stamp(DELETED)
        if before != self._deletions:
            self._due.set()

    def _back_up(self) -> None:
        if self.store.database.refusal:
            return
        try:
            back_up(self.store.database, self._path)
        except StoreError as error:
            _log.warning("%s", error)
