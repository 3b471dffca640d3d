"""Add it up yourself first: a learner counts their own hand before its score is shown."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.typed import typed_reading
from lastbone.game import Rules
from lastbone.game.tiles import Values
from lastbone.screens.context import Context, Fields
from lastbone.screens.review.draft import Draft
from lastbone.screens.ui.controls import button, number_input, submit
from lastbone.screens.ui.learner import learner, tile_picture
from lastbone.screens.ui.typed import whole_number
from lastbone.screens.ui.voice import says

_TRIES = 2


class _Count(NamedTuple):
    guesses: tuple[int, ...] = ()
    done: bool = False


def count_my_photo(ctx: Context, draft: Draft, rules: Rules) -> h.Element | None:
    """Asks only in child mode, and only of a sure reading: a child's right sum must not be called wrong."""
    if not learner(ctx).child or not draft.photos or score_reading(draft.reading, rules).needs_review:
        return None
    return count_it_yourself(ctx, draft.tiles, rules, draft.photos[0])


def count_it_yourself(ctx: Context, tiles: Sequence[Values], rules: Rules, key: str) -> h.Element | None:
    """A card that asks for the hand's score, to be drawn in place of anything that gives it away.

    None once the learner has answered or skipped, and for an empty hand. Each `key` asks once.
    """
    count = _count(ctx, key)
    if count.done or not tiles:
        return None
    answer = score_reading(typed_reading(tiles), rules)
    right = answer.score in count.guesses
    told = right or len(count.guesses) >= _TRIES
    if right:
        coach = says(ctx, f"Yes, {answer.score}! You added it up yourself.", f"Yes, {answer.score}!", "good")
    elif told:
        coach = says(ctx, f"Good try. I make it {answer.score}.", f"I make it {answer.score}")
    elif count.guesses:
        coach = says(ctx, f"I do not get {count.guesses[-1]}. Try once more.", "Try once more", "no")
    else:
        coach = says(
            ctx, _question(tiles, rules), "Count the pairs!" if rules.shape == "grid" else "Add them up!"
        )
    # After a first try, each tile shows what it counts.
    helped = bool(count.guesses) and rules.shape != "grid"
    return h.section(".card.counting", data_key=f"count {key}")[
        h.h2["Add it up yourself first"],
        coach,
        h.ul(".bones")[[h.li[tile_picture(ctx, t), helped and h.b[rules.tile_score(t)]] for t in tiles]],
        [h.p(".working")[answer.working], button("Go on", ctx.on_tap(_finish, key), "main", "arrow_forward")]
        if told
        else [
            h.form(".inline", ctx.on_submit(_guess, key), data_key=str(len(count.guesses)))[
                number_input("total", placeholder="?", aria_label="Your total"),
                submit("Check", symbol="check"),
            ],
            button("Just tell me", ctx.on_tap(_finish, key), "quiet"),
        ],
    ]


def _question(tiles: Sequence[Values], rules: Rules) -> str:
    if rules.shape == "grid":
        return f"How many pairs make {2 * rules.top}?"
    question = "What do your tiles add up to?"
    if blank := rules.blank_rule(tiles):
        return f"{question} {blank}"
    rounding = {"fives-by-tile": "each tile", "fives-by-hand": "the total"}.get(rules.method)
    return f"{question} Round {rounding} to the nearest five." if rounding else question


def _counts(ctx: Context) -> dict[str, _Count]:
    return ctx.remember("counts", dict)


def _count(ctx: Context, key: str) -> _Count:
    return _counts(ctx).get(key, _Count())


def _guess(ctx: Context, key: str, fields: Fields) -> None:
    _counts(ctx)[key] = _Count(
        (*_count(ctx, key).guesses, whole_number(fields.get("total", ""), "Your total"))
    )


def _finish(ctx: Context, key: str) -> None:
    _counts(ctx)[key] = _Count(done=True)
