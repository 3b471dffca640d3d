"""The camera over one table. It belongs to the app's host, so it outlasts any tab, and any one game."""

import threading
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from lastbone.game import InputError, Rules, rules_for
from lastbone.night.scorecard import Scorecard
from lastbone.night.visitor import Visitor
from lastbone.play.ending import Ending
from lastbone.play.filmed_scores import due, save_filmed, take_back
from lastbone.play.round import RoundInPlay
from lastbone.play.table import Table
from lastbone.screens.photos import round_keeper
from lastbone.screens.seam import AppHost
from lastbone.store.database import StoreError
from lastbone.store.journal import TableCamera
from lastbone.store.lines import CAMERA, FILMED, Line, Where
from lastbone.store.topics import HOME, NIGHTS, round_topic, table_topic

if TYPE_CHECKING:
    from lastbone.api.live import Filming
    from lastbone.camera.photo import Photo

SHOWN_SIDE, KEPT_SIDE = 1100, 2016
SILENT_SECONDS = 6
_SILENT = "No picture is coming from the camera. The table is remembered until it is back."


class Station:
    """It goes by its table's `key`. `photo` is the newest frame: one is saved only with a round's scores.

    `trouble` is a fault, and `ended` says that a recording has been played through.
    """

    def __init__(self, app: AppHost, key: str, camera: TableCamera) -> None:
        self.key, self.camera, self.rules = key, camera, rules_for()
        self.running = self.ended = False
        self.device: str | None = None
        self.photo: Photo | None = None
        self.trouble: str | None = None
        self.stopped = threading.Event()
        self._app = app
        self._known: tuple[object, RoundInPlay] | None = None
        self._scored: object = None
        # For the last few deals, a JPEG of the frame in which the hands were last seen to change.
        self._hands: dict[str, tuple[Ending, bytes]] = {}
        self._seen_at = 0.0
        self._lock = threading.RLock()

    @cached_property
    def filming(self) -> "Filming":
        """It loads NumPy, so it waits for a frame."""
        from lastbone.api.live import Filming
        from lastbone.api.profiles import active_profile

        return Filming(self._app.camera, active_profile(self._app.camera, self._app.data))

    @property
    def table(self) -> int | None:
        """None once its night has been put away, or with no night, once one has begun."""
        if self.key:
            return self._app.store.tables.opened_by(self.key)
        return None if self._app.store.nights.tonight() else HOME

    @property
    def is_filming(self) -> bool:
        return self.running and self.photo is not None and not self.trouble and not self.ended

    def is_fed_by(self, visitor: Visitor) -> bool:
        return self.running and self.camera.kind == "browser" and self.device == visitor.device

    def shows_picture_to(self, visitor: Visitor) -> bool:
        """The camera may catch a rack, so other players get only the diagram."""
        return visitor.is_host or visitor.device == self.device

    def picture_of(self, table: Table) -> bytes | None:
        """Of its hands."""
        return self._hands[table.first][1] if table.first in self._hands else None

    def run(self, camera: TableCamera, device: str, rules: Rules) -> None:
        """Starts, resumes or changes camera. What is known of the round stays."""
        self.pause()
        with self._lock:
            self._app.store.journal.set_camera(self.key, camera)
            self.camera, self.device, self.rules, self.running = camera, device, rules, True
            self.stopped, self._seen_at, self._known = threading.Event(), time.monotonic(), None
            self._app.stations[self.key] = self
        self._announce()

    def pause(self) -> None:
        self.stopped.set()
        with self._lock:
            self.running, self.ended, self.trouble, self.photo = False, False, None, None
            vars(self).pop("filming", None)
            self._keep()
        self._announce()

    def stop(self) -> None:
        """With no game on, its table goes with it."""
        self._app.stations.pop(self.key, None)
        self.pause()
        journal, where = self._app.store.journal, Where(HOME, FILMED)
        journal.set_camera(self.key, None)
        if not self.key:
            journal.withdraw(where, *journal.lines(where, CAMERA))

    def take(self, photo: "Photo", still: bool = False, done: int = 0) -> None:
        """`done` counts a recording's frames, with this one."""
        from lastbone.camera.looks import WeightsError

        with self._lock:
            if not self.running or not self.is_wanted():
                return
            news = self.trouble or self.photo is None or self.photo.size != photo.size
            self.camera = self.camera._replace(done=done)
            try:
                self.filming.see(
                    photo, time.monotonic(), still, lambda: self._play().table, self._write, time.time()
                )
                self._score(photo)
            except (WeightsError, StoreError, InputError) as error:
                vars(self).pop("filming", None)
                self.report(str(error))
                return
            finally:
                self._seen_at = time.monotonic()
            self.photo, self.trouble = photo, None
            if news:
                self._announce()

    def is_wanted(self) -> bool:
        """Stops if its table has gone."""
        if (gone := self.table is None) and self._app.stations.get(self.key) is self:
            with suppress(StoreError):
                self.stop()
        return not gone

    def notice_silence(self) -> None:
        """A browser that stops sending says nothing, so the host asks now and then."""
        silent = time.monotonic() - self._seen_at > SILENT_SECONDS
        if silent and self.running and self.camera.kind == "browser":
            self.report(_SILENT)

    def report(self, trouble: str | None, ended: bool = False) -> None:
        if (trouble, ended) != (self.trouble, self.ended):
            self.trouble, self.ended = trouble, ended
            self._announce()

    def _play(self) -> RoundInPlay:
        """Worked out again only when the journal or the scorecard has changed."""
        store, table, keeper = self._app.store, self.table or HOME, round_keeper(self._app)
        stamps = table, [store.changes.stamp(t) for t in (NIGHTS, table_topic(table), round_topic(table))]
        if self._known is None or self._known[0] != stamps:
            self.rules = Scorecard(store.sheet(table)).rules if table else self.rules
            self._known = stamps, keeper.round(keeper.filming(table, self.rules), CAMERA, self.rules)
        return self._known[1]

    def _score(self, photo: "Photo") -> None:
        """Once for each time that the journal or the scorecard changes."""
        store, play = self._app.store, self._play()
        if play is self._scored or not play.setting.seats:
            return
        self._scored, now, table = play, play.table, play.swept or play.table
        if now.ending and now.ending != self._hands.get(now.first, (None,))[0]:
            shown = now.ending, photo.jpeg(photo.view(KEPT_SIDE), 80)
            self._hands = dict([*self._hands.items(), (now.first, shown)][-3:])
        if (
            not (table.ending or table.mistaken)
            or (card := Scorecard(store.sheet(play.where.table))).put_away
        ):
            return
        if take_back(store, card, play.where.round, table):
            card = Scorecard(store.sheet(play.where.table))
        if hands := due(card, play.where.round, table):
            save_filmed(store, hands, self.picture_of(table))

    def _write(self, line: Line) -> None:
        assert self._known
        round_keeper(self._app).add(self._known[1].where, line)
        self._known = None
        self._keep()

    def _keep(self) -> None:
        if self.camera.done and self._app.stations.get(self.key) is self:
            with suppress(StoreError):
                self._app.store.journal.set_camera(self.key, self.camera)

    def _announce(self) -> None:
        self._app.store.changes.announce(round_topic(self.table or HOME))


def restore_stations(app: AppHost) -> None:
    """Brings back, paused, the cameras that were there when the app last stopped."""
    cameras = app.store.journal.cameras()
    app.stations.update(
        {key: Station(app, key, cameras[key]) for key in cameras.keys() - app.stations.keys()}
    )
