"""A table that is being followed. It belongs to the server, so it outlasts any tab."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import Literal

from lastbone.api.live import LiveTable
from lastbone.api.profiles import active_profile
from lastbone.camera.photo import Photo
from lastbone.camera.reading import Values
from lastbone.game import Rules
from lastbone.tracking.events import Event
from lastbone.tracking.sources import Frame, SourceError
from lastbone.web.live.scribe import Scribe
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import Visitor

Source = Literal["browser", "snaps", "host"]
# The table followed when there is no game night.
HOME = 0
EVENTS_SHOWN = 5
SHOWN_SIDE = 1100
SILENT_SECONDS = 5
_SILENT = "No picture is coming from the camera. The table is remembered until it is back."


def live_topic(table: int) -> str:
    return f"live:{table}"


class Station:
    """`photo` is the newest frame. No other is kept, and none is written to disk."""

    def __init__(self, server: Server, table: int, rules: Rules) -> None:
        self.table, self.rules = table, rules
        self.live = LiveTable(
            game=rules.name, top=rules.top, options=rules.options, profile=active_profile(server.data)
        )
        self.source: Source | None = None
        self.device: str | None = None
        self.photo: Photo | None = None
        self.trouble: str | None = None
        self.events: deque[Event] = deque(maxlen=EVENTS_SHOWN)
        self._changes = server.store.changes
        self._scribe = None if table == HOME else Scribe(server.store, table)
        self._seen_at = 0.0
        self._stopped = threading.Event()
        self._reader: threading.Thread | None = None
        self._lock = threading.RLock()

    def shows_picture_to(self, visitor: Visitor) -> bool:
        """The camera may catch a rack, so other players get only the diagram."""
        return visitor.is_host or visitor.device == self.device

    def use(self, source: Source | None, device: str | None = None) -> None:
        """Changes camera, or with None pauses. What is known of the round stays."""
        self._stopped.set()
        with self._lock:
            self._stopped = threading.Event()
            self.source, self.device, self.trouble, self.photo = source, device, None, None
            self._seen_at = time.monotonic()
        self._announce()

    def read_from(self, frames: Iterator[Frame]) -> None:
        """Follows a camera, video or folder of this computer, on a thread of its own."""
        self.use("host")
        before, stopped = self._reader, self._stopped
        self._reader = threading.Thread(target=self._read, args=(frames, stopped, before), daemon=True)
        self._reader.start()

    def take(self, photo: Photo, still: bool = False) -> None:
        with self._lock:
            before, first = self.live.state, self.photo is None
            self._seen_at = time.monotonic()
            state = self.live.see(photo, self._seen_at, still, handheld=self.source == "snaps")
            self.photo = photo
            self.events += state.events
            if self._scribe:
                self._scribe.note(state)
            if first or self.trouble or state.check is not before.check:
                self.trouble = None
                self._announce()

    def correct(self, number: int, values: Values | None) -> None:
        with self._lock:
            self.live.correct(number, values)
            if self._scribe:
                self._scribe.note(self.live.state)
        self._announce()

    def set_turn(self, seat: int, seats: int) -> None:
        self.live.set_turn(seat, seats)
        self._announce()

    def notice_silence(self) -> None:
        """A browser that stops sending says nothing, so whoever is watching asks."""
        if self.source == "browser" and time.monotonic() - self._seen_at > SILENT_SECONDS:
            self._report(_SILENT)

    def close(self) -> None:
        self.use(None)
        if self._reader:
            self._reader.join(5)

    def _read(
        self, frames: Iterator[Frame], stopped: threading.Event, before: threading.Thread | None
    ) -> None:
        if before:
            # It may still hold the camera that is wanted now.
            before.join(5)
        began = None
        try:
            for frame in frames:
                began = began or time.monotonic() - frame.at
                if stopped.wait(frame.at + began - time.monotonic()):
                    return
                if frame.photo is None:
                    self._report(frame.error)
                else:
                    self.take(frame.photo, frame.still)
            self._report("That was the last picture.")
        except SourceError as error:
            self._report(str(error))

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._announce()

    def _announce(self) -> None:
        self._changes.announce(live_topic(self.table))


class Stations:
    """At most one for each table. Get it with `server.shared(Stations)`."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._open: dict[int, Station] = {}
        self._lock = threading.Lock()

    def get(self, table: int) -> Station | None:
        return self._open.get(table)

    def open(self, table: int, rules: Rules) -> Station:
        with self._lock:
            if table not in self._open:
                self._open[table] = Station(self._server, table, rules)
            return self._open[table]

    def end(self, table: int) -> None:
        with self._lock:
            station = self._open.pop(table, None)
        if station:
            station.close()

    def keep_only(self, tables: set[int]) -> None:
        """Lets go of the cameras of a night that has ended."""
        for table in self._open.keys() - tables:
            self.end(table)

    def close(self) -> None:
        self.keep_only(set())


def may_follow(visitor: Visitor, table: int) -> bool:
    return table == HOME or visitor.may_see(table)
