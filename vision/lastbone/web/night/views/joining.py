"""Taking a seat: tap your name."""

import htpy as h

from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.seat import keeper
from lastbone.web.ui.controls import button, heading, icon, name
from lastbone.web.ui.tab import go_to
from lastbone.web.ui.taps import on_tap


def pick_a_name(card: Scorecard) -> h.Node:
    return [
        heading("Tap your name", [name(card.table.name), f" · {card.rules.title}"]),
        h.div(".names")[
            [
                h.button(
                    ".button.plain", on_tap(_sit, player.id), type="button", disabled=bool(player.device)
                )[icon("smartphone") if player.device else None, h.span[name(player.name)]]
                for player in card.players
                if player.last_round is None
            ]
        ],
        h.p(".soft")["Not on the list, or is your name taken by another phone? Ask the host."],
        button("Just watch", on_tap(go_to, "night", view="watch"), "quiet", "visibility"),
    ]


def _sit(player: int) -> None:
    keeper().take_seat(player)
    go_to("night")
