"""This computer's addresses and the port to listen on. Nothing here connects anywhere."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

USUAL_PORT = 8501
EVERY_ADDRESS = "0.0.0.0"
# Windows' own hotspot always has this address, on an adapter that calls itself virtual.
_WINDOWS_HOTSPOT = "192.168.137.1"
_BRIDGE = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vnic|vbox|lx[cd]br|podman|cni)|virtual|bluetooth")
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|feth|ham\d|cscotun|gpd|proton)|\btap\b|vpn|tunnel|wintun|wireguard|nordlynx"
    r"|tailscale|zerotier|hamachi|mullvad|anyconnect|pangp|fortinet|cloudflare"
)


class PortError(Exception):
    """The message is for the user."""


def lan_addresses() -> list[str]:
    """The addresses a phone might reach, likeliest first: home and hotspot ranges on a real adapter."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or (address := IPv4Address(ip.ip)).is_loopback:
                continue
            # On Windows the first name is the driver's, and the second is the connection's.
            names = adapter.nice_name.lower(), ip.nice_name.lower()
            tunnel = ip.network_prefix == 32 or any(map(_TUNNEL.search, names))
            bridge = ip.ip != _WINDOWS_HOTSPOT and any(map(_BRIDGE.search, names))
            unusual = not ip.ip.startswith("192.168.")
            if _is_held(ip.ip):
                ranked.append((address.is_link_local, tunnel, bridge, not address.is_private, unusual, ip.ip))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def _is_held(address: str) -> bool:
    """Windows still lists the address of an adapter that is unplugged, but will not bind to it."""
    with socket.socket(type=socket.SOCK_DGRAM) as trial:
        try:
            trial.bind((address, 0))
        except OSError:
            return False
    return True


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
            listener.bind((EVERY_ADDRESS if lan else "127.0.0.1", candidate))
            listener.listen(512)
        except OSError as error:
            listener.close()
            reason = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        else:
            return listener
    raise PortError(f"Cannot listen on port {candidate}: {reason}. Choose another with --port.")
