"""The laptop's side of the seam in screens/seam.py: what every tab and route shares."""

import base64
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import segno

from lastbone.api import profiles
from lastbone.api.photos import native_camera
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Camera
from lastbone.camera.reading import Reading
from lastbone.game import InputError, Rules
from lastbone.hosts import reader
from lastbone.hosts.streamlit.data_folder import DataFolder
from lastbone.hosts.streamlit.feeding import feed
from lastbone.hosts.streamlit.limits import Limits
from lastbone.hosts.streamlit.network import PortError, lan_addresses
from lastbone.hosts.streamlit.open_files import allow_a_full_hall
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.night.season import tallies
from lastbone.screens.live.station import Station, restore_stations
from lastbone.screens.seam import LaptopHost, ReadPhoto
from lastbone.store.journal import TableCamera
from lastbone.store.topics import NIGHTS
from lastbone.tracking.sources import SourceError, frames

READERS = min(4, os.cpu_count() or 1)


class Server(LaptopHost):
    """`lan`: phones may connect, with a key. If it started so, this computer needs a key too."""

    def __init__(
        self, data: Path, *, lan: bool = False, https: bool = False, port: int = 0, restore: bool = False
    ) -> None:
        self.data, self.lan, self.https, self.port = data, lan, https, port
        allow_a_full_hall()
        self.trusts_own_computer = not lan
        self.rebind: Callable[[int, bool], None] | None = None
        self._rebinding = threading.Lock()
        self.folder = DataFolder(data, restoring=restore)
        self.store = self.folder.store
        self.stations: dict[str, Station] = {}
        self.viewfinders: dict[str, list[ReadPhoto]] = {}
        self.limits = Limits()
        # Photos are read a few at a time, in the order they came, so that a rush cannot exhaust memory.
        self.readers = ThreadPoolExecutor(READERS, "reader")
        self._reading = threading.Semaphore(READERS)
        self._feeds: dict[str, threading.Thread] = {}
        restore_stations(self)

    def read_photo(self, file: bytes, side: int) -> ReadPhoto:
        with self._reading:  # a tapped sample is read on its tab's thread
            return reader.read(native_camera(), self.data, file, side)

    def open_photo(self, file: bytes) -> Photo:
        return reader.decoded(native_camera(), file)

    def warm_up(self) -> None:
        """Loads the models, and tallies any nights from an earlier release, before anyone waits for them."""
        blank = NativePhoto.jpeg(np.zeros((480, 640, 3), np.uint8))
        self._later(lambda: self.read_photo(blank, 640))
        self._later(lambda: tallies(self.store, [night.id for night in self.store.nights.newest_first()]))

    @property
    def camera(self) -> Camera:
        return native_camera()

    def learn_later(self, jpeg: bytes, reading: Reading) -> None:
        self._later(lambda: profiles.learn_from(native_camera(), self.data, jpeg, reading))

    @staticmethod
    @cache
    def thumbnail(sample: Path) -> str:
        small = NativePhoto.jpeg(load_photo(sample).view(240), 65)
        return "data:image/jpeg;base64," + base64.b64encode(small).decode()

    def link(self, address: str, key: str | None, screen: str = "") -> str:
        """Only filming needs https, whose certificate makes a phone warn and may cost it its websocket."""
        link = f"{'https' if self.https and screen == 'live' else 'http'}://{address}:{self.port}/{screen}"
        return f"{link}?key={key}" if key else link

    def let_phones_join(self, on: bool) -> None:
        if self.rebind is None:
            raise InputError("To let phones join, start Last Bone with `lastbone`, not `streamlit run`.")
        with self._rebinding:
            try:
                if on != self.lan:
                    self.rebind(self.port, on)
            except PortError as error:
                raise InputError(str(error)) from error
            self.lan = on
        self.store.changes.announce(NIGHTS)

    def join_links(self, key: str, screen: str) -> dict[str, str]:
        return {address: self.link(address, key, screen) for address in lan_addresses()}

    @staticmethod
    @lru_cache(64)
    def qr_code(link: str) -> str:
        return segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code to join")

    def follow(self, station: Station, camera: TableCamera, device: str, rules: Rules) -> None:
        try:
            pictures = frames(camera.address)
        except SourceError as error:
            raise InputError(str(error)) from error
        station.run(camera, device, rules)
        arguments = station, pictures, station.stopped, self._feeds.get(station.key)
        self._feeds[station.key] = thread = threading.Thread(target=feed, args=arguments, daemon=True)
        thread.start()

    def close(self) -> None:
        for station in list(self.stations.values()):
            if station.running:
                station.pause()
        for thread in self._feeds.values():
            thread.join(5)
        self.folder.close()

    def _later(self, work: Callable[[], object]) -> None:
        def report(done: "Future[object]") -> None:
            if error := done.exception():
                reader.log.error("The photo reader failed: %s", error)

        self.readers.submit(work).add_done_callback(report)
