"""Add it up yourself first: a learner counts their own hand, a tile at a time, before its score is shown."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.coach.sums import sums_for
from lastbone.game import Rules
from lastbone.game.tiles import Values
from lastbone.play.draft import Draft
from lastbone.screens.context import Context, Fields
from lastbone.screens.ui.controls import button, number_input, submit
from lastbone.screens.ui.learner import learner, tile_picture
from lastbone.screens.ui.typed import whole_number
from lastbone.screens.ui.voice import says

_TRIES = 2
# The preference that has how far the last few hands have been added up.
_COUNTS, _HANDS_KEPT = "adding up", 8


class _Count(NamedTuple):
    """`told`: the sum before this one was given away."""

    solved: int = 0
    misses: int = 0
    told: bool = False
    done: bool = False


def count_my_photo(ctx: Context, draft: Draft, rules: Rules) -> h.Element | None:
    """Asks only in child mode, and only of a sure reading: a child's right sum must not be called wrong."""
    if not learner(ctx).child or not draft.photos or score_reading(draft.reading, rules).needs_review:
        return None
    return count_it_yourself(ctx, draft.tiles, rules, draft.photos[0])


def count_it_yourself(ctx: Context, tiles: Sequence[Values], rules: Rules, key: str) -> h.Element | None:
    """A card that asks for the hand's score, to be drawn in place of anything that gives it away.

    None once the learner has finished or skipped, and for an empty hand. Each `key` asks once.
    """
    count, sums = _count(ctx, key), sums_for(tiles, rules)
    if count.done or not sums:
        return None
    finish = ctx.on_tap(_keep, key, _Count(done=True))
    last = sums[count.solved - 1] if count.solved else None
    praise = "" if last is None else f"{'It makes' if count.told else 'Yes,'} {last.answer}."
    to_come = {tile for later in sums[count.solved :] for tile in later.tiles}
    counted = dict.fromkeys(tile for done in sums for tile in done.tiles if tile not in to_come)
    if count.solved >= len(sums):
        text = f"{praise} You added it up yourself: {sums[-1].total} in all."
        coach, asking = says(ctx, text, f"{sums[-1].total} in all!", "good"), None
    elif count.misses:
        asking = sums[count.solved]
        coach = says(ctx, f"Not quite. {asking.question}", "Try once more", "no")
    else:
        asking = sums[count.solved]
        short = (praise or "One at a time!") if asking.short.endswith("=") else asking.question
        coach = says(ctx, f"{praise} {asking.question}".strip(), short)
    return h.section(".card.counting", data_key=f"count {key}")[
        h.h2["Add it up yourself first"],
        coach,
        [
            h.div(".bones")[[tile_picture(ctx, tile) for tile in asking.tiles]],
            h.form(".inline", ctx.on_submit(_guess, key, count.solved, asking.answer), data_key=str(count))[
                h.b(".sum")[asking.short],
                number_input("total", placeholder="?", aria_label="Your answer"),
                submit("Check", symbol="check"),
            ],
        ]
        if asking
        else button("Go on", finish, "main", "arrow_forward"),
        last
        and h.div(".so-far-counted")[
            h.b[f"So far: {last.total}"], h.div(".bones")[[tile_picture(ctx, tile) for tile in counted]]
        ],
        asking and button("Just tell me", finish, "quiet"),
    ]


def _count(ctx: Context, key: str) -> _Count:
    return _Count(*(ctx.preference(_COUNTS) or {}).get(key, ()))


def _keep(ctx: Context, key: str, count: _Count) -> None:
    counts = (ctx.preference(_COUNTS) or {}) | {key: count}
    ctx.prefer(_COUNTS, dict([*counts.items()][-_HANDS_KEPT:]))


def _guess(ctx: Context, key: str, number: int, answer: int, fields: Fields) -> None:
    count, right = _count(ctx, key), whole_number(fields.get("total", ""), "Your answer") == answer
    if count.solved == number:
        moves_on = right or count.misses + 1 >= _TRIES
        _keep(ctx, key, _Count(number + 1, told=not right) if moves_on else count._replace(misses=1))
