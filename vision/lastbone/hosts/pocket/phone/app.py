"""The phone's side of the seam in screens/seam.py."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lastbone.camera.reading import Reading
from lastbone.hosts.pocket.phone.album import BrowserAlbum
from lastbone.screens.live.station import Station, restore_stations
from lastbone.screens.seam import ReadPhoto
from lastbone.store.store import Store

if TYPE_CHECKING:
    from lastbone.camera.photo import Photo
    from lastbone.camera.pipeline import Camera

_CAMERA = "lastbone.hosts.pocket.phone.camera"


def _camera() -> "Camera":
    camera: Camera = import_module(_CAMERA).CAMERA
    return camera


class Phone:
    """The camera is imported where it is used, so that the first screen does not wait for NumPy."""

    lan = False

    def __init__(self, data: Path, thumbnails: str) -> None:
        self.data, self._thumbnails = data, thumbnails
        self.stations: dict[str, Station] = {}
        self.viewfinders: dict[str, list[ReadPhoto]] = {}
        self.chores: list[Callable[[], object]] = []
        self.album = BrowserAlbum()
        self.reopen()

    def reopen(self) -> None:
        """After the store was closed and its files were replaced."""
        self.store = Store(self.data, self.album)
        restore_stations(self)

    def open_photo(self, file: bytes) -> "Photo":
        from lastbone.hosts import reader

        return reader.decoded(_camera(), file)

    def read_photo(self, file: bytes, side: int) -> ReadPhoto:
        from lastbone.hosts import reader

        return reader.read(_camera(), self.data, file, side)

    @property
    def camera(self) -> "Camera":
        return _camera()

    def learn_later(self, jpeg: bytes, reading: Reading) -> None:
        def learn() -> None:
            import_module("lastbone.api.profiles").learn_from(_camera(), self.data, jpeg, reading)

        self.chores.append(learn)

    def warm_up(self) -> None:
        """Loads the camera in short steps, between which a tap can be answered."""

        def fit_learnt_set() -> None:
            import_module("lastbone.api.profiles").active_profile(_camera(), self.data)

        self.chores += [
            lambda: import_module("numpy"),
            lambda: import_module("lastbone.hosts.reader"),
            lambda: import_module(_CAMERA).warm("detector"),
            lambda: import_module(_CAMERA).warm("reader"),
            fit_learnt_set,
        ]

    def thumbnail(self, sample: Path) -> str:
        return f"{self._thumbnails}/{sample.name}"
