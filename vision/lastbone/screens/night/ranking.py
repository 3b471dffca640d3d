"""Standings as a list that can be read across a hall."""

import math
from collections.abc import Sequence

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, by_side, hall_standings, table_standings
from lastbone.screens.ui.controls import card, name
from lastbone.screens.ui.typed import plural

# On the big screen, forty players fit without scrolling.
_MOST_COLUMNS, _SHORTEST_COLUMN = 4, 6


def table_ranking(score: Scorecard) -> h.Element:
    return h.ol(".ranking")[
        [
            _item(row, str(row.score), "left early" if row.left else "help is on" * row.player.help_on)
            for row in by_side(table_standings(score))
        ]
    ]


def hall_ranking(cards: Sequence[Scorecard]) -> h.Element:
    rows = [
        _item(
            row,
            f"{float(row.score):.1f}" if row.rounds else "",
            [name(row.table), f" · {'left after ' * row.left}{plural(row.rounds, 'round')}"],
        )
        for row in by_side(hall_standings(cards))
    ]
    best = "fewest" if cards[0].rules.lowest_wins else "most"
    columns = min(_MOST_COLUMNS, math.ceil(len(rows) / _SHORTEST_COLUMN))
    return card(
        h.ol(".ranking.hall", style=f"--columns: {columns}")[rows],
        title=f"The whole hall, by {best} points a round",
    )


def _item(row: Standing, score: str, detail: h.Node) -> h.Element:
    return h.li(class_={"first": row.place == 1})[
        h.span(".place")[row.place], h.span(".who")[name(row.name), h.small[detail]], h.b[score]
    ]
