"""Standings for the wall. It is given scorecards only, so it cannot show a hand in play."""

import htpy as h

from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.seat import watched_card
from lastbone.web.night.standings import hall_standings, table_standings
from lastbone.web.night.views.champion import celebration
from lastbone.web.night.views.chart import totals_chart
from lastbone.web.night.views.codes import table_code
from lastbone.web.night.views.ranking import hall_ranking, table_ranking
from lastbone.web.ui.controls import button, card, chip, columns, heading, name, note, row
from lastbone.web.ui.panel import panel
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import on_tap


def show() -> None:
    now = tab()
    night = now.store.nights.get(now.number("night") or 0) or now.store.nights.tonight()
    if night is None:
        start = button("Start a game night", on_tap(go_to, "night"), "main")
        panel(
            heading("Big screen"), note("info", "The standings appear here once a night has started."), start
        )
        return
    cards = [watched_card(table.id) for table in now.store.tables.of(night.id)]
    one = next((c for c in cards if c.table.id == now.number("table") or len(cards) == 1), None)
    views: h.Node = [
        chip("Whole hall", on_tap(go_to, "big", night=night.id), one is None),
        [
            chip(name(c.table.name), on_tap(go_to, "big", night=night.id, table=c.table.id), c is one)
            for c in cards
        ],
    ]
    panel(
        h.div(".big.stack")[
            h.div(".round-title")[
                heading(name(night.title), cards[0].rules.title), len(cards) > 1 and row(views)
            ],
            _table(one) if one else _hall(cards),
        ]
    )


def _table(score: Scorecard) -> h.Node:
    return columns(
        card(table_ranking(score), title=_title(score)),
        [
            score.over and celebration(table_standings(score), score.rules),
            _progress(score, "Totals by round"),
        ],
    )


def _hall(cards: list[Scorecard]) -> h.Node:
    over = all(score.over for score in cards)
    return [
        over and celebration(hall_standings(cards), cards[0].rules, per_round=True),
        hall_ranking(cards),
        h.div(".tables")[[_progress(score, _title(score)) for score in cards]],
    ]


def _progress(score: Scorecard, title: h.Node) -> h.Element:
    """The chart; until there is one, the code that players need."""
    if chart := totals_chart(score):
        return card(chart, title=title)
    if tab().server.lan and not score.over:
        return table_code(score)
    return card(h.p(".soft")["The chart starts when the first round is finished."], title=title)


def _title(score: Scorecard) -> h.Node:
    line, rounds = score.current, score.table.rounds
    state = "finished" if line is None else f"round {line.number}" + (f" of {rounds}" if rounds else "")
    return [name(score.table.name), f" · {state}"]


SCREEN = Screen("big", "Big screen", "tv", "Standings for the wall.", show, host_only=True, wide=True)
