"""Live table: the round as the camera follows it."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from lastbone.api.live import LiveState
from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.api.wording import sentences
from lastbone.camera.reading import Reading
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, table_marks
from lastbone.screens.context import Context
from lastbone.screens.live.fixing import fix, fixing_sheet, tiles_card
from lastbone.screens.live.replay import replay_card
from lastbone.screens.live.sources import change_camera, choose_a_camera
from lastbone.screens.live.station import SHOWN_SIDE, Station, may_follow, stop_following
from lastbone.screens.live.turns import turn_card
from lastbone.screens.review.editor import editor
from lastbone.screens.review.picture import marked
from lastbone.screens.seat import my_rack, watched_card
from lastbone.screens.table.my_tiles import my_cards, plays_to_show
from lastbone.screens.table.trains import remembered_tags, trains_card
from lastbone.screens.table.verdict import verdict
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, row
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.store.topics import HOME, live_topic


def show(ctx: Context) -> h.Node:
    table, tables = _tables(ctx)
    if table == HOME and ctx.store.nights.tonight():
        return [heading("Live table"), note("info", "Scan the code on your table to follow it.")]
    ctx.watch(live_topic(table))
    stamp = ctx.store.changes.stamp(live_topic(table))
    rules = chosen_rules(ctx) if table == HOME else watched_card(ctx, table).rules
    if (station := ctx.app.stations.get(table)) is None:
        game = table == HOME and game_button(ctx, rules)
        return [heading("Live table"), tables, game, choose_a_camera(ctx, table, rules)]
    lead = f"{station.rules.title} · double-{station.rules.top}"
    return [heading("Live table", lead), tables, _following(ctx, station), _hooks(ctx, station, stamp)]


def _tables(ctx: Context) -> tuple[int, h.Node]:
    """The table in view, and for the host of a night the choice of the others."""
    night = ctx.store.nights.tonight()
    tonight = ctx.store.tables.of(night.id) if night else []
    for ended in ctx.app.stations.keys() - ({t.id for t in tonight} or {HOME}):
        stop_following(ctx.app, ended)
    tables = [t for t in tonight if may_follow(ctx.visitor, t.id)]
    shown = next((t.id for t in tables if t.id == ctx.number("table")), tables[0].id if tables else HOME)
    chips = [chip(name(t.name), ctx.link("live", table=t.id), t.id == shown) for t in tables]
    return shown, len(tables) > 1 and row(chips)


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


def _following(ctx: Context, station: Station) -> h.Node:
    state, rack, visitor = station.live.state, my_rack(ctx), ctx.visitor
    check = with_hand(ctx, state, rack.reading if rack and not rack.crowded else None)
    plays, tree = plays_to_show(ctx, check), check.status.tree
    marks = table_marks(check.status, plays)
    if state.last_play is not None:
        marks.insert(0, Mark("lit", state.last_play, "last"))
    sees = station.shows_picture_to(visitor)
    # Tiles off the layout may be somebody's hand.
    offered = list(range(len(check.tiles))) if sees or check.rules.shape == "grid" else []
    offered = offered or (list(tree.order) if tree else [])
    doubts = list(sentences(check.doubts)) if sees and check.tiles else []
    if check.needs_review and tree and not sees:
        doubts = ["The camera is not sure of everything. Look at the real table before you play."]
    snap = {"data-camera": f"/api/live/{station.table}/frame?expect=table"}
    drawn = Markup(table_svg(check.status, marks=marks, reading=check.reading))
    diagram = tree is not None and h.div(".diagram")[drawn]
    return [
        station.trouble and note("problem", station.trouble),
        station.source == "snaps"
        and station.device == visitor.device
        and button("Photograph the table", snap, "main", "photo_camera"),
        columns(
            [
                _picture(ctx, station, state, marks) if sees else diagram,
                [note("info", advice) for advice in state.aim if station.photo and (sees or not tree)],
                verdict(check),
                [note("check", doubt) for doubt in doubts[:3]],
                _plays_so_far(station),
            ],
            [
                sees and diagram,
                check.rules.shape != "grid" and my_cards(ctx, rack, check),
                trains_card(ctx, check.status),
            ],
        ),
        columns(
            [tiles_card(ctx, state, offered), turn_card(ctx, station)],
            [replay_card(ctx, station.live.rounds(), tree is not None), change_camera(ctx, station)],
        ),
        fixing_sheet(ctx, station, state, offered),
        editor(ctx, rack, check.rules.top),
    ]


def with_hand(ctx: Context, state: LiveState, hand: Reading | None) -> TableCheck:
    """The table judged for this player alone: a rack that the camera can see may be someone else's."""
    reading, rules = state.check.reading, state.check.rules
    check = check_reading(reading, rules, hand, tags=remembered_tags(ctx, reading, state.check.status))
    problems = tuple(dict.fromkeys((*check.problems, *state.out_of_order)))
    check = replace(check, status=replace(check.status, problems=problems))
    return check if hand else replace(check, hand=None, plays=None)


def _picture(ctx: Context, station: Station, state: LiveState, marks: list[Mark]) -> h.Node:
    if station.photo is None:
        return station.source != "snaps" and not station.trouble and note("info", "Waiting for the camera…")
    reading = replace(state.check.reading, size=station.photo.size)
    width, height = (round(side * SHOWN_SIDE / max(reading.size)) for side in reading.size)
    seen = [Mark("doubt", n, "?") if t.doubts else Mark("read", n) for n, t in enumerate(reading.tiles)]
    return h.div(".live-picture")[
        h.canvas("#live-picture", width=width, height=height),
        marked(reading, seen + marks, tap=lambda index, _: fix(ctx, state, index)),
    ]


def _plays_so_far(station: Station) -> h.Node:
    lines = [h.li(class_={"wrong": bool(e.fault)})[e.message] for e in reversed(list(station.events))]
    return lines and card(h.ol(".live-events", aria_live="polite")[lines], title="Just now")
