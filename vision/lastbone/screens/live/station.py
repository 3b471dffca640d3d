"""A table that is being followed. It belongs to the app's host, so it outlasts any tab."""

import threading
import time
from collections import deque
from typing import Literal

from lastbone.api.live import LiveTable
from lastbone.api.profiles import active_profile
from lastbone.camera.photo import Photo
from lastbone.game import Rules
from lastbone.game.tiles import Values
from lastbone.night.visitor import Visitor
from lastbone.screens.live.recorder import ScorecardRecorder
from lastbone.screens.seam import AppHost
from lastbone.store.topics import HOME, live_topic
from lastbone.tracking.events import Event

CameraKind = Literal["browser", "snaps", "host"]
EVENTS_SHOWN = 5
SHOWN_SIDE = 1100
SILENT_SECONDS = 5
_SILENT = "No picture is coming from the camera. The table is remembered until it is back."


class Station:
    """`photo` is the newest frame. No other is kept, and none is written to disk."""

    def __init__(self, app: AppHost, table: int, rules: Rules) -> None:
        self.table, self.rules = table, rules
        self.live = LiveTable(
            game=rules.name, top=rules.top, options=rules.options, profile=active_profile(app.data)
        )
        self.source: CameraKind | None = None
        self.device: str | None = None
        self.photo: Photo | None = None
        self.trouble: str | None = None
        self.events: deque[Event] = deque(maxlen=EVENTS_SHOWN)
        self._changes = app.store.changes
        self._recorder = None if table == HOME else ScorecardRecorder(app.store, table)
        self._seen_at = 0.0
        self.stopped = threading.Event()
        self._lock = threading.RLock()

    def shows_picture_to(self, visitor: Visitor) -> bool:
        """The camera may catch a rack, so other players get only the diagram."""
        return visitor.is_host or visitor.device == self.device

    def use(self, source: CameraKind | None, device: str | None = None) -> None:
        """Changes camera, or with None pauses. What is known of the round stays."""
        self.stopped.set()
        with self._lock:
            self.stopped = threading.Event()
            self.source, self.device, self.trouble, self.photo = source, device, None, None
            self._seen_at = time.monotonic()
        self._announce()

    def take(self, photo: Photo, still: bool = False) -> None:
        with self._lock:
            before, first = self.live.state, self.photo is None
            self._seen_at = time.monotonic()
            state = self.live.see(photo, self._seen_at, still, handheld=self.source == "snaps")
            self.photo = photo
            self.events += state.events
            if self._recorder:
                self._recorder.note(state)
            if first or self.trouble or state.check is not before.check:
                self.trouble = None
                self._announce()

    def correct(self, number: int, values: Values | None) -> None:
        with self._lock:
            self.live.correct(number, values)
            if self._recorder:
                self._recorder.note(self.live.state)
        self._announce()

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

    def _announce(self) -> None:
        self._changes.announce(live_topic(self.table))


def stop_following(app: AppHost, table: int) -> None:
    if station := app.stations.pop(table, None):
        station.use(None)


def may_follow(visitor: Visitor, table: int) -> bool:
    return table == HOME or visitor.may_see(table)
