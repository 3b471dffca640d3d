"""Tells from a browser's cookies who is asking."""

import secrets
from collections.abc import Mapping

from lastbone.hosts.streamlit.server import Server
from lastbone.night.visitor import Visitor
from lastbone.store.keys import TOKEN
from lastbone.store.store import Store

DEVICE_COOKIE = "lastbone_device"
# Two cookies, so that a host who scans a table's code is still the host.
HOST_COOKIE = "lastbone_host"
KEY_COOKIE = "lastbone_key"


def identify(server: Server, cookies: Mapping[str, str], local: bool) -> Visitor | None:
    """None without a valid key, or for another device while phones may not join."""
    if not local and not server.lan:
        return None
    store = server.store
    device = cookies.get(DEVICE_COOKIE, "")
    if not TOKEN.fullmatch(device):
        device = secrets.token_hex(16)
    key = cookies.get(KEY_COOKIE, "")
    table = store.tables.opened_by(key) if key.isascii() else None
    is_host = (local and server.trusts_own_computer) or _same(cookies.get(HOST_COOKIE, ""), store.keys.host)
    if (
        table is None
        and key.isascii()
        and (seat := store.players.seated_on(device))
        and store.tables.with_key(key)
    ):
        return Visitor(device, is_host, seat.table, at_laptop=local, followed=True)
    if is_host or table is not None or _same(key, store.keys.guest):
        return Visitor(device, is_host, table, at_laptop=local)
    return None


def cookie_for(store: Store, key: str) -> str | None:
    """The cookie that the key from a link belongs in; None if it opens nothing."""
    if _same(key, store.keys.host):
        return HOST_COOKIE
    if _same(key, store.keys.guest) or (key.isascii() and store.tables.opened_by(key) is not None):
        return KEY_COOKIE
    return None


def _same(given: str, key: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, key)
