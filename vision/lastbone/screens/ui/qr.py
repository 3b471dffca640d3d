"""Codes that bring a phone into the app."""

import htpy as h
from markupsafe import Markup

from lastbone.night.visitor import NotAllowedError
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import button, note, select


def join_code(ctx: Context, key: str, screen: str = "") -> h.Node:
    """The QR code for a key with its link spelt out, or what stands in the way of one."""
    if not ctx.app.lan:
        return phones_switch(ctx)
    links = ctx.laptop.join_links(key, screen)
    if not links:
        return note("check", "This computer is on no network. Join the Wi-Fi or a hotspot, then reload.")
    chosen = ctx.memory.get("address")
    address = chosen if chosen in links else next(iter(links))
    choices = {address: address for address in links}
    return h.div(".join-code")[
        Markup(ctx.laptop.qr_code(links[address])),
        h.small(".soft.link")[links[address]],
        len(links) > 1
        and h.div(".no-print")[
            select("Phones cannot connect? Try", choices, address, ctx.on_value(_use_address))
        ],
    ]


def phones_switch(ctx: Context) -> h.Node:
    """Shown only on the laptop itself."""
    if not ctx.visitor.at_laptop or not ctx.visitor.is_host:
        return None
    if ctx.app.lan:
        return button("Stop phones joining", ctx.on_tap(_let_phones_join, False), "quiet", "wifi_off")
    return [
        h.p["Only this computer can open Last Bone now. Phones on the same Wi-Fi could join in."],
        button("Let phones join", ctx.on_tap(_let_phones_join, True), "main", "wifi"),
    ]


def _let_phones_join(ctx: Context, on: bool) -> None:
    ctx.visitor.require_host()
    if not ctx.visitor.at_laptop:
        raise NotAllowedError("Only the laptop itself can do that.")
    ctx.laptop.let_phones_join(on)
    ctx.notify("Phones can join now." if on else "Phones are cut off. Their seats and scores are kept.")


def _use_address(ctx: Context, address: str) -> None:
    ctx.memory["address"] = address
