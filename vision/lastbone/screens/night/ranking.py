"""Standings as a list that can be read across a hall."""

import math
from collections.abc import Sequence

import htpy as h

from lastbone.game.words import plural
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, by_side, hall_standings, table_standings
from lastbone.screens.night.words import short_names
from lastbone.screens.ui.controls import card, name

_LONGEST_COLUMN = 12


def table_ranking(score: Scorecard) -> h.Element:
    rows = by_side(table_standings(score))
    details = ["left early" if row.left else "help is on" * row.player.help_on for row in rows]
    return _list(rows, [str(row.score) for row in rows], details, wall=True)


def hall_ranking(cards: Sequence[Scorecard], most: int | None = None) -> h.Element:
    """`most` is how many the big screen has room for."""
    everyone = by_side(hall_standings(cards))
    rows = everyone[:most]
    scores = [f"{float(row.score):.1f}" if row.rounds else "" for row in rows]
    details: list[h.Node] = [
        [name(row.table), f" · {'left after ' * row.left}{plural(row.rounds, 'round')}"] for row in rows
    ]
    title = f"The whole hall, by {'fewest' if cards[0].rules.lowest_wins else 'most'} points a round"
    cut_short = f": the first {most} of {len(everyone)}" * (len(rows) < len(everyone))
    return card(_list(rows, scores, details, wall=most is not None), title=title + cut_short)


def _list(
    rows: Sequence[Standing], scores: Sequence[str], details: Sequence[h.Node], *, wall: bool
) -> h.Element:
    """The big screen sizes its type by `--rows`, and needs each name on one line."""
    columns = min(2, math.ceil(len(rows) / _LONGEST_COLUMN)) or 1
    short = short_names([row.name for row in rows], 30 if columns == 1 else 21)
    return h.ol(".ranking", style=f"--columns: {columns}; --rows: {math.ceil(len(rows) / columns) or 1}")[
        [
            h.li(class_={"first": row.place == 1})[
                h.span(".place")[row.place],
                h.span(".who")[name(brief if wall else row.name), h.small[detail]],
                h.b[score],
            ]
            for row, brief, score, detail in zip(rows, short, scores, details, strict=True)
        ]
    ]
