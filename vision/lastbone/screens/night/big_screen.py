"""Standings for the wall. It is given scorecards only, so it cannot show a hand in play."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import hall_standings, table_standings
from lastbone.screens.context import Context
from lastbone.screens.night.champion import celebration
from lastbone.screens.night.chart import totals_chart
from lastbone.screens.night.codes import table_code
from lastbone.screens.night.ranking import hall_ranking, table_ranking
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, row


def show(ctx: Context) -> h.Node:
    night = ctx.store.nights.get(ctx.number("night") or 0) or ctx.store.nights.tonight()
    if night is None:
        start = button("Start a game night", ctx.link("night"), "main")
        return [
            heading("Big screen"),
            note("info", "The standings appear here once a night has started."),
            start,
        ]
    cards = [watched_card(ctx, table.id) for table in ctx.store.tables.of(night.id)]
    one = next((c for c in cards if c.table.id == ctx.number("table") or len(cards) == 1), None)
    views: h.Node = [
        chip("Whole hall", ctx.link("big", night=night.id), one is None),
        [
            chip(name(c.table.name), ctx.link("big", night=night.id, table=c.table.id), c is one)
            for c in cards
        ],
    ]
    return h.div(".big.stack")[
        h.div(".round-title")[
            heading(name(night.title), cards[0].rules.title), len(cards) > 1 and row(views)
        ],
        _table(ctx, one) if one else _hall(ctx, cards),
    ]


def _table(ctx: Context, score: Scorecard) -> h.Node:
    return columns(
        card(table_ranking(score), title=_title(score)),
        [
            score.over and celebration(table_standings(score), score.rules),
            _progress(ctx, score, "Totals by round"),
        ],
    )


def _hall(ctx: Context, cards: list[Scorecard]) -> h.Node:
    over = all(score.over for score in cards)
    return [
        over and celebration(hall_standings(cards), cards[0].rules, per_round=True),
        hall_ranking(cards),
        h.div(".tables")[[_progress(ctx, score, _title(score)) for score in cards]],
    ]


def _progress(ctx: Context, score: Scorecard, title: h.Node) -> h.Element:
    """The chart; until there is one, the code that players need."""
    if chart := totals_chart(score):
        return card(chart, title=title)
    if ctx.app.lan and not score.over:
        return table_code(ctx, score)
    return card(h.p(".soft")["The chart starts when the first round is finished."], title=title)


def _title(score: Scorecard) -> h.Node:
    line, rounds = score.current, score.table.rounds
    state = "finished" if line is None else f"round {line.number}" + (f" of {rounds}" if rounds else "")
    return [name(score.table.name), f" · {state}"]
