"""A round, step by step."""

import htpy as h

from lastbone.api.replays import Replay
from lastbone.draw.marks import Mark, table_marks
from lastbone.screens.context import Context
from lastbone.screens.table.pictures import diagram
from lastbone.screens.ui.controls import button, card, note, sheet
from lastbone.screens.ui.typed import plural


def replay_card(ctx: Context, rounds: list[Replay], in_play: bool) -> h.Node:
    """`in_play` says that the last of the rounds is still on the table."""
    buttons = []
    for number, replay in reversed(list(enumerate(rounds))):
        ago = len(rounds) - number - in_play
        title = ("This round so far", "The last round")[ago] if ago < 2 else f"{ago} rounds ago"
        label = f"{title} ({plural(replay.tile_count, 'tile')})"
        buttons.append(button(label, ctx.opens("replay", number, 0), symbol="replay"))
    return [buttons and card(buttons, title="Replay"), _sheet(ctx, rounds)]


def _sheet(ctx: Context, rounds: list[Replay]) -> h.Node:
    kind, *place = ctx.sheet or (None,)
    if kind != "replay" or place[0] >= len(rounds):
        return None
    number, replay = place[0], rounds[place[0]]
    moment = replay[at := min(place[1], len(replay) - 1)]
    marks = [*(Mark("lit", index) for index in moment.played), *table_marks(moment.check.status)]
    return sheet(
        ctx,
        f"Step {at + 1} of {len(replay)}",
        h.div(".replay")[diagram(ctx, moment.check, marks, near=moment.played)],
        h.div(".pair")[
            button("Back", ctx.opens("replay", number, max(0, at - 1)), symbol="arrow_back"),
            button("Next", ctx.opens("replay", number, at + 1), "main", "arrow_forward"),
        ],
        [note("problem" if event.fault else "info", event.message) for event in moment.events],
    )
