"""More: what is not needed every turn."""

import htpy as h

from lastbone.screens.context import Context
from lastbone.screens.ui.controls import card, columns, heading
from lastbone.screens.ui.doors import doors
from lastbone.screens.ui.learner import learner_choices, tile_picture
from lastbone.screens.ui.qr import join_code, phones_switch


def show(ctx: Context) -> h.Node:
    seeing = card(
        learner_choices(ctx),
        h.div(".sample-tile")[
            tile_picture(ctx, (7, 12)), h.p(".soft")["Child mode has big tiles and few words, read aloud."]
        ],
        title="On this device",
    )
    phones = (
        ctx.visitor.is_host
        and not ctx.visitor.alone
        and card(
            h.p(".soft")["For scoring and learning. At a game night, each table has a code of its own."],
            join_code(ctx, ctx.store.keys.guest),
            ctx.app.lan and phones_switch(ctx),
            title="Use it on a phone",
        )
    )
    return [heading("More"), doors(ctx, "more"), columns(seeing, phones)]
