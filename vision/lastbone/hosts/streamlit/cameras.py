"""Frames for a live table: from a browser's camera by a route, or from this computer's on a thread."""

import threading
import time
from collections.abc import Iterator

from lastbone.api.photos import native_camera
from lastbone.hosts.reader import decoded
from lastbone.night.visitor import NotAllowedError
from lastbone.screens.live.station import SHOWN_SIDE, Station, may_follow
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, json_reply
from lastbone.store.topics import live_topic
from lastbone.tracking.sources import Frame, SourceError

# Milliseconds from one frame to the next. Encoding frames costs the browser more than reading them costs us.
BUSY_PACE, RESTING_PACE = 95, 330


def feed(
    station: Station, frames: Iterator[Frame], stopped: threading.Event, before: threading.Thread | None
) -> None:
    if before:
        before.join(5)  # it may still hold the camera that is wanted now
    began = None
    try:
        for frame in frames:
            began = began or time.monotonic() - frame.at
            if stopped.wait(frame.at + began - time.monotonic()):
                return
            if frame.photo is None:
                station.report(frame.error)
            else:
                station.take(frame.photo, frame.still)
        station.report("That was the last picture.")
    except SourceError as error:
        station.report(str(error))


def _station(request: Request) -> Station:
    table = int(request.params["table"])
    if not may_follow(request.visitor, table):
        raise NotAllowedError("That is another table. Scan its code to see it.")
    if (station := request.app.stations.get(table)) is None:
        raise NotFoundError("That table is not being followed any more. Start it again.")
    return station


def _receive_frame(request: Request) -> Reply:
    station = _station(request)
    if station.source is None:
        return json_reply(409, error="This table is paused. Resume it first.")
    if station.device != request.visitor.device:
        return json_reply(409, error="Another camera is following this table now.")
    station.take(decoded(native_camera(), request.body), station.source == "snaps")
    return json_reply(pace=RESTING_PACE if station.live.resting else BUSY_PACE)


def _send_picture(request: Request) -> Reply:
    station = _station(request)
    if not station.shows_picture_to(request.visitor):
        raise NotAllowedError("Only the host and the camera's owner can see its picture.")
    if (photo := station.photo) is None:
        raise NotFoundError("There is no picture yet.")
    return Reply(photo.jpeg(photo.view(SHOWN_SIDE), 75), "image/jpeg", {"cache-control": "no-store"})


def _send_stamp(request: Request) -> Reply:
    station = _station(request)
    station.notice_silence()
    return json_reply(stamp=request.app.store.changes.stamp(live_topic(station.table)))


_TABLE = r"/api/live/(?P<table>\d{1,18})"
ROUTES = [
    Route(f"{_TABLE}/frame", _receive_frame, "frame"),
    Route(f"{_TABLE}/picture", _send_picture),
    Route(f"{_TABLE}/stamp", _send_stamp),
]
