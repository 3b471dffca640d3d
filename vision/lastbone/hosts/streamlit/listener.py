"""The web server, which can start and stop listening to the network while it runs."""

import asyncio
import socket
from ipaddress import ip_address

import uvicorn

from lastbone.hosts.streamlit.network import PortError, listen


class Listener(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup(sockets)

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
        config = self.config

        def protocol() -> asyncio.Protocol:
            parts = {"config": config, "server_state": self.server_state, "app_state": self.lifespan.state}
            return config.http_protocol_class(**parts)

        self.servers = [
            await self._loop.create_server(protocol, sock=listening, ssl=config.ssl, backlog=config.backlog)
        ]
