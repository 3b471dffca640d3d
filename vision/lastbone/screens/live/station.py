"""A table that is being followed. It belongs to the app's host, so it outlasts any tab, and is saved."""

import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

from lastbone.api.live import LiveTable
from lastbone.api.photos import native_camera
from lastbone.api.profiles import active_profile
from lastbone.camera.looks import WeightsError
from lastbone.camera.photo import Photo
from lastbone.game import InputError, Rules, rules_for
from lastbone.game.tiles import Values
from lastbone.night.visitor import Visitor
from lastbone.screens.live.recorder import ScorecardRecorder
from lastbone.screens.seam import AppHost
from lastbone.store.database import StoreError
from lastbone.store.topics import HOME, live_topic

CameraKind = Literal["browser", "snaps", "host"]
SHOWN_SIDE = 1100
SILENT_SECONDS = 5
# Stands in for a browser in the store's preferences.
_LAPTOP = "laptop"
_SILENT = "No picture is coming from the camera. The table is remembered until it is back."


class Station:
    """`photo` is the newest frame. No other is kept, and none is written to disk.

    With no `source` it is paused, and `camera` is what to resume with. `changed_at` is when the table last
    looked different, or was last photographed.
    """

    def __init__(self, app: AppHost, table: int, rules: Rules) -> None:
        self.table, self.rules = table, rules
        self.live = LiveTable(
            game=rules.name,
            top=rules.top,
            options=rules.options,
            profile=active_profile(native_camera(), app.data),
        )
        self.source: CameraKind | None = None
        self.device: str | None = None
        self.photo: Photo | None = None
        self.trouble: str | None = None
        self.camera: tuple[CameraKind, str] = "browser", ""
        self.changed_at: datetime | None = None
        self._store = app.store
        self._recorder = None if table == HOME else ScorecardRecorder(app.store, table)
        self._seen_at = 0.0
        self.stopped = threading.Event()
        self._lock = threading.RLock()

    def shows_picture_to(self, visitor: Visitor) -> bool:
        """The camera may catch a rack, so other players get only the diagram."""
        return visitor.is_host or visitor.device == self.device

    @property
    def is_filming(self) -> bool:
        return self.source in ("browser", "host") and self.photo is not None and not self.trouble

    def is_in_round(self, number: int) -> bool:
        """False while the tiles of a round that has been scored are still on the table."""
        return self._recorder is None or self._recorder.line == number

    def use(self, source: CameraKind | None, device: str | None = None) -> None:
        """Changes camera, or with None pauses. What is known of the round stays."""
        self.stopped.set()
        with self._lock:
            self.stopped = threading.Event()
            self.source, self.device, self.trouble, self.photo = source, device, None, None
            self._seen_at = time.monotonic()
            self.camera = (source, self.camera[1]) if source else self.camera
        self._announce()

    def take(self, photo: Photo, still: bool = False) -> None:
        with self._lock:
            if self.source is None:
                return
            before, first = self.live.state, self.photo is None
            self._seen_at = time.monotonic()
            try:
                state = self.live.see(photo, self._seen_at, still, handheld=self.source == "snaps")
            except WeightsError as error:
                self.report(str(error))
                return
            self.photo, read = photo, state.check is not before.check
            changed = read and (self.source == "snaps" or bool(state.events) or self.changed_at is None)
            self._note(save=changed)
            if first or self.trouble or read:
                self.trouble = None
                self._announce()

    def correct(self, number: int, values: Values | None) -> None:
        with self._lock:
            self.live.correct(number, values)
            self._note()
        self._announce()

    def bring_back(self, number: int) -> None:
        with self._lock:
            self.live.bring_back(number)
            self._note()
        self._announce()

    def new_round(self) -> None:
        with self._lock:
            self.live.new_round()
            self._note()
        self._announce()

    def restore(self, saved: dict[str, Any]) -> None:
        self.live.restore(saved["live"])
        self.camera, self.changed_at = tuple(saved["camera"]), datetime.fromisoformat(saved["changed_at"])
        if self._recorder:
            self._recorder.restore(saved["recorder"])

    def set_turn(self, seat: int, seats: int) -> None:
        self.live.set_turn(seat, seats)
        self._announce()

    def notice_silence(self) -> None:
        """A browser that stops sending says nothing, so the host asks now and then."""
        if self.source == "browser" and time.monotonic() - self._seen_at > SILENT_SECONDS:
            self.report(_SILENT)

    def report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._announce()

    def _note(self, save: bool = True) -> None:
        # With the disk full, the table is still followed.
        with suppress(StoreError):
            self.changed_at = datetime.now(UTC) if save else self.changed_at
            if self._recorder:
                self._recorder.note(self.live.state)
            if save and self.changed_at:
                saved = {
                    "rules": [self.rules.name, self.rules.top, dict(self.rules.options)],
                    "camera": self.camera,
                    "changed_at": self.changed_at.isoformat(),
                    "recorder": self._recorder and self._recorder.saved(),
                    "live": self.live.saved(),
                }
                self._store.preferences.set(_LAPTOP, f"live table {self.table}", saved)

    def _announce(self) -> None:
        self._store.changes.announce(live_topic(self.table))


def restore_stations(app: AppHost) -> None:
    """Brings back, paused, the tables that were being followed when the app last stopped."""
    night = app.store.nights.tonight()
    for table in [table.id for table in app.store.tables.of(night.id)] if night else [HOME]:
        if saved := app.store.preferences.get(_LAPTOP, f"live table {table}"):
            with suppress(InputError):  # saved by a newer release
                station = Station(app, table, rules_for(*saved["rules"]))
                station.restore(saved)
                app.stations[table] = station


def stop_following(app: AppHost, table: int) -> None:
    if station := app.stations.pop(table, None):
        station.use(None)
        app.store.preferences.set(_LAPTOP, f"live table {table}", None)


def may_follow(visitor: Visitor, table: int) -> bool:
    return table == HOME or visitor.may_see(table)
