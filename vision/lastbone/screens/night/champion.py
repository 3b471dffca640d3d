"""The winner's celebration."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import htpy as h

from lastbone.game import Rules
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, by_side, hall_standings, table_standings, winners
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import icon, name
from lastbone.screens.ui.voice import announced


class Win(NamedTuple):
    """`best` is empty where nobody has a place."""

    title: str
    best: list[Standing]
    score: str


def table_win(ctx: Context, score: Scorecard) -> Win:
    """Where there are several tables, only the hall has a champion."""
    best = winners(table_standings(score))
    alone = len(ctx.store.tables.of(score.table.night)) == 1
    title = _champion(score.rules, best) if alone else f"Winner{_plural(best)} at {score.table.name}"
    return Win(title, best, f"a total of {best[0].score}" if best else "")


def hall_win(cards: Sequence[Scorecard]) -> Win:
    best = winners(hall_standings(cards))
    return Win(_champion(cards[0].rules, best), best, f"{float(best[0].score):.1f} a round" if best else "")


def podium(standings: Sequence[Standing]) -> h.Element:
    """The first three places. A tie shares a step, and leaves the next one empty."""
    steps = {place: [row.name for row in by_side(standings) if row.place == place] for place in (1, 2, 3)}
    return h.ol(".podium")[
        [
            h.li(f".step-{place}")[h.span[name(", ".join(names))], h.b[place]]
            for place, names in steps.items()
            if names
        ]
    ]


def _champion(rules: Rules, best: Sequence[Standing]) -> str:
    title = "Champion" + _plural(best)
    return f"Undisputed Domino {title} of the Universe" if rules.name == "long-beach-bones" else title


def _plural(best: Sequence[Standing]) -> str:
    return "s" * (sum(len(row.side) for row in best) > 1)


def celebration(win: Win) -> h.Node:
    title, best, score = win
    if not best:
        return None
    words = f"{title}: {' and '.join(row.name for row in best)}, with {score}."
    names = [[" and " if index else "", name(row.name)] for index, row in enumerate(best)]
    return h.section(".champion", announced(words))[
        h.div(".confetti", aria_hidden="true")[_confetti()],
        icon("trophy"),
        h.p[title],
        h.h2[names],
        h.p[f"{'sharing the win ' if len(best) > 1 else ''}with {score}"],
    ]


def _confetti() -> list[h.Element]:
    random = Random(0)
    return [
        h.i(style=f"left: {random.randrange(100)}%; --hue: {hue}; --wait: {random.uniform(-4, 0):.1f}s")
        for hue in range(0, 360, 10)
    ]
