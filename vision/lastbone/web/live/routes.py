"""Frames in from a browser's camera, and the newest one out."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from lastbone.camera.photo import load_photo
from lastbone.draw.overlay import jpeg
from lastbone.web.live.station import SHOWN_SIDE, Station, Stations, live_topic, may_follow
from lastbone.web.server.limits import PHOTOS_A_MINUTE, RateLimit
from lastbone.web.server.routes import asking
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import NotAllowedError

FRAMES_A_MINUTE = 900
# Milliseconds from one frame to the next. Encoding frames costs the browser more than reading them costs us.
BUSY_PACE, RESTING_PACE = 95, 330
_FRESH = {"cache-control": "no-store"}


class _Limits:
    def __init__(self, server: Server) -> None:
        self.frames, self.snaps = RateLimit(FRAMES_A_MINUTE), RateLimit(PHOTOS_A_MINUTE)


def _station(request: Request) -> Station:
    server, visitor = asking(request)
    table = request.path_params["table"]
    if not may_follow(visitor, table):
        raise NotAllowedError("That is another table. Scan its code to see it.")
    if (station := server.shared(Stations).get(table)) is None:
        raise HTTPException(404, "That table is not being followed any more. Start it again.")
    return station


async def _receive_frame(request: Request) -> Response:
    station, (server, visitor) = _station(request), asking(request)
    if station.device != visitor.device:
        raise HTTPException(409, "Another camera is following this table now.")
    limits, still = server.shared(_Limits), station.source == "snaps"
    if not (limits.snaps if still else limits.frames).allows(str(station.table)):
        raise HTTPException(429, "That is a lot of pictures. This one will be sent in a minute.")
    body = await request.body()
    await run_in_threadpool(lambda: station.take(load_photo(body), still))
    return JSONResponse({"pace": RESTING_PACE if station.live.resting else BUSY_PACE})


def _send_picture(request: Request) -> Response:
    station, (_, visitor) = _station(request), asking(request)
    if not station.shows_picture_to(visitor):
        raise NotAllowedError("Only the host and the camera's owner can see its picture.")
    if (photo := station.photo) is None:
        raise HTTPException(404, "There is no picture yet.")
    return Response(jpeg(photo.view(SHOWN_SIDE), 75), media_type="image/jpeg", headers=_FRESH)


async def _send_stamp(request: Request) -> Response:
    station, (server, _) = _station(request), asking(request)
    station.notice_silence()
    return JSONResponse({"stamp": server.store.changes.stamp(live_topic(station.table))}, headers=_FRESH)


ROUTES: list[BaseRoute] = [
    Route("/api/live/{table:int}/frame", _receive_frame, methods=["POST"]),
    Route("/api/live/{table:int}/picture", _send_picture),
    Route("/api/live/{table:int}/stamp", _send_stamp),
]
