"""Live table: the round as the camera follows it."""

from dataclasses import replace
from functools import partial

import htpy as h

from lastbone.api.live import LiveState
from lastbone.api.wording import sentences
from lastbone.draw.marks import Mark
from lastbone.screens.context import Context
from lastbone.screens.live.fixing import fix, fixing_sheet, tiles_card
from lastbone.screens.live.replay import replay_card
from lastbone.screens.live.sources import change_camera, choose_a_camera, controls
from lastbone.screens.live.station import SHOWN_SIDE, Station, stop_following
from lastbone.screens.live.turns import turn_card
from lastbone.screens.now.game import MyGame, my_game
from lastbone.screens.now.position import position_now
from lastbone.screens.now.table import as_table
from lastbone.screens.review.picture import marks_alone
from lastbone.screens.table.answer import answer
from lastbone.screens.table.my_tiles import ask_for_my_tiles, my_tiles, rack_sheets
from lastbone.screens.table.pictures import diagram, looking_at, marks_now
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.controls import card, chip, columns, heading, name, note, row
from lastbone.screens.ui.game_choice import game_button
from lastbone.store.topics import HOME, live_topic

EVENTS_SHOWN = 5


def show(ctx: Context) -> h.Node:
    game, back = my_game(ctx), ctx.link("more")
    table, tables = game.table, _tables(ctx, game.table)
    if table == HOME and ctx.store.nights.tonight():
        return [heading("Live table", back=back), note("info", "Scan the code on your table to follow it.")]
    ctx.watch(live_topic(table))
    stamp = ctx.store.changes.stamp(live_topic(table))
    if (station := ctx.app.stations.get(table)) is None:
        choice = table == HOME and game_button(ctx, game.rules)
        rules = game.card.rules if game.card else game.rules
        return [heading("Live table", back=back), tables, choice, choose_a_camera(ctx, table, rules)]
    lead = f"{station.rules.title} · double-{station.rules.top}"
    return [
        heading("Live table", lead, back),
        tables,
        _following(ctx, game, station),
        _hooks(ctx, station, stamp),
    ]


def _tables(ctx: Context, shown: int) -> h.Node:
    """For the host of a night, the choice of its tables."""
    night = ctx.store.nights.tonight()
    tonight = ctx.store.tables.of(night.id) if night else []
    for ended in ctx.app.stations.keys() - ({t.id for t in tonight} or {HOME}):
        stop_following(ctx.app, ended)
    tables = [t for t in tonight if ctx.visitor.may_see(t.id)]
    return len(tables) > 1 and row(
        [chip(name(t.name), ctx.link("live", table=t.id), t.id == shown) for t in tables]
    )


def _hooks(ctx: Context, station: Station, stamp: str) -> h.Element:
    """Tells assets/live.js what to send and what to ask for."""
    mine = station.device == ctx.visitor.device
    return h.span(
        "#live",
        hidden=True,
        data_url=f"/api/live/{station.table}",
        data_stamp=stamp,
        data_source=station.source,
        data_film=mine and station.source == "browser",
    )


def _following(ctx: Context, game: MyGame, station: Station) -> h.Node:
    state = station.live.state
    position = position_now(ctx, game, as_table(station, state))
    check, sees = position.check or state.check, station.shows_picture_to(ctx.visitor)
    marks, tree = marks_now(ctx, check), check.status.tree
    if state.last_play is not None:
        marks.insert(0, Mark("lit", state.last_play, "last"))
    # Tiles off the layout may be somebody's hand.
    offered = list(range(len(check.tiles))) if sees or check.rules.shape == "grid" else []
    offered = offered or (list(tree.order) if tree else [])
    doubts = list(sentences(check.doubts)) if sees and check.tiles else []
    if check.needs_review and tree and not sees:
        doubts = ["The camera is not sure of everything. Look at the real table before you play."]
    drawn = diagram(ctx, check, marks, partial(fix, ctx, state), looking_at(ctx, check, marks))
    filmed = sees and _picture(ctx, station, state, marks)
    return [
        station.trouble and note("problem", station.trouble),
        station.source is None and note("info", "Paused. The table and its replays are kept."),
        columns(
            [
                bool(check.tiles) and answer(ctx, position),
                filmed or drawn,
                controls(ctx, station),
                [note("info", advice) for advice in state.aim if station.photo and (sees or not tree)],
                [note("check", doubt) for doubt in doubts[:3]],
                [note("info", notice) for notice in check.notices],
                _plays_so_far(station),
            ],
            [
                filmed and drawn,
                check.rules.shape != "grid" and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)],
                trains_card(ctx, position),
            ],
        ),
        columns(
            [tiles_card(ctx, station, state, offered), turn_card(ctx, station)],
            [replay_card(ctx, station.live.replays(), tree is not None), change_camera(ctx, station)],
        ),
        fixing_sheet(ctx, station, state, offered),
        rack_sheets(ctx, position),
    ]


def _picture(ctx: Context, station: Station, state: LiveState, marks: list[Mark]) -> h.Node:
    if station.photo is None:
        return (
            station.source in ("browser", "host")
            and not station.trouble
            and note("info", "Waiting for the camera…")
        )
    reading = replace(state.check.reading, size=station.photo.size)
    width, height = (round(side * SHOWN_SIDE / max(reading.size)) for side in reading.size)
    seen = [Mark("read", n) for n, tile in enumerate(reading.tiles) if not tile.doubts]
    return h.div(".live-picture")[
        h.canvas("#live-picture", width=width, height=height),
        marks_alone(reading, seen + marks, lambda index, _: fix(ctx, state, index)),
    ]


def _plays_so_far(station: Station) -> h.Node:
    lines = [
        h.li(class_={"wrong": bool(e.fault)})[e.message] for e in station.live.recent_events(EVENTS_SHOWN)
    ]
    return lines and card(h.ol(".live-events", aria_live="polite")[lines], title="Just now")
