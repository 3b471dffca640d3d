"""A round, step by step."""

import htpy as h

from lastbone.api.readings import check_reading
from lastbone.draw.marks import Mark, table_marks
from lastbone.play.keeper import DEALS_KEPT
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.seat import open_round
from lastbone.screens.table.pictures import diagram
from lastbone.screens.ui.controls import button, card, note, sheet
from lastbone.store.lines import Line, Sighting
from lastbone.store.topics import HOME


def replay_card(ctx: Context, play: RoundInPlay) -> h.Node:
    """This round and the last few. One of those is worked out only when it is opened."""
    where = play.where
    numbers = range(max(1, where.round - DEALS_KEPT), where.round) if where.table != HOME else ()
    rounds = (open_round(ctx, where._replace(round=n), play.setting.rules) for n in numbers)
    past = [deal for each in rounds for deal in each.deals] + play.deals[:-1]
    deals = [play.deals[-1], *[deal for deal in reversed(past) if any(map(_shows_table, deal))][:DEALS_KEPT]]
    titles = ["This round so far", "The last round", *(f"{n} rounds ago" for n in range(2, len(deals)))]
    buttons = [
        button(titles[ago], ctx.opens("replay", ago, 0), symbol="replay")
        for ago in range(len(deals))
        if ago or len(play.table.history.changes) > 1
    ]
    return [buttons and card(buttons, title="Replay"), _sheet(ctx, play, deals)]


def _shows_table(line: Line) -> bool:
    return line.part == "table" and isinstance(line.said, Sighting)


def _sheet(ctx: Context, play: RoundInPlay, deals: list[list[Line]]) -> h.Node:
    kind, *place = ctx.sheet or (None,)
    if kind != "replay" or place[0] >= len(deals):
        return None
    ago, history = place[0], play.table_of(deals[place[0]]).seen_by(play.device).history
    if not (steps := [at for at, change in enumerate(history.changes) if change.down]):
        return sheet(ctx, "Replay", note("info", "No tile was played."))
    moment = history.moment(steps[at := min(place[1], len(steps) - 1)], play.setting)
    check = check_reading(moment.reading, play.setting.rules, ())
    marks = [*(Mark("lit", index) for index in moment.played), *table_marks(check.status)]
    return sheet(
        ctx,
        f"Step {at + 1} of {len(steps)}",
        h.div(".replay")[diagram(ctx, check, marks, near=moment.played)],
        h.div(".pair")[
            button("Back", ctx.opens("replay", ago, max(0, at - 1)), symbol="arrow_back"),
            button("Next", ctx.opens("replay", ago, at + 1), "main", "arrow_forward"),
        ],
        [note("problem" if event.fault else "info", event.message) for event in moment.events],
    )
