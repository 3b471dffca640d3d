"""Codes that bring a phone into the app."""

from functools import lru_cache

import htpy as h
import segno
from markupsafe import Markup

from lastbone.web.server.network import lan_addresses
from lastbone.web.ui.controls import note, select
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_value


def join_code(key: str, screen: str = "") -> h.Node:
    """The QR code for a key with its link spelt out, or what stands in the way of one."""
    server = tab().server
    if not server.lan:
        return note(
            "info", "To let phones join, stop Last Bone and start it with ", h.code["lastbone --lan"], "."
        )
    addresses = lan_addresses()
    if not addresses:
        return note("check", "This computer is on no network. Join the Wi-Fi or a hotspot, then reload.")
    chosen = tab().memory.get("address")
    address = chosen if chosen in addresses else addresses[0]
    link = server.link(address, key, screen)
    choices = dict(zip(addresses, addresses, strict=True))
    return h.div(".join-code")[
        _picture(link),
        h.small(".soft.link")[link],
        len(addresses) > 1
        and h.div(".no-print")[
            select("Phones cannot connect? Try", choices, address, on_value(_use_address))
        ],
    ]


def _use_address(address: str) -> None:
    tab().memory["address"] = address


@lru_cache(64)
def _picture(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code to join"))
