"""What every learning screen has around it."""

import htpy as h

from lastbone.screens.context import Context
from lastbone.screens.ui.controls import heading
from lastbone.screens.ui.learner import learner


def learning_page(ctx: Context, title: h.Node, lead: h.Node, *body: h.Node, back: bool = True) -> h.Node:
    top = heading(title, lead, ctx.link("learn") if back else None)
    return h.div(class_=["learning", "stack", {"child": learner(ctx).child}])[top, body]
