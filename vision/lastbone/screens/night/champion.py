"""The winner's celebration."""

from collections.abc import Sequence
from random import Random

import htpy as h

from lastbone.game import Rules
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, hall_standings, table_standings, winners
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import icon, name


def table_winner(ctx: Context, score: Scorecard) -> h.Node:
    """Where there are several tables, only the hall has a champion."""
    alone = len(ctx.store.tables.of(score.table.night)) == 1
    best = winners(table_standings(score))
    title = _champion(score.rules, best) if alone else [f"Winner{_plural(best)} at ", name(score.table.name)]
    return bool(best) and _celebration(best, title, f"a total of {best[0].score}")


def hall_champion(cards: Sequence[Scorecard]) -> h.Node:
    best = winners(hall_standings(cards))
    return bool(best) and _celebration(
        best, _champion(cards[0].rules, best), f"{float(best[0].score):.1f} a round"
    )


def _champion(rules: Rules, best: Sequence[Standing]) -> str:
    title = "Champion" + _plural(best)
    return f"Undisputed Domino {title} of the Universe" if rules.name == "long-beach-bones" else title


def _plural(best: Sequence[Standing]) -> str:
    return "s" * (sum(len(row.side) for row in best) > 1)


def _celebration(best: Sequence[Standing], title: h.Node, score: str) -> h.Element:
    names = [[" & " if index else "", name(row.name)] for index, row in enumerate(best)]
    return h.section(".champion")[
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
