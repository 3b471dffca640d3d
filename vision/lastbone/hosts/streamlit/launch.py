"""Starts the app."""

import contextlib
import ssl
import threading
import webbrowser
from pathlib import Path

import streamlit as st
import uvicorn

from lastbone.hosts.streamlit.assembly import app_parts
from lastbone.hosts.streamlit.certificate import certificate_file
from lastbone.hosts.streamlit.event_loop import loop_setting
from lastbone.hosts.streamlit.listener import Listener
from lastbone.hosts.streamlit.network import PortError, lan_addresses, listen
from lastbone.hosts.streamlit.server import Server
from lastbone.store.database import StoreError
from lastbone.store.folder import data_folder


def serve(
    port: int | None = None,
    data: Path | None = None,
    open_browser: bool = True,
    lan: bool = False,
    https: bool = False,
    restore: bool = False,
) -> None:
    """Runs until Ctrl+C. Exits with a plain message if the port or the data folder cannot be used."""
    try:
        listener = listen(port, lan)
        server = Server(
            data_folder(data), lan=lan, https=https, port=listener.getsockname()[1], restore=restore
        )
    except (PortError, StoreError) as error:
        raise SystemExit(str(error)) from error
    config = uvicorn.Config(
        st.App(**app_parts(server)),
        log_level="warning",
        loop=loop_setting(),
        # Otherwise a header could claim that a request came from this computer.
        proxy_headers=False,
        ws_max_size=2 * 1024 * 1024,
        # Slow Wi-Fi may hold a ping back behind a photo.
        ws_ping_timeout=60,
        timeout_graceful_shutdown=3,
    )
    tls = _tls(server) if https else None
    link = server.link("localhost", server.store.keys.host if lan else None)
    print(_greeting(server, link), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    web = Listener(config, tls)
    server.rebind = web.rebind
    with contextlib.suppress(KeyboardInterrupt):
        web.run(sockets=[listener])


def _tls(server: Server) -> ssl.SSLContext | None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate_file(server.data, lan_addresses()))
    except OSError as error:  # on a full disk, the scores are still wanted
        server.https = False
        server.folder.news.append(f"No phone can film, as no certificate could be made: {error.strerror}.")
        return None
    return context


def _greeting(server: Server, link: str) -> str:
    lines = [f"Last Bone is at {link}"]
    if not server.lan:
        lines.append("Only this computer can open it, until you tap Let phones join.")
    else:
        lines.append("That link is the host's. Players join by scanning the codes that it shows.")
        if not lan_addresses():
            lines.append("This computer is on no network yet. Join the Wi-Fi, or turn on a hotspot.")
    if server.https:
        lines.append("A phone that is to film scans the filming code, and warns once about the certificate.")
    return "\n".join(
        [
            *lines,
            *server.folder.news,
            f"Scores and photos are kept in {server.data}",
            "Press Ctrl+C to stop.",
        ]
    )
