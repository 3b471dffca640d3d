"""Live table: the camera's set-up and its picture, or the round in large type."""

from itertools import islice

import htpy as h

from lastbone.draw.marks import Mark, table_marks
from lastbone.screens.context import Context
from lastbone.screens.live.big_screen import filmed_table
from lastbone.screens.live.seats import Seats
from lastbone.screens.live.sources import change_camera, choose_a_camera, controls, pause_or_resume
from lastbone.screens.live.station import SHOWN_SIDE, Station
from lastbone.screens.live.wall import voice_switch, wall
from lastbone.screens.my_game import MyGame, MyPosition, my_game, position_now
from lastbone.screens.night.words import round_title
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.picture import marks_alone
from lastbone.screens.seam import station_at
from lastbone.screens.table.checking import corrections_card, doubts_card, table_sheets
from lastbone.screens.table.replay import replay_card
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, row
from lastbone.screens.ui.game_choice import game_button
from lastbone.store.lines import CAMERA
from lastbone.store.topics import HOME, round_topic

EVENTS_SHOWN = 5


def show(ctx: Context) -> h.Node:
    game, back = my_game(ctx), ctx.link("home")
    table, title = game.table, "Hands free"
    if table == HOME and ctx.store.nights.tonight():
        return [heading(title, back=back), note("info", "Scan the code on your table to follow it.")]
    ctx.watch(round_topic(table))
    if (station := station_at(ctx.app, table)) is None:
        start = table == HOME and ctx.visitor.is_host and button("Start a game first", ctx.link("night"))
        keeps = start and card(h.p["With a game on, the camera keeps its score too."], start)
        return [heading(title, back=back), _choices(ctx, game), choose_a_camera(ctx, game), keeps]
    seats, view = Seats(ctx, game), ctx.params.get("view")
    sets_up = (
        station.shows_picture_to(ctx.visitor) and view != "large" and (view or seats.next or table == HOME)
    )
    return [
        [
            heading(title, f"{game.rules.title} · double-{game.rules.top}", back),
            _set_up(ctx, game, station, seats),
        ]
        if sets_up and (game.line or table == HOME)
        else _large(ctx, game, station, seats),
        # Tells assets/live.js what to send and what to ask for.
        h.span("#live", hidden=True, data_url=f"/api/live/{table}", data_film=station.is_fed_by(ctx.visitor)),
    ]


def _choices(ctx: Context, game: MyGame) -> h.Node:
    """Of the game, or for the host of a night, of its tables."""
    if (night := ctx.store.nights.tonight()) is None:
        return game_button(ctx, game.rules)
    tables = [table for table in ctx.store.tables.of(night.id) if ctx.visitor.may_see(table.id)]
    chips = [chip(name(t.name), ctx.link("live", table=t.id), t.id == game.table) for t in tables]
    return len(tables) > 1 and row(chips)


def _large(ctx: Context, game: MyGame, station: Station, seats: Seats) -> h.Node:
    score, table = game.card, game.table or None
    camera = ctx.link("live", table=table, view="camera")
    sets_up = station.shows_picture_to(ctx.visitor) and bool(game.line or not score)
    is_over, again = bool(score and score.over), ctx.link("night", table=table, view="again")
    return h.div(".big")[
        h.div(".round-title")[
            heading(round_title(score) if score else game.rules.title),
            sets_up and seats.next and ctx.visitor.is_host and button(f"Seat {seats.next}", camera, "main"),
            not station.running and pause_or_resume(ctx, game, station),
            is_over and ctx.visitor.is_host and button("New game, same players", again, "main"),
            h.div(".row.controls")[
                voice_switch(ctx), sets_up and chip("Camera", camera), chip("Leave", ctx.link("home"))
            ],
        ],
        filmed_table(ctx, station, score)
        if score
        else h.div(".stage.alone")[wall(ctx, station, None, game.rules)],
    ]


def _set_up(ctx: Context, game: MyGame, station: Station, seats: Seats) -> h.Node:
    position = position_now(ctx, game, however_old=True)
    events = islice(position.play.table.history.latest(position.play.setting), EVENTS_SHOWN)
    lines = [h.li(class_={"wrong": bool(event.fault)})[event.message] for event in events]
    large = ctx.link("live", table=game.table or None, view="large")
    return [
        _choices(ctx, game),
        columns(
            [
                station.photo is not None and [seats.question(), _picture(ctx, station, position, seats)],
                station.is_filming and seats.guide(position.play.table),
                station.photo is None and station.running and note("info", "Waiting for the camera…"),
                button("Show it in large type", large, "plain" if seats.next else "main", "fullscreen"),
                controls(ctx, game, station),
                doubts_card(ctx, position),
                corrections_card(ctx, position),
            ],
            [
                wall(ctx, station, game.card, game.rules),
                lines and card(h.ol(".live-events")[lines], title="Just now"),
                replay_card(ctx, position.play),
                change_camera(ctx, game, station),
            ],
        ),
        table_sheets(ctx, position),
    ]


def _picture(ctx: Context, station: Station, position: MyPosition, seats: Seats) -> h.Node:
    assert station.photo is not None
    size, table, marks = station.photo.size, position.table, None
    width, height = (round(side * SHOWN_SIDE / max(size)) for side in size)
    if table and table.last.device == CAMERA:
        read = [Mark("doubt" if p.seen.doubts else "read", n) for n, p in enumerate(table.draft.pieces)]
        marks = marks_alone(table.draft.reading, read + table_marks(table.status), fixing(ctx, table.draft))
    return h.div(".live-picture", style=f"--shape: {width / height:.3f}")[
        h.canvas("#live-picture", width=width, height=height), marks, seats.on_picture(size)
    ]
