"""Choosing where a live table's pictures come from."""

import htpy as h

from lastbone.game import Rules
from lastbone.screens.context import Context, Fields
from lastbone.screens.live.station import CameraKind, Station, stop_following
from lastbone.screens.ui.controls import ask_first, button, card, fold, labelled, submit

_AIM = "Fix the camera high over the table, looking down, with room for the layout to grow. No video is kept."
_NEEDS_HTTPS = "A phone can film only when Last Bone is started with --lan --https. Photos work either way."


def choose_a_camera(ctx: Context, table: int, rules: Rules) -> h.Element:
    return card(h.p[_AIM], _choices(ctx, table, rules), title="Choose a camera")


def controls(ctx: Context, station: Station) -> h.Node:
    """Pause and New round. Neither loses anything."""
    table, mine = station.table, station.device == ctx.visitor.device
    snap = {"data-camera": f"/api/live/{table}/frame?expect=table"}
    if station.source is None:
        first = button("Resume", ctx.on_tap(_resume, table), symbol="play_arrow")
    else:
        first = button("Pause", ctx.on_tap(_pause, table), symbol="pause")
    return [
        station.source == "snaps" and mine and button("Photograph the table", snap, "main", "photo_camera"),
        h.div(".pair")[first, button("New round", ctx.on_tap(_new_round, table), symbol="restart_alt")],
    ]


def change_camera(ctx: Context, station: Station) -> h.Element:
    question = "The camera stops, and the table and its replays are forgotten. Scores are kept."
    filming = station.source == "browser" and station.device == ctx.visitor.device
    return card(
        filming
        and h.div(".next-camera.stack")[
            button("Another camera", {"data-next-camera": ""}, symbol="cameraswitch")
        ],
        fold("Follow it another way", _choices(ctx, station.table, station.rules)),
        ask_first(ctx, "Stop following", question, "Stop", ctx.on_tap(_stop, station.table), "stop_circle"),
    )


def _choices(ctx: Context, table: int, rules: Rules) -> h.Node:
    film, snap = ctx.on_tap(_use, table, rules, "browser"), ctx.on_tap(_use, table, rules, "snaps")
    box = h.input(name="source", value="0", autocomplete="off")
    return [
        h.div(".can-film")[button("Film with this device", film, "main", "videocam")],
        h.p(".soft.cannot-film")[_NEEDS_HTTPS],
        button("Take a photo now and then", snap, symbol="photo_camera"),
        ctx.visitor.is_host
        and h.form(".inline", ctx.on_submit(_use_host, table, rules))[
            labelled("On the laptop: a camera number, a stream's address, a video or a folder", box),
            submit("Follow", "plain"),
        ],
    ]


def _use(ctx: Context, table: int, rules: Rules, source: CameraKind) -> None:
    ctx.app.stations.setdefault(table, Station(ctx.app, table, rules)).use(source, ctx.visitor.device)


def _use_host(ctx: Context, table: int, rules: Rules, fields: Fields) -> None:
    ctx.visitor.require_host()
    station = ctx.app.stations.get(table) or Station(ctx.app, table, rules)
    ctx.laptop.follow(station, fields.get("source", "").strip())
    ctx.app.stations[table] = station


def _pause(ctx: Context, table: int) -> None:
    if station := ctx.app.stations.get(table):
        station.use(None, station.device)


def _resume(ctx: Context, table: int) -> None:
    if (station := ctx.app.stations.get(table)) and station.source is None:
        kind, address = station.camera
        if kind == "host":
            ctx.visitor.require_host()
            ctx.laptop.follow(station, address)
        else:
            station.use(kind, station.device or ctx.visitor.device)


def _new_round(ctx: Context, table: int) -> None:
    if station := ctx.app.stations.get(table):
        station.new_round()


def _stop(ctx: Context, table: int) -> None:
    stop_following(ctx.app, table)
    ctx.close_sheet()
