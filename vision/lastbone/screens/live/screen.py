"""Live table: the round as the camera follows it."""

from itertools import islice

import htpy as h

from lastbone.api.live import aim
from lastbone.draw.marks import Mark
from lastbone.play.draft import Draft
from lastbone.screens.context import Context
from lastbone.screens.live.scores import scores_card, seats_card
from lastbone.screens.live.sources import change_camera, choose_a_camera, controls
from lastbone.screens.live.station import SHOWN_SIDE, Station
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.picture import marks_alone
from lastbone.screens.seam import station_at
from lastbone.screens.table.answer import answer
from lastbone.screens.table.checking import corrections_card, doubts_card, questions, table_sheets
from lastbone.screens.table.my_tiles import ask_for_my_tiles, my_tiles, rack_sheets
from lastbone.screens.table.pictures import diagram, looking_at, marks_now
from lastbone.screens.table.replay import replay_card
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.controls import card, chip, columns, heading, name, note, row
from lastbone.screens.ui.game_choice import game_button
from lastbone.store.lines import CAMERA
from lastbone.store.topics import HOME, round_topic

EVENTS_SHOWN = 5


def show(ctx: Context) -> h.Node:
    game, back = my_game(ctx), ctx.link("more")
    table, tables = game.table, _tables(ctx, game.table)
    if table == HOME and ctx.store.nights.tonight():
        return [heading("Live table", back=back), note("info", "Scan the code on your table to follow it.")]
    ctx.watch(round_topic(table))
    choice = table == HOME and game_button(ctx, game.rules)
    if (station := station_at(ctx.app, table)) is None:
        return [heading("Live table", back=back), tables, choice, choose_a_camera(ctx, game)]
    films = station.running and station.camera.kind == "browser" and station.device == ctx.visitor.device
    return [
        heading("Live table", f"{game.rules.title} · double-{game.rules.top}", back),
        tables,
        _following(ctx, position_now(ctx, game, however_old=True), station),
        choice,
        # Tells assets/live.js what to send and what to ask for.
        h.span("#live", hidden=True, data_url=f"/api/live/{table}", data_film=films),
    ]


def _tables(ctx: Context, shown: int) -> h.Node:
    """For the host of a night, the choice of its tables."""
    night = ctx.store.nights.tonight()
    tables = [t for t in ctx.store.tables.of(night.id) if ctx.visitor.may_see(t.id)] if night else []
    return len(tables) > 1 and row(
        [chip(name(t.name), ctx.link("live", table=t.id), t.id == shown) for t in tables]
    )


def _following(ctx: Context, position: MyPosition, station: Station) -> h.Node:
    table, check, play = position.table, position.check, position.play
    sees, marks, drawn = station.shows_picture_to(ctx.visitor), list[Mark](), None
    if table and check:
        last = play.table.history.last_play([piece.place.number for piece in table.draft.pieces])
        marks = [*([] if last is None else [Mark("lit", last, "last")]), *marks_now(ctx, check)]
        drawn = diagram(ctx, check, marks, fixing(ctx, table.draft), looking_at(ctx, check, marks))
    filmed = table.draft if table and table.last.device == CAMERA else None
    picture = sees and _picture(ctx, station, filmed, marks)
    events = islice(play.table.history.latest(play.setting), EVENTS_SHOWN)
    lines = [h.li(class_={"wrong": bool(event.fault)})[event.message] for event in events]
    return [
        station.trouble and note("problem", station.trouble),
        station.ended and note("info", "That was the last picture."),
        not station.running and note("info", "Paused. The table and its replays are kept."),
        station.is_filming and table is None and note("info", "Waiting for this round's first tile."),
        questions(ctx, position),
        scores_card(ctx, position, station),
        columns(
            [
                check is not None and bool(check.tiles) and answer(ctx, position),
                picture or drawn,
                seats_card(ctx, position.game),
                controls(ctx, position.game, station),
                [note("info", advice) for advice in (aim(check) if check and filmed and picture else ())],
                doubts_card(ctx, position),
                [note("info", notice) for notice in (check.notices if check else ())],
                lines and card(h.ol(".live-events", aria_live="polite")[lines], title="Just now"),
            ],
            [
                picture and drawn,
                position.rules.shape != "grid" and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)],
                trains_card(ctx, position),
            ],
        ),
        columns(
            corrections_card(ctx, position),
            [replay_card(ctx, play, earlier=True), change_camera(ctx, position.game, station)],
        ),
        table_sheets(ctx, position),
        rack_sheets(ctx, position),
    ]


def _picture(ctx: Context, station: Station, draft: Draft | None, marks: list[Mark]) -> h.Node:
    if (photo := station.photo) is None:
        return (
            station.running
            and not (station.trouble or station.ended)
            and note("info", "Waiting for the camera…")
        )
    width, height = (round(side * SHOWN_SIDE / max(photo.size)) for side in photo.size)
    sure = [Mark("read", n) for n, piece in enumerate(draft.pieces if draft else ()) if not piece.seen.doubts]
    return h.div(".live-picture")[
        h.canvas("#live-picture", width=width, height=height),
        draft is not None and marks_alone(draft.reading, sure + marks, fixing(ctx, draft)),
    ]
