"""A hand's score, broken into sums that a child can do."""

from collections.abc import Sequence
from typing import NamedTuple

from lastbone.game.rules import Rules
from lastbone.game.scoring import pair_up
from lastbone.game.tiles import Values


class Sum(NamedTuple):
    """One small question. `total` is the running total once it is answered."""

    tiles: tuple[Values, ...]
    question: str
    short: str
    answer: int
    total: int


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
