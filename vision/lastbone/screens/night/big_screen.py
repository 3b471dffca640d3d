"""Standings for the wall. It is given scorecards only, so it cannot show a hand in play."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import hall_is_over
from lastbone.screens.context import Context
from lastbone.screens.night.champion import hall_champion, table_winner
from lastbone.screens.night.chart import totals_chart
from lastbone.screens.night.codes import table_code
from lastbone.screens.night.ranking import hall_ranking, table_ranking
from lastbone.screens.night.words import round_title
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, row
from lastbone.store.records import Night, Table


def show(ctx: Context) -> h.Node:
    night = _night_in_view(ctx)
    if night is None:
        start = button("Start a game night", ctx.link("night"), "main")
        return [
            heading("Big screen"),
            note("info", "The standings appear here once a night has started."),
            start,
        ]
    cards = [watched_card(ctx, table.id) for table in ctx.store.tables.of(night.id)]
    # By name, so that the same table stays on the wall when a new game starts.
    asked, past = ctx.store.tables.get(ctx.number("table") or 0), night.id if night.closed_at else None
    one = next((c for c in cards if (asked and _is_same_table(c.table, asked)) or len(cards) == 1), None)
    views: h.Node = [
        chip("Whole hall", ctx.link("big", night=past), one is None),
        [chip(name(c.table.name), ctx.link("big", night=past, table=c.table.id), c is one) for c in cards],
    ]
    return h.div(".big.stack")[
        h.div(".round-title")[
            heading(name(night.title), cards[0].rules.title), len(cards) > 1 and row(views)
        ],
        _table(ctx, one) if one else _hall(ctx, cards),
    ]


def _night_in_view(ctx: Context) -> Night | None:
    """A screen that has shown a game in progress goes on to the next game."""
    asked, tonight = ctx.store.nights.get(ctx.number("night") or 0), ctx.store.nights.tonight()
    if asked and asked == tonight:
        ctx.memory["big screen followed"] = ctx.params
    following = ctx.memory.get("big screen followed") is ctx.params
    return (tonight or asked) if following else (asked or tonight)


def _is_same_table(table: Table, asked: Table) -> bool:
    return table.id == asked.id if table.night == asked.night else table.name == asked.name


def _table(ctx: Context, score: Scorecard) -> h.Node:
    return columns(
        card(table_ranking(score), title=_title(score)),
        [score.over and table_winner(ctx, score), _progress(ctx, score, "Totals by round")],
    )


def _hall(ctx: Context, cards: list[Scorecard]) -> h.Node:
    return [
        hall_is_over(cards) and hall_champion(cards),
        hall_ranking(cards),
        h.div(".tables")[[_progress(ctx, score, _title(score)) for score in cards]],
    ]


def _progress(ctx: Context, score: Scorecard, title: h.Node) -> h.Element:
    """The chart; until there is one, the code that players need."""
    if chart := totals_chart(score):
        return card(chart, title=title)
    if ctx.app.lan and score.current:
        return table_code(ctx, score)
    return card(h.p(".soft")["The chart starts when the first round is finished."], title=title)


def _title(score: Scorecard) -> h.Node:
    return [name(score.table.name), f" · {round_title(score).lower()}"]
