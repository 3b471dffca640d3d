"""This computer's addresses and the port to listen on. Nothing here connects anywhere."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

USUAL_PORT = 8501
_VIRTUAL_ADAPTER = re.compile("^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tailscale|wg|zt)|virtual")


class PortError(Exception):
    """The message is for the user."""


def lan_addresses() -> list[str]:
    """The addresses a phone might reach, likeliest first: home and hotspot ranges on a real adapter."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name.lower()))
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := IPv4Address(ip.ip)).is_loopback:
                unusual = not ip.ip.startswith("192.168.")
                ranked.append((address.is_link_local, virtual, not address.is_private, unusual, ip.ip))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def listen(port: int | None, lan: bool) -> socket.socket:
    """A listening socket on the port asked for, or else on the first free one from the usual."""
    if port is not None and not 0 <= port <= 65535:
        raise PortError(f"There is no port {port}. Choose one from 1024 to 65535.")
    for candidate in range(USUAL_PORT, USUAL_PORT + 50) if port is None else [port]:
        listener = socket.socket()
        if os.name == "posix":
            # A restart must get the same port back at once, because phones hold its address.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind(("0.0.0.0" if lan else "127.0.0.1", candidate))
            listener.listen(512)
        except OSError as error:
            listener.close()
            reason = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        else:
            return listener
    raise PortError(f"Cannot listen on port {candidate}: {reason}. Choose another with --port.")
