"""The ways into the screens that are listed under the bar's places."""

import htpy as h

from lastbone.screens.catalogue import offered
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import door


def doors(ctx: Context, *places: str) -> h.Element:
    listed = (screen for screen in offered(ctx.visitor) if screen.under in places and screen.blurb)
    return h.div(".doors")[[door(ctx.link(s.path), s.icon, s.title, s.blurb) for s in listed]]
