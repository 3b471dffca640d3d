"""The web server, which can start and stop listening to the network while it runs.

With a certificate, it answers both http and https on its one port.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from lastbone.hosts.streamlit.network import PortError, listen

_TLS_HANDSHAKE = b"\x16"
_FIRST_BYTE_SECONDS = 60


class Listener(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(config)
        self._tls = tls
        self._undecided: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup([])
        for listening in sockets or ():
            await self._accept_on(listening)

    def rebind(self, port: int, lan: bool) -> None:
        """Call it from another thread. After a `PortError` it listens as it did before."""
        asyncio.run_coroutine_threadsafe(self._rebind(port, lan), self._loop).result()

    async def _rebind(self, port: int, lan: bool) -> None:
        # One port cannot be listened on twice. Connections that are open outlive their listener.
        for server in self.servers:
            server.close()
        try:
            await self._accept_on(listen(port, lan))
        except PortError:
            await self._accept_on(listen(port, not lan))
            raise
        if not lan:
            for connection in list(self.server_state.connections):
                transport = getattr(connection, "transport", None)
                peer = transport and transport.get_extra_info("peername")
                if transport and peer and not ip_address(peer[0]).is_loopback:
                    transport.abort()

    async def _accept_on(self, listening: socket.socket) -> None:
        protocol = self._http if self._tls is None else lambda: _HandOver(self._decide_later)
        self.servers = [await self._loop.create_server(protocol, sock=listening, backlog=self.config.backlog)]

    def _http(self) -> asyncio.Protocol:
        parts = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        return self.config.http_protocol_class(**parts)

    def _decide_later(self, connection: socket.socket) -> None:
        self._undecided.add(task := self._loop.create_task(self._decide(connection)))
        task.add_done_callback(self._undecided.discard)

    async def _decide(self, connection: socket.socket) -> None:
        """Looks at the first byte without taking it."""
        with suppress(OSError), connection:
            readable = asyncio.Event()
            self._loop.add_reader(connection, readable.set)
            try:
                await asyncio.wait_for(readable.wait(), _FIRST_BYTE_SECONDS)
            finally:
                self._loop.remove_reader(connection)
            tls = self._tls if connection.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE else None
            await self._loop.connect_accepted_socket(self._http, connection.dup(), ssl=tls)


class _HandOver(asyncio.Protocol):
    """Takes a new connection away from the event loop, before that has read any of it."""

    def __init__(self, receiver: Callable[[socket.socket], None]) -> None:
        self._receiver = receiver

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError):
            self._receiver(transport.get_extra_info("socket").dup())
        transport.close()
