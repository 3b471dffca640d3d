"""Carries the screens' routes over HTTP, within the limits, and serves their scripts."""

import asyncio
import tempfile

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from lastbone.hosts.streamlit import push
from lastbone.hosts.streamlit.limits import LARGEST_SCORE
from lastbone.hosts.streamlit.page import HOST_ASSETS
from lastbone.hosts.streamlit.server import Server
from lastbone.screens import routes, routing
from lastbone.screens.ui.styles import ASSETS


def _source(_: routing.Request) -> routing.Reply:
    from lastbone.hosts.pocket.credits import source_archive

    return routing.download(source_archive(), "application/zip", "last-bone-source.zip")


CARRIED = [*routes.ROUTES, *push.ROUTES, routing.Route(r"/api/source\.zip", _source)]


async def _carry(request: Request) -> Response:
    server: Server = request.state.server
    route, named = routing.find_route(CARRIED, request.scope["path"], request.method == "POST")
    visitor, params, kind = request.state.visitor, {**request.query_params, **named}, route.takes
    if kind and not server.limits.allows(kind, visitor):
        raise HTTPException(429, f"That is a lot of {kind}s. This one will be sent in a minute.")
    # Photos that are waiting their turn wait on the disk, not in memory.
    with tempfile.SpooledTemporaryFile(LARGEST_SCORE if kind == "photo" else 0) as file:
        async for chunk in request.stream():
            file.write(chunk)
            if kind in ("score", None) and file.tell() > LARGEST_SCORE:
                raise HTTPException(413, "That is too long for a hand.")
        file.seek(0)
        reply = await asyncio.get_running_loop().run_in_executor(
            server.readers if kind == "photo" else None,
            lambda: route.answer(routing.Request(server, visitor, params, file.read())),
        )
    return Response(reply.body, reply.status, reply.headers, reply.media_type)


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, OSError):  # a photo that could not wait its turn on the disk
        return JSONResponse({"error": f"That could not be saved on the laptop: {error.strerror}."}, 507)
    return JSONResponse({"error": str(error)}, 400)


ERROR_HANDLERS = dict.fromkeys((HTTPException, ClientDisconnect, OSError), _explain)

ROUTES = [
    WebSocketRoute("/api/changes", push.push_changes),
    Route("/api/{rest:path}", _carry, methods=["GET", "POST"]),
    Mount("/assets/{version}/host", StaticFiles(directory=HOST_ASSETS)),
    Mount("/assets/{version}", StaticFiles(directory=ASSETS)),
]
