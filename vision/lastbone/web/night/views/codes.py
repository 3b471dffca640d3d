"""Each table's QR code, to scan from the laptop or to print."""

import htpy as h

from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.seat import watched_card
from lastbone.web.ui.controls import badge, button, card, fold, heading, name, row
from lastbone.web.ui.qr import join_code
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import on_tap


def codes_view(shown: Scorecard) -> h.Node:
    store, back = tab().store, on_tap(go_to, "night", table=shown.table.id)
    cards = [watched_card(table.id) for table in store.tables.of(shown.table.night)]
    return [
        heading("Scan, then tap your name", "Join the same Wi-Fi as this laptop first.", back),
        h.div(".tables")[[table_code(one) for one in cards]],
        h.div(".pair")[
            button("To the scorecard", back, "main"),
            button("Print the codes", {"data-print": ""}, symbol="print"),
        ],
        h.div(".card.no-print")[
            fold(
                "Be the host on your phone",
                h.p["Whoever scans this can change every score. Keep it to yourself."],
                join_code(store.keys.host, "night"),
            )
        ],
    ]


def table_code(one: Scorecard) -> h.Element:
    players = [
        badge(name(player.name), "good", "check") if player.device else badge(name(player.name))
        for player in one.players
    ]
    return card(join_code(one.table.key, "night"), row(players), title=name(one.table.name))
