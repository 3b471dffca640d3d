"""Every request and websocket passes here first."""

from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import htpy as h
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lastbone.hosts.streamlit.cookies import DEVICE_COOKIE, cookie_for, identify
from lastbone.hosts.streamlit.limits import LARGEST_BODY, LARGEST_NIGHT
from lastbone.hosts.streamlit.options import PAGE_SETTINGS, PAGE_SETTINGS_PATH
from lastbone.hosts.streamlit.server import Server
from lastbone.screens.night.routes import IMPORT_URL
from lastbone.store.database import DiskError

NO_KEY = "Scan the code on your table to join. The host has it on the laptop."
_OLD_KEY = "That code is not for tonight. Ask the host for the code on the laptop."
_LOCAL_ONLY = "Last Bone is open to its own computer only. The host can tap Let phones join there."
# Tells the page whether its browser is on this computer. The gate overwrites any that a browser sends.
LOCAL_HEADER = "x-lastbone-local"
_TOO_BIG = "That file is over {} MB, which is more than Last Bone takes."
_COOKIE_SECONDS = 365 * 24 * 3600
_HEADERS = {
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


class Gate:
    """Admits a visitor or refuses. Routes then find `request.state.server` and `request.state.visitor`."""

    def __init__(self, app: ASGIApp, server: Server) -> None:
        self._app = app
        self._server = server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        try:
            answer = await run_in_threadpool(self._admit, connection)
        except DiskError as error:
            answer = _refusal(connection, 507, str(error))
        if answer is None:
            await self._app(
                scope, _capped(receive, _largest_body(connection)), _with_headers(send, connection)
            )
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            answer.headers.update(_HEADERS)
            await answer(scope, receive, send)

    def _admit(self, connection: HTTPConnection) -> Response | None:
        server, headers = self._server, connection.headers
        local = _is_local(connection)
        if not server.lan and not local:
            return _refusal(connection, 403, _LOCAL_ONLY)
        if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
            return _refusal(connection, 403, "Other websites cannot use Last Bone.")
        if (key := connection.query_params.get("key")) is not None:
            return self._exchange_for_cookie(connection, key)
        visitor = identify(server, connection.cookies, local)
        if visitor is None:
            return _refusal(connection, 401, NO_KEY)
        connection.state.server, connection.state.visitor = server, visitor
        if int(headers.get("content-length", 0)) > (largest := _largest_body(connection)):
            return _refusal(connection, 413, _TOO_BIG.format(largest >> 20))
        if connection.scope["path"] == PAGE_SETTINGS_PATH:
            return JSONResponse(PAGE_SETTINGS, headers={"cache-control": "no-cache"})
        MutableHeaders(scope=connection.scope)[LOCAL_HEADER] = "yes" if local else "no"
        return None

    def _exchange_for_cookie(self, connection: HTTPConnection, key: str) -> Response:
        """The key leaves the address bar, which may be on the big screen."""
        cookie = cookie_for(self._server.store, key)
        if cookie is None:
            return _refusal(connection, 403, _OLD_KEY)
        rest = urlencode([item for item in connection.query_params.multi_items() if item[0] != "key"])
        path = "/" + connection.scope["path"].lstrip("/\\")
        response = RedirectResponse(f"{path}?{rest}" if rest else path, 303)
        response.headers.append("set-cookie", _cookie(cookie, key))
        return response


def _cookie(name: str, value: str) -> str:
    return f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"


def _is_local(connection: HTTPConnection) -> bool:
    """The Host header counts too: a website can point its own name at 127.0.0.1."""
    try:
        name = urlsplit("//" + connection.headers.get("host", "")).hostname or ""
        named_locally = name == "localhost" or ip_address(name).is_loopback
        return (
            named_locally and connection.client is not None and ip_address(connection.client.host).is_loopback
        )
    except ValueError:
        return False


def _refusal(connection: HTTPConnection, status: int, reason: str) -> Response:
    if connection.scope["path"].startswith("/api/"):
        return JSONResponse({"error": reason}, status)
    page = h.html(lang="en")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(name="color-scheme", content="light dark"),
            h.title["Last Bone"],
        ],
        h.body(style="font: 1.4rem/1.4 system-ui; margin: 20vh auto; padding: 0 1.5rem; max-width: 24rem")[
            h.h1(style="font-family: Georgia, serif")["Last Bone"], h.p[reason]
        ],
    ]
    return HTMLResponse(str(page), status)


def _largest_body(connection: HTTPConnection) -> int:
    importing = connection.state.visitor.is_host and connection.scope["path"] == IMPORT_URL
    return LARGEST_NIGHT if importing else LARGEST_BODY


def _capped(receive: Receive, largest: int) -> Receive:
    """A body that does not state its length is counted as it arrives."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > largest:
            raise HTTPException(413, _TOO_BIG.format(largest >> 20))
        return message

    return counting


def _with_headers(send: Send, connection: HTTPConnection) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            device = connection.state.visitor.device
            if connection.cookies.get(DEVICE_COOKIE) != device:
                headers.append("set-cookie", _cookie(DEVICE_COOKIE, device))
        await send(message)

    return sending
