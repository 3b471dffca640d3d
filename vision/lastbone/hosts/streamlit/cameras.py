"""Frames for a live table: from a browser's camera by a route, or from this computer's on a thread."""

import threading
import time
from collections.abc import Iterator

from lastbone.api.photos import native_camera
from lastbone.hosts.reader import decoded
from lastbone.night.visitor import NotAllowedError
from lastbone.screens.live.station import SHOWN_SIDE, Station
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, json_reply
from lastbone.store.topics import HOME
from lastbone.tracking.sources import Frame, SourceError

# Milliseconds from one frame to the next. Encoding frames costs the browser more than reading them costs us.
BUSY_PACE, RESTING_PACE = 95, 330


def feed(
    station: Station, frames: Iterator[Frame], stopped: threading.Event, before: threading.Thread | None
) -> None:
    if before:
        before.join(5)  # it may still hold the camera that is wanted now
    began, recorded, done = None, False, station.camera.done
    try:
        for count, frame in enumerate(frames, 1):
            # A recording's clock starts at nought, and it carries on from where it was paused.
            recorded = recorded or (count == 1 and frame.at == 0)
            if recorded and count <= done and not stopped.is_set():
                continue
            began = began or time.monotonic() - frame.at
            if stopped.wait(frame.at + began - time.monotonic()) or not station.is_wanted():
                return
            if frame.photo is None:
                station.report(frame.error)
            else:
                station.take(frame.photo, frame.still, count * recorded)
        station.report(None, ended=True)
    except SourceError as error:
        station.report(str(error))


def _station(request: Request) -> Station:
    """A phone that is filming goes on naming the table of the game in which it began."""
    number, visitor = int(request.params["table"]), request.visitor
    table = request.app.store.tables.get(number)
    station = request.app.stations.get(table.key if table else "") if table or number == HOME else None
    if (now := station.table if station else number) and not visitor.may_see(now):
        raise NotAllowedError("That is another table. Scan its code to see it.")
    if station is None or not station.is_wanted():
        raise NotFoundError("That table is not being followed any more. Start it again.")
    return station


def _receive_frame(request: Request) -> Reply:
    station = _station(request)
    if not station.running:
        return json_reply(409, error="This table is paused. Resume it first.")
    if station.camera.kind != "browser" or station.device != request.visitor.device:
        return json_reply(409, error="Another camera is following this table now.")
    station.take(decoded(native_camera(), request.body))
    return json_reply(pace=RESTING_PACE if station.filming.follower.resting else BUSY_PACE)


def _send_picture(request: Request) -> Reply:
    station = _station(request)
    if not station.shows_picture_to(request.visitor):
        raise NotAllowedError("Only the host and the camera's owner can see its picture.")
    if (photo := station.photo) is None:
        raise NotFoundError("There is no picture yet.")
    return Reply(photo.jpeg(photo.view(SHOWN_SIDE), 75), "image/jpeg", {"cache-control": "no-store"})


def _send_stamp(request: Request) -> Reply:
    _station(request).notice_silence()
    return json_reply()


_TABLE = r"/api/live/(?P<table>\d{1,18})"
ROUTES = [
    Route(f"{_TABLE}/frame", _receive_frame, "frame"),
    Route(f"{_TABLE}/picture", _send_picture),
    Route(f"{_TABLE}/stamp", _send_stamp),
]
