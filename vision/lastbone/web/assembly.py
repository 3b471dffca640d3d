"""Puts the screens, routes and gate together as the arguments of `st.App`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.middleware import Middleware

from lastbone.store.database import StoreError
from lastbone.store.folder import data_folder
from lastbone.web.registry import ROUTES, SCREENS
from lastbone.web.server.compression import CompressScripts
from lastbone.web.server.gate import Gate
from lastbone.web.server.options import apply_options
from lastbone.web.server.routes import ERROR_HANDLERS
from lastbone.web.server.state import Server
from lastbone.web.shell import apologise, run_page


def local_server() -> Server:
    try:
        return Server(data_folder())
    except StoreError as error:
        raise SystemExit(str(error)) from error


def app_parts(server: Server) -> dict[str, Any]:
    apply_options()

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        server.reader.warm_up()
        yield
        server.close()

    return {
        "script_path": partial(run_page, server, SCREENS),
        "routes": ROUTES,
        "middleware": [Middleware(Gate, server=server), Middleware(CompressScripts)],
        "exception_handlers": ERROR_HANDLERS,
        "on_script_error": apologise,
        "lifespan": lifespan,
    }
