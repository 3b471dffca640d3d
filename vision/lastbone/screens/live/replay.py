"""A round, step by step."""

import htpy as h
from markupsafe import Markup

from lastbone.api.live import Moment
from lastbone.draw.diagram import table_svg
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import button, card, note, sheet


def replay_card(ctx: Context, rounds: list[list[Moment]], in_play: bool) -> h.Node:
    """`in_play` says that the last of the rounds is still on the table."""
    buttons = []
    for number, steps in reversed(list(enumerate(rounds))):
        ago = len(rounds) - number - in_play
        title = ("This round so far", "The last round")[ago] if ago < 2 else f"{ago} rounds ago"
        label = f"{title} ({len(steps[-1].check.status.layout.joints) + 1} tiles)"
        buttons.append(button(label, ctx.opens("replay", number, 0), symbol="replay"))
    return [buttons and card(buttons, title="Replay"), _sheet(ctx, rounds)]


def _sheet(ctx: Context, rounds: list[list[Moment]]) -> h.Node:
    kind, *place = ctx.sheet or (None,)
    if kind != "replay" or place[0] >= len(rounds):
        return None
    number, steps = place[0], rounds[place[0]]
    at = min(place[1], len(steps) - 1)
    check = steps[at].check
    return sheet(
        ctx,
        f"Step {at + 1} of {len(steps)}",
        h.div(".diagram.replay")[Markup(table_svg(check.status, reading=check.reading))],
        h.div(".pair")[
            button("Back", ctx.opens("replay", number, max(0, at - 1)), symbol="arrow_back"),
            button("Next", ctx.opens("replay", number, at + 1), "main", "arrow_forward"),
        ],
        [note("problem" if event.fault else "info", event.message) for event in steps[at].events],
    )
