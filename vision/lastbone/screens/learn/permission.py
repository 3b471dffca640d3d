"""Who may be helped with a real turn."""

import htpy as h

from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame
from lastbone.screens.ui.controls import button
from lastbone.screens.ui.voice import says


def refusal_of_help(ctx: Context, game: MyGame) -> h.Node:
    """At a game night, help is the host's to give."""
    visitor = ctx.visitor
    if game.line and game.me and not game.me.help_on:
        manage = ctx.link("night", table=game.table, view="manage")
        return [
            says(
                ctx,
                "Help is off for you. Ask the host to turn it on. Your table will see that it is on.",
                "Ask the host",
            ),
            visitor.is_host and button("Players and rounds", manage, symbol="edit"),
        ]
    if not visitor.is_host and visitor.table is not None and not ctx.store.players.seated_on(visitor.device):
        return [
            says(ctx, "Take your seat first. Then the host can turn help on for you.", "Take your seat"),
            button("Take a seat", ctx.link("night"), "main"),
        ]
    return None
