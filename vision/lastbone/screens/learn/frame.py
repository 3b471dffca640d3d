"""What the learning screens share."""

from collections.abc import Callable

import htpy as h

from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import chip, heading, row
from lastbone.screens.ui.learner import learner


def learning_page(ctx: Context, title: h.Node, lead: h.Node, *body: h.Node, back: bool = True) -> h.Node:
    top = heading(title, lead, ctx.link("learn") if back else None)
    return h.div(class_=["learning", "stack", {"child": learner(ctx).child}])[top, body]


def player_chips(
    ctx: Context, rules: Rules, players: int, choose: Callable[[Context, int], None]
) -> h.Element:
    return row([chip(str(n), ctx.on_tap(choose, n), n == players) for n in _table_sizes(rules)])


def seated(rules: Rules, players: int) -> int:
    """The number of players asked for, or the nearest that these rules allow."""
    return min(_table_sizes(rules), key=lambda size: abs(size - players))


def _table_sizes(rules: Rules) -> range:
    return range(rules.fewest_players, 5 if rules.top == 6 or rules.own_lines or rules.partners else 9)
