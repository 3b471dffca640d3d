"""Taking a seat: tap your name."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seat import seating
from lastbone.screens.ui.controls import button, chip, fold, heading, icon, name, note, row


def pick_a_name(ctx: Context, card: Scorecard) -> h.Node:
    mine = ctx.store.players.seated_on(ctx.visitor.device)
    elsewhere = ctx.store.tables.get(mine.table) if mine else None
    staying = [player for player in card.players if player.last_round is None]
    names = [
        h.button(".button.plain", ctx.on_tap(_sit, player.id), type="button", disabled=bool(player.device))[
            icon("smartphone") if player.device else None, h.span[name(player.name)]
        ]
        for player in staying
    ]
    taken = [
        chip(["I am ", name(p.name)], ctx.calls(seating(ctx).ask_for_seat, p.id)) for p in staying if p.device
    ]
    return [
        heading("Tap your name", [name(card.table.name), f" · {card.rules.title}"]),
        elsewhere is not None
        and note("info", "Your seat is at ", h.b[name(elsewhere.name)], " now. Scan the code there."),
        h.div(".names")[names],
        taken and fold("Is your name taken?", h.p["The host can move your seat to this phone."], row(taken)),
        h.p(".soft")["Not on the list? Ask the host."],
        button("Just watch", ctx.link("night", view="watch"), "quiet", "visibility"),
    ]


def _sit(ctx: Context, player_id: int) -> None:
    player = ctx.store.players.get(player_id)
    if player and seating(ctx).why_ask(player):
        seating(ctx).ask_for_seat(player_id)
    else:
        seating(ctx).take_seat(player_id)
    ctx.go_to("home")
