"""Standings for the wall, and the round itself where a camera is on it. It never shows a hand in play."""

import math

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, hall_is_over, hall_standings, table_standings, winners
from lastbone.screens.context import Context
from lastbone.screens.live.station import Station
from lastbone.screens.live.wall import voice_switch, wall
from lastbone.screens.night.champion import Win, celebration, hall_win, podium, table_win
from lastbone.screens.night.chart import totals_chart
from lastbone.screens.night.ranking import hall_ranking, table_ranking
from lastbone.screens.night.words import round_title
from lastbone.screens.seam import station_at
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import button, card, chip, heading, name, note
from lastbone.screens.ui.qr import join_code
from lastbone.store.records import Night, Table
from lastbone.store.topics import round_topic

# What can still be read from the back of a room.
_MOST_RANKED, _MOST_CHARTS = 40, 4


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
    ctx.watch(*(round_topic(score.table.id) for score in cards))
    station = one and station_at(ctx.app, one.table.id)
    voice = bool(ctx.app.stations) and voice_switch(ctx)
    controls = h.div(".row.controls")[len(cards) > 1 and views, voice, chip("Leave", ctx.link("night"))]
    return h.div(".big")[
        h.div(".round-title")[heading(name(night.title), cards[0].rules.title), controls],
        _hall(ctx, cards)
        if one is None
        else filmed_table(ctx, station, one)
        if station
        else _table(ctx, one),
    ]


def filmed_table(ctx: Context, station: Station, score: Scorecard) -> h.Node:
    won = score.over and _honours(table_win(ctx, score), table_standings(score))
    return [
        h.div(".stage.filmed")[wall(ctx, station, score, score.rules)],
        h.div(".stage")[won, card(table_ranking(score), title="Standings")],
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
    won = score.over and _honours(table_win(ctx, score), table_standings(score))
    return [
        card(table_ranking(score), title=_title(score)),
        h.div(".stage")[won, _progress(ctx, score, "Totals by round", charted=True)],
    ]


def _hall(ctx: Context, cards: list[Scorecard]) -> h.Node:
    if hall_is_over(cards) and (won := _honours(hall_win(cards), hall_standings(cards))):
        beside = h.div(".stage")[won]
    else:
        across = math.ceil(math.sqrt(len(cards))) if len(cards) > 2 else 1
        beside = h.div(".stage.several", style=f"--across: {across}")[
            [_progress(ctx, score, _title(score), charted=len(cards) <= _MOST_CHARTS) for score in cards]
        ]
    return [hall_ranking(cards, _MOST_RANKED), beside]


def _honours(win: Win, standings: list[Standing]) -> h.Node:
    return bool(win.best) and h.div(".honours")[celebration(win), podium(standings)]


def _progress(ctx: Context, score: Scorecard, title: h.Node, *, charted: bool) -> h.Element:
    """The chart, or where there is no room the leader; until there is one, the code that players need."""
    if charted and score.current and (station := station_at(ctx.app, score.table.id)):
        return h.div(".filmed")[h.h2[title], wall(ctx, station, score, score.rules)]
    if charted and (chart := totals_chart(score)):
        return card(chart, title=title)
    if best := winners(table_standings(score)):
        return card(h.p[h.b[name(", ".join(row.name for row in best))], f" · {best[0].score}"], title=title)
    if ctx.app.lan and score.current:
        return card(join_code(ctx, score.table.key, "night"), title=name(score.table.name))
    return card(h.p(".soft")["No round is finished yet."], title=title)


def _title(score: Scorecard) -> h.Node:
    return [name(score.table.name), f" · {round_title(score).lower()}"]
