"""The photo says what I want, and opens the screen that answers. One tap overrules it."""

import htpy as h

from lastbone.screens.context import Context
from lastbone.screens.my_game import IN_VIEW, my_game
from lastbone.screens.photos import SAVED, UNOPENED
from lastbone.screens.seat import say
from lastbone.screens.ui.learner import learner
from lastbone.store.lines import Line, Shows, Where

_LABELS = {"hand": "Score", "rack": "My turn", "table": "Table", "round": "Round end"}
_SCORING = "home", "night", "score", "round"
# These show my plays themselves.
_ADVISING = "table", "child", "live"


def arrive(ctx: Context) -> None:
    """A host who looks after several tables stays at the one whose round they last opened."""
    table = ctx.number("table") if ctx.screen in (*_SCORING, *_ADVISING) else None
    if table and table != ctx.preference(IN_VIEW):
        ctx.prefer(IN_VIEW, table)


def open_new_photo(ctx: Context) -> None:
    """Unless its round has gone by. Once it has been saved, Home says what follows."""
    if ctx.screen in _SCORING and (unopened := ctx.preference(UNOPENED)):
        where = Where(*unopened)
        if where.part.startswith("hand:"):
            ctx.go_to("score", table=where.table, player=where.part.removeprefix("hand:"), round=where.round)
        elif where.part == SAVED and ctx.screen in ("score", "round"):
            ctx.go_to("home")
        elif where.part != SAVED and where[:2] == my_game(ctx).where[:2]:
            open_answer(ctx, where)
        ctx.prefer(UNOPENED, None)


def open_answer(ctx: Context, where: Where) -> None:
    table = where.table or None
    if where.part == "round":
        ctx.go_to("round", table=table, round=table and where.round)
    elif where.part == "hand":
        ctx.go_to("score", table=table)
    elif ctx.screen not in _ADVISING:
        ctx.go_to("child" if learner(ctx).child else "table", table=table)


def purpose_switch(ctx: Context, where: Where, photo: Line | None) -> h.Node:
    """`where` has the part that the photo is shown as."""
    return (
        photo is not None
        and h.div(".switch", role="group", aria_label="What this photo is for")[
            [
                h.button(
                    {} if part == where.part else ctx.on_tap(_overrule, where.to(part), photo.id),
                    type="button",
                    aria_pressed="true" if part == where.part else "false",
                )[label]
                for part, label in _LABELS.items()
            ]
        ]
    )


def _overrule(ctx: Context, where: Where, photo: str) -> None:
    say(ctx, where, Shows(photo))
    open_answer(ctx, where)
