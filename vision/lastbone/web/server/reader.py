"""Every photo that the app reads goes through here."""

import io
import logging
import os
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

from PIL import Image

from lastbone.api.profiles import active_profile, learn_from
from lastbone.camera.photo import Photo, load_photo
from lastbone.camera.pipeline import read_photo
from lastbone.camera.reading import Point, Reading
from lastbone.store.drafts import Shot
from lastbone.store.store import Store

Expect = Literal["hand", "table"]

# Enough to check every tile by eye, and small enough for poor Wi-Fi.
_STORED_SIDE = {"hand": 1400, "table": 2016}
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    """What to read a photo as, and where to keep it. `alongside` adds it to the slot's other photos."""

    device: str
    slot: str
    expect: Expect
    top: int | None
    alongside: bool = False
    photo: str = field(default_factory=lambda: secrets.token_hex(16))


class PhotoReader:
    """Reads a few photos at a time, in the order they came, so that a rush cannot exhaust memory."""

    def __init__(self, store: Store, data: Path) -> None:
        self._store = store
        self._data = data
        self._workers = ThreadPoolExecutor(min(4, os.cpu_count() or 1), "reader")

    def read(self, photo: Photo, expect: Expect, top: int | None) -> Reading:
        """Reads at once, on the caller's thread, with the owner's set profile."""
        return read_photo(photo, top=top, expect=expect, profile=active_profile(self._data))

    def submit(self, file: BinaryIO, order: Order) -> "Future[None]":
        """Reads a photo into a draft. Fails with `PhotoError` or `StoreError`."""
        return self._workers.submit(self._keep, file, order)

    def warm_up(self) -> None:
        """Loads the models before the first player needs them."""
        blank = io.BytesIO()
        Image.new("RGB", (640, 480)).save(blank, "JPEG")
        self._in_background(lambda: self.read(load_photo(blank.getvalue()), "hand", None))

    def learn(self, shots: Iterable[Shot]) -> None:
        """Teaches the active set profile from readings that a person corrected and then confirmed."""
        for shot in shots:
            if shot.edits and shot.photo and (jpeg := self._store.photos.jpeg(shot.photo)):
                self._in_background(partial(self._learn, jpeg, shot.reading))

    def _learn(self, jpeg: bytes, reading: Reading) -> None:
        learn_from(self._data, load_photo(jpeg), reading)

    def _in_background(self, work: Callable[[], object]) -> None:
        def report(done: "Future[object]") -> None:
            if error := done.exception():
                _log.error("The photo reader failed: %s", error)

        self._workers.submit(work).add_done_callback(report)

    def _keep(self, file: BinaryIO, order: Order) -> None:
        store = self._store
        if store.photos.taken_on(order.photo):
            return
        photo = load_photo(file.read())
        reading = self.read(photo, order.expect, order.top)
        # Only pixels are written, so the place and time that the phone recorded are left behind.
        picture = Image.fromarray(photo.view(_STORED_SIDE[order.expect]))
        jpeg = io.BytesIO()
        picture.save(jpeg, "JPEG", quality=80)
        with store.database.transaction():
            if store.photos.taken_on(order.photo):
                return
            store.photos.add(order.photo, order.device, jpeg.getvalue())
            fitted = _scaled(reading, picture.size)
            store.drafts.put(order.device, order.slot, fitted, order.photo, alongside=order.alongside)


def _scaled(reading: Reading, size: tuple[int, int]) -> Reading:
    scale = size[0] / reading.size[0]

    def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((round(float(x) * scale, 1), round(float(y) * scale, 1)) for x, y in points)

    return replace(
        reading,
        size=size,
        tiles=tuple(replace(tile, corners=moved(tile.corners)) for tile in reading.tiles),
        unread=tuple(map(moved, reading.unread)),
    )
