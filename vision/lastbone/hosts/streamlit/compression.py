"""Streamlit sends its scripts as they are: over 2 MB to each phone, on Wi-Fi that the whole hall shares."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class CompressScripts:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressing = GZipMiddleware(app, compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_script = scope.get("path", "").endswith((".js", ".css"))
        await (self._compressing if is_script else self._app)(scope, receive, send)
