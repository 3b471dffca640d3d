"""Puts the screens, routes and gate together as the arguments of `st.App`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.middleware import Middleware

from lastbone.hosts.streamlit.compression import CompressScripts
from lastbone.hosts.streamlit.gate import Gate
from lastbone.hosts.streamlit.no_websocket import ExplainNoWebsocket
from lastbone.hosts.streamlit.options import apply_options
from lastbone.hosts.streamlit.page import apologise, run_page
from lastbone.hosts.streamlit.routes import ERROR_HANDLERS, ROUTES
from lastbone.hosts.streamlit.server import Server
from lastbone.store.database import StoreError
from lastbone.store.folder import data_folder


def local_server() -> Server:
    try:
        return Server(data_folder())
    except StoreError as error:
        raise SystemExit(str(error)) from error


def app_parts(server: Server) -> dict[str, Any]:
    apply_options()

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        server.warm_up()
        yield
        server.close()

    return {
        "script_path": partial(run_page, server),
        "routes": ROUTES,
        "middleware": [
            Middleware(Gate, server=server),
            Middleware(CompressScripts),
            Middleware(ExplainNoWebsocket),
        ],
        "exception_handlers": ERROR_HANDLERS,
        "on_script_error": apologise,
        "lifespan": lifespan,
    }
