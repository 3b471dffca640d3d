"""The routes that every screen shares: sending a photo, fetching one, and asking what has changed."""

import asyncio
import logging
import re
import tempfile
from typing import BinaryIO, cast

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from lastbone.camera.photo import PhotoError
from lastbone.game import SETS, InputError
from lastbone.store.database import StoreError
from lastbone.web.server.assets import ASSETS
from lastbone.web.server.limits import PHOTOS_A_MINUTE, PHOTOS_A_MINUTE_FOR_A_KEY, RateLimit
from lastbone.web.server.reader import Expect, Order
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import TOKEN, NotAllowedError, Visitor

_SLOT = re.compile(r"[\w:-]{1,60}", re.ASCII)
_STATUS = {NotAllowedError: 403, StoreError: 409, InputError: 422, PhotoError: 422}
# What a route or a tap may raise to have its message shown to the user.
REFUSALS = tuple(_STATUS)
_log = logging.getLogger(__name__)


def asking(request: Request) -> tuple[Server, Visitor]:
    return request.state.server, request.state.visitor


class _PhotoLimits:
    def __init__(self, server: Server) -> None:
        self._devices = RateLimit(PHOTOS_A_MINUTE)
        self._keys = RateLimit(PHOTOS_A_MINUTE_FOR_A_KEY)

    def allows(self, visitor: Visitor) -> bool:
        return self._devices.allows(visitor.device) and self._keys.allows(
            f"{visitor.is_host} {visitor.table}"
        )


async def _receive_photo(request: Request) -> Response:
    server, visitor = asking(request)
    order = _order(request, visitor)
    if not server.shared(_PhotoLimits).allows(visitor):
        raise HTTPException(429, "That is a lot of photos. This one will be sent in a minute.")
    # Photos that are waiting their turn wait on the disk, not in memory.
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            file.write(chunk)
        file.seek(0)
        try:
            await asyncio.wrap_future(server.reader.submit(cast(BinaryIO, file), order))
        except REFUSALS:
            raise
        except Exception as error:
            # A server error would have the phone send the same photo for ever.
            _log.exception("A photo could not be read")
            raise PhotoError("That photo could not be read. Take another, or type the tiles.") from error
    return JSONResponse({"photo": order.photo})


def _order(request: Request, visitor: Visitor) -> Order:
    asked = request.query_params
    photo, slot, expect, top = (asked.get(name, "") for name in ("id", "slot", "expect", "top"))
    if not TOKEN.fullmatch(photo) or not _SLOT.fullmatch(slot) or expect not in ("hand", "table"):
        raise InputError("A photo needs an id, a slot, and expect=hand or expect=table.")
    if top not in ("", *map(str, SETS)):
        raise InputError(f"There is no double-{top[:9]} set.")
    return Order(visitor.device, slot, cast(Expect, expect), int(top) if top else None, "add" in asked, photo)


def _send_photo(request: Request) -> Response:
    """A photo is its taker's alone, until it backs a score. Then that table and the host may see it."""
    server, visitor = asking(request)
    store, photo = server.store, request.path_params["photo"]
    players = filter(None, map(store.players.get, store.photos.scored_for(photo)))
    allowed = store.photos.taken_on(photo) == visitor.device or any(visitor.may_see(p.table) for p in players)
    if not allowed or (jpeg := store.photos.jpeg(photo)) is None:
        raise HTTPException(404, "There is no such photo.")
    return Response(jpeg, media_type="image/jpeg", headers={"cache-control": "private, max-age=3600"})


async def _pulse(request: Request) -> Response:
    server, _ = asking(request)
    topics = request.query_params.get("topics", "").split(",")[:100]
    stamps = ",".join(map(server.store.changes.stamp, topics))
    return JSONResponse({"stamps": stamps}, headers={"cache-control": "no-store"})


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return JSONResponse({"error": str(error)}, status)


ERROR_HANDLERS = dict.fromkeys((*REFUSALS, HTTPException, ClientDisconnect), _explain)

ROUTES: list[BaseRoute] = [
    Route("/api/photos", _receive_photo, methods=["POST"]),
    Route("/api/photos/{photo}", _send_photo),
    Route("/api/pulse", _pulse),
    Mount("/assets/{version}", StaticFiles(directory=ASSETS)),
]
