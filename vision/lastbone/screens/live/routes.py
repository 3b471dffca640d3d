"""Frames from a browser's camera, and the camera's picture for those who may see it."""

from lastbone.night.visitor import NotAllowedError
from lastbone.screens.live.station import SHOWN_SIDE, Station
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, json_reply
from lastbone.store.topics import HOME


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
    """A browser whose camera gives no picture sends an empty frame, to learn when to stop trying."""
    station = _station(request)
    if not station.is_fed_by(request.visitor):
        why = "Another camera is following this table now." if station.running else "This table is paused."
        return json_reply(409, error=why)
    if request.body:
        station.take(request.app.open_photo(request.body))
    station.notice_silence()
    return json_reply(resting=not request.body or station.filming.follower.resting)


def _send_picture(request: Request) -> Reply:
    station = _station(request)
    if not station.shows_picture_to(request.visitor):
        raise NotAllowedError("Only the host and the camera's owner can see its picture.")
    if (photo := station.photo) is None:
        raise NotFoundError("There is no picture yet.")
    return Reply(photo.jpeg(photo.view(SHOWN_SIDE), 75), "image/jpeg", {"cache-control": "no-store"})


_TABLE = r"/api/live/(?P<table>\d{1,18})"
ROUTES = [Route(f"{_TABLE}/frame", _receive_frame, "frame"), Route(f"{_TABLE}/picture", _send_picture)]
