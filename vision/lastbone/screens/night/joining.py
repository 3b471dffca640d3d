"""Taking a seat: tap your name."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, heading, icon, name


def pick_a_name(ctx: Context, card: Scorecard) -> h.Node:
    return [
        heading("Tap your name", [name(card.table.name), f" · {card.rules.title}"]),
        h.div(".names")[
            [
                h.button(
                    ".button.plain", ctx.on_tap(_sit, player.id), type="button", disabled=bool(player.device)
                )[icon("smartphone") if player.device else None, h.span[name(player.name)]]
                for player in card.players
                if player.last_round is None
            ]
        ],
        h.p(".soft")["Not on the list, or is your name taken by another phone? Ask the host."],
        button("Just watch", ctx.link("night", view="watch"), "quiet", "visibility"),
    ]


def _sit(ctx: Context, player: int) -> None:
    keeper(ctx).take_seat(player)
    ctx.go_to("night")
