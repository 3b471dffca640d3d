"""Tells from a browser's cookies who is asking."""

import secrets
from collections.abc import Mapping

from lastbone.night.visitor import Visitor
from lastbone.store.keys import TOKEN
from lastbone.store.store import Store

DEVICE_COOKIE = "lastbone_device"
# Two cookies, so that a host who scans a table's code is still the host.
HOST_COOKIE = "lastbone_host"
KEY_COOKIE = "lastbone_key"


def identify(store: Store, cookies: Mapping[str, str], lan: bool) -> Visitor | None:
    """None without a valid key. When only this computer can connect, everyone is the host."""
    device = cookies.get(DEVICE_COOKIE, "")
    if not TOKEN.fullmatch(device):
        device = secrets.token_hex(16)
    key = cookies.get(KEY_COOKIE, "")
    table = store.tables.opened_by(key) if key.isascii() else None
    is_host = not lan or _same(cookies.get(HOST_COOKIE, ""), store.keys.host)
    if is_host or table is not None or _same(key, store.keys.guest):
        return Visitor(device, is_host, table)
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
