"""The camera over one table. It belongs to the app's host, so it outlasts any tab, and any one game."""

import threading
import time
from contextlib import suppress

from lastbone.api.live import Filming
from lastbone.api.photos import native_camera
from lastbone.api.profiles import active_profile
from lastbone.camera.looks import WeightsError
from lastbone.camera.photo import Photo
from lastbone.game import InputError, Rules, rules_for
from lastbone.night.scorecard import Scorecard
from lastbone.night.visitor import Visitor
from lastbone.play.filmed_scores import save_filmed
from lastbone.play.round import RoundInPlay
from lastbone.play.table import Table
from lastbone.screens.photos import round_keeper
from lastbone.screens.seam import AppHost
from lastbone.store.database import StoreError
from lastbone.store.journal import TableCamera
from lastbone.store.lines import CAMERA, FILMED, Line, Where
from lastbone.store.topics import HOME, NIGHTS, round_topic, table_topic

SHOWN_SIDE, KEPT_SIDE = 1100, 2016
SILENT_SECONDS = 5
_SILENT = "No picture is coming from the camera. The table is remembered until it is back."


class Station:
    """It goes by its table's `key`. `photo` is the newest frame: it is saved only with a round's scores.

    `trouble` is a fault, and `ended` says that a recording has been played through.
    """

    def __init__(self, app: AppHost, key: str, camera: TableCamera) -> None:
        self.key, self.camera, self.rules = key, camera, rules_for()
        self.running = self.ended = False
        self.device: str | None = None
        self.photo: Photo | None = None
        self.trouble: str | None = None
        self.filming = Filming(native_camera(), active_profile(native_camera(), app.data))
        self.stopped = threading.Event()
        self._app, self._store, self._keeper = app, app.store, round_keeper(app)
        self._known: tuple[object, RoundInPlay] | None = None
        self._scored: object = None
        self._seen_at = 0.0
        self._lock = threading.RLock()

    @property
    def table(self) -> int | None:
        """None once its night has been put away, or with no night, once one has begun."""
        if self.key:
            return self._store.tables.opened_by(self.key)
        return None if self._store.nights.tonight() else HOME

    @property
    def is_filming(self) -> bool:
        return self.running and self.photo is not None and not self.trouble and not self.ended

    def shows_picture_to(self, visitor: Visitor) -> bool:
        """The camera may catch a rack, so other players get only the diagram."""
        return visitor.is_host or visitor.device == self.device

    def run(self, camera: TableCamera, device: str, rules: Rules) -> None:
        """Starts, resumes or changes camera. What is known of the round stays."""
        self.pause()
        with self._lock:
            self._store.journal.set_camera(self.key, camera)
            self.camera, self.device, self.rules, self.running = camera, device, rules, True
            self.stopped, self._seen_at, self._known = threading.Event(), time.monotonic(), None
            self._app.stations[self.key] = self
        self._announce()

    def pause(self) -> None:
        self.stopped.set()
        with self._lock:
            self.running, self.ended, self.trouble, self.photo = False, False, None, None
            self.filming.follower.start_again()
            self._keep()
        self._announce()

    def stop(self) -> None:
        """With no game on, its table goes with it."""
        self._app.stations.pop(self.key, None)
        self.pause()
        self._store.journal.set_camera(self.key, None)
        if not self.key:
            where = Where(HOME, FILMED)
            self._store.journal.withdraw(where, *self._store.journal.lines(where, CAMERA))

    def take(self, photo: Photo, still: bool = False, done: int = 0) -> None:
        """`done` counts a recording's frames, with this one."""
        with self._lock:
            if not self.running or not self.is_wanted():
                return
            first, self._seen_at = self.photo is None, time.monotonic()
            self.camera = self.camera._replace(done=done)
            try:
                self.filming.see(photo, self._seen_at, still, self._table, self._write, time.time())
                self._score(photo)
            except (WeightsError, StoreError, InputError) as error:
                self.filming.follower.start_again()
                self.report(str(error))
                return
            self.photo = photo
            if first or self.trouble:
                self.trouble = None
                self._announce()

    def is_wanted(self) -> bool:
        """Stops if its table has gone."""
        if (gone := self.table is None) and self._app.stations.get(self.key) is self:
            with suppress(StoreError):
                self.stop()
        return not gone

    def notice_silence(self) -> None:
        """A browser that stops sending says nothing, so the host asks now and then."""
        if (
            self.running
            and self.camera.kind == "browser"
            and time.monotonic() - self._seen_at > SILENT_SECONDS
        ):
            self.report(_SILENT)

    def report(self, trouble: str | None, ended: bool = False) -> None:
        if (trouble, ended) != (self.trouble, self.ended):
            self.trouble, self.ended = trouble, ended
            self._announce()

    def _table(self) -> Table:
        """Worked out again only when the journal or the scorecard has changed."""
        table = self.table or HOME
        stamps = (
            table,
            [self._store.changes.stamp(t) for t in (NIGHTS, table_topic(table), round_topic(table))],
        )
        if self._known is None or self._known[0] != stamps:
            self.rules = Scorecard(self._store.sheet(table)).rules if table else self.rules
            where = self._keeper.filming(table, self.rules)
            self._known = stamps, self._keeper.round(where, CAMERA, self.rules)
        return self._known[1].table

    def _score(self, photo: Photo) -> None:
        """Once for each time that the journal or the scorecard changes."""
        ending = self._table().ending
        if ending and ending.is_sure and self._known and self._known is not self._scored:
            self._scored, play = self._known, self._known[1]
            if not play.swept_ending:
                save_filmed(self._store, play.where, ending, kept_picture(photo))

    def _write(self, line: Line) -> None:
        assert self._known
        self._keeper.add(self._known[1].where, line)
        self._known = None
        self._keep()

    def _keep(self) -> None:
        if self.camera.done and self._app.stations.get(self.key) is self:
            with suppress(StoreError):
                self._store.journal.set_camera(self.key, self.camera)

    def _announce(self) -> None:
        self._store.changes.announce(round_topic(self.table or HOME))


def kept_picture(photo: Photo) -> bytes:
    return photo.jpeg(photo.view(KEPT_SIDE), 80)


def restore_stations(app: AppHost) -> None:
    """Brings back, paused, the cameras that were there when the app last stopped."""
    app.stations.update(
        {key: Station(app, key, camera) for key, camera in app.store.journal.cameras().items()}
    )
