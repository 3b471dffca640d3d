"""Codes that bring a phone into the app."""

import htpy as h
from markupsafe import Markup

from lastbone.screens.context import Context
from lastbone.screens.ui.controls import note, select


def join_code(ctx: Context, key: str, screen: str = "") -> h.Node:
    """The QR code for a key with its link spelt out, or what stands in the way of one."""
    if not ctx.app.lan:
        return note(
            "info", "To let phones join, stop Last Bone and start it with ", h.code["lastbone --lan"], "."
        )
    links = ctx.app.join_links(key, screen)
    if not links:
        return note("check", "This computer is on no network. Join the Wi-Fi or a hotspot, then reload.")
    chosen = ctx.memory.get("address")
    address = chosen if chosen in links else next(iter(links))
    choices = {address: address for address in links}
    return h.div(".join-code")[
        Markup(ctx.app.qr_code(links[address])),
        h.small(".soft.link")[links[address]],
        len(links) > 1
        and h.div(".no-print")[
            select("Phones cannot connect? Try", choices, address, ctx.on_value(_use_address))
        ],
    ]


def _use_address(ctx: Context, address: str) -> None:
    ctx.memory["address"] = address
