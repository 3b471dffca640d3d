"""Add it up yourself first: a learner counts their own hand, a tile at a time, before its score is shown."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.game import Rules
from lastbone.game.scoring import pair_up
from lastbone.game.tiles import Values
from lastbone.play.draft import Draft
from lastbone.screens.context import Context, Fields
from lastbone.screens.ui.controls import button, number_input, submit
from lastbone.screens.ui.learner import learner, tile_picture
from lastbone.screens.ui.typed import whole_number
from lastbone.screens.ui.voice import says

_TRIES = 2


class Sum(NamedTuple):
    """One small question. `total` is the running total once it is answered."""

    tiles: tuple[Values, ...]
    question: str
    short: str
    answer: int
    total: int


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
        else button("Go on", ctx.on_tap(_finish, key), "main", "arrow_forward"),
        last
        and h.div(".so-far-counted")[
            h.b[f"So far: {last.total}"], h.div(".bones")[[tile_picture(ctx, tile) for tile in counted]]
        ],
        asking and button("Just tell me", ctx.on_tap(_finish, key), "quiet"),
    ]


def sums_for(tiles: Sequence[Values], rules: Rules) -> list[Sum]:
    """Each tile's own halves, and then that tile on to the total. Any rounding is a step of its own."""
    if rules.shape == "grid":
        pairs = [(tiles[a], tiles[b]) for a, b in pair_up(list(tiles), 2 * rules.top)]
        question = f"These two make {2 * rules.top}. How many pairs is that so far?"
        return [Sum(pair, question, f"{n} + 1 =", n + 1, n + 1) for n, pair in enumerate(pairs)]
    sums: list[Sum] = []
    for number, tile in enumerate(sorted(tiles, key=rules.tile_score)):
        (a, b), worth, total = tile, rules.tile_score(tile), sums[-1].total if sums else 0
        if rules.method == "fives-by-tile" or worth == a + b:
            sums.append(
                Sum((tile,), f"What is {a} and {b}?", f"{a} + {b} =", a + b, total if number else a + b)
            )
        if worth != a + b:
            rule = f"{rules.blank_rule([tile])} So what does this tile count?"
            rounds = rules.method == "fives-by-tile"
            question = f"Round {a + b} to the nearest five." if rounds else rule
            short = f"{a + b} rounds to" if rounds else "It counts"
            sums.append(Sum((tile,), question, short, worth, total if number else worth))
        if number:
            question = f"You had {total}. What is {worth} more?"
            sums.append(Sum((tile,), question, f"{total} + {worth} =", total + worth, total + worth))
    if sums and (score := rules.hand_score(tiles)) != sums[-1].total:
        sums.append(Sum((), f"Round {sums[-1].total} to the nearest five.", "It rounds to", score, score))
    return sums


def _counts(ctx: Context) -> dict[str, _Count]:
    return ctx.remember("counts", dict)


def _count(ctx: Context, key: str) -> _Count:
    return _counts(ctx).get(key, _Count())


def _guess(ctx: Context, key: str, number: int, answer: int, fields: Fields) -> None:
    count, right = _count(ctx, key), whole_number(fields.get("total", ""), "Your answer") == answer
    if count.solved == number:
        moves_on = right or count.misses + 1 >= _TRIES
        _counts(ctx)[key] = _Count(number + 1, told=not right) if moves_on else count._replace(misses=1)


def _finish(ctx: Context, key: str) -> None:
    _counts(ctx)[key] = _Count(done=True)
