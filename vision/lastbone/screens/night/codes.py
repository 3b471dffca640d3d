"""Each table's QR code, to scan from the laptop or to print."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import badge, button, card, fold, heading, name, row
from lastbone.screens.ui.qr import join_code, phones_switch


def codes_view(ctx: Context, shown: Scorecard) -> h.Node:
    store, back = ctx.store, ctx.link("home", table=shown.table.id)
    cards = [watched_card(ctx, table.id) for table in store.tables.of(shown.table.night)]
    if not ctx.app.lan:
        return [heading("Join codes", back=back), card(phones_switch(ctx)), button("To the scorecard", back)]
    return [
        heading("Scan, then tap your name", "Join the same Wi-Fi as this laptop first.", back),
        h.div(".tables")[[table_code(ctx, one) for one in cards]],
        h.div(".pair")[
            button("To the scorecard", back, "main"),
            button("Print the codes", {"data-print": ""}, symbol="print"),
        ],
        h.div(".card.no-print")[
            fold(
                "Be the host on your phone",
                h.p["Whoever scans this can change every score. Keep it to yourself."],
                join_code(ctx, store.keys.host, "night"),
            )
        ],
        _filming_codes(ctx, cards),
        phones_switch(ctx),
    ]


def _filming_codes(ctx: Context, cards: list[Scorecard]) -> h.Node:
    if not any(link.startswith("https:") for link in ctx.laptop.join_links("", "live").values()):
        return None
    advice = "Only the phone that is to film scans this. It warns once about the laptop's certificate."
    codes = [[h.h3[name(one.table.name)], join_code(ctx, one.table.key, "live")] for one in cards]
    return h.div(".card.no-print")[fold("Film a table with a phone", h.p[advice], codes)]


def table_code(ctx: Context, one: Scorecard) -> h.Element:
    players = [
        badge(name(player.name), "good", "check") if player.device else badge(name(player.name))
        for player in one.players
    ]
    return card(join_code(ctx, one.table.key, "night"), row(players), title=name(one.table.name))
