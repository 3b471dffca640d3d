"""Tells each open page when it is out of date. assets/changes.js is the other end."""

import asyncio
import contextlib

from starlette.websockets import WebSocket, WebSocketDisconnect

from lastbone.hosts.streamlit.server import Server
from lastbone.screens.routing import Route, json_reply
from lastbone.store.changes import Changes

# A page that hears nothing for a few of these knows that it is cut off.
HEARTBEAT_SECONDS = 2


async def push_changes(socket: WebSocket) -> None:
    """The page says which topics and stamps it shows, and is told "stale" or "fresh"."""
    server: Server = socket.state.server
    loop, woken, shown = asyncio.get_running_loop(), asyncio.Event(), ["", ""]

    def is_stale() -> bool:
        return bool(shown[0]) and _stamps(server.store.changes, shown[0]) != shown[1]

    async def hear() -> None:
        async for message in socket.iter_text():
            shown[0], _, shown[1] = message.partition(" ")
            if is_stale():
                woken.set()

    def on_change() -> None:
        if is_stale():
            loop.call_soon_threadsafe(woken.set)

    await socket.accept()
    hearing = asyncio.create_task(hear())
    hearing.add_done_callback(lambda _: woken.set())
    with server.store.changes.listening(on_change), contextlib.suppress(WebSocketDisconnect):
        while not hearing.done():
            woken.clear()
            await socket.send_text("stale" if is_stale() else "fresh")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), HEARTBEAT_SECONDS)
            for station in list(server.stations.values()):
                station.notice_silence()
    hearing.cancel()


def _stamps(changes: Changes, topics: str) -> str:
    return ",".join(map(changes.stamp, topics.split(",")[:100]))


ROUTES = [Route("/api/pulse", lambda _: json_reply())]
