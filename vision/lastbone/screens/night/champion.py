"""The winner's celebration."""

from collections.abc import Sequence
from random import Random

import htpy as h

from lastbone.game import Rules
from lastbone.night.standings import Standing, winners
from lastbone.screens.ui.controls import icon, name


def celebration(standings: Sequence[Standing], rules: Rules, per_round: bool = False) -> h.Node:
    best = winners(standings)
    if not best:
        return None
    title = "Champion" + "s" * (len(best) > 1)
    if rules.name == "long-beach-bones":
        title = f"Undisputed Domino {title} of the Universe"
    score = f"{float(best[0].score):.1f} a round" if per_round else f"a total of {best[0].score}"
    names = [[" & " if index else "", name(row.player.name)] for index, row in enumerate(best)]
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
