"""Choosing where a live table's pictures come from."""

import htpy as h

from lastbone.game import Rules
from lastbone.screens.context import Context, Fields
from lastbone.screens.live.station import Station
from lastbone.screens.my_game import MyGame
from lastbone.screens.seam import station_at
from lastbone.screens.table.checking import new_round
from lastbone.screens.ui.controls import ask_first, button, card, fold, labelled, submit
from lastbone.store.journal import TableCamera
from lastbone.store.topics import HOME

_AIM = "Fix the camera high over the table, looking down, with room for the layout to grow. No video is kept."
_NEEDS_HTTPS = (
    "To film with a phone, start Last Bone with --https, and scan the filming code under Join codes. "
    "Photos work either way."
)


def choose_a_camera(ctx: Context, game: MyGame) -> h.Element:
    return card(h.p[_AIM], _choices(ctx, game), title="Choose a camera")


def controls(ctx: Context, game: MyGame, station: Station) -> h.Node:
    """Pause and New round. Neither loses anything."""
    if station.running:
        first = button("Pause", ctx.on_tap(_pause, game.table), symbol="pause")
    else:
        first = button("Resume", ctx.on_tap(_resume, game.table, game.rules), symbol="play_arrow")
    return h.div(".pair")[first, button("New round", ctx.on_tap(new_round, game.where), symbol="restart_alt")]


def change_camera(ctx: Context, game: MyGame, station: Station) -> h.Element:
    question = "The camera stops" + (", and its table is forgotten." if game.table == HOME else ".")
    filming = station.running and station.camera.kind == "browser" and station.device == ctx.visitor.device
    return card(
        filming
        and h.div(".next-camera.stack")[
            button("Another camera", {"data-next-camera": ""}, symbol="cameraswitch")
        ],
        fold("Follow it another way", _choices(ctx, game)),
        ask_first(ctx, "Stop following", question, "Stop", ctx.on_tap(_stop, game.table), "stop_circle"),
    )


def _choices(ctx: Context, game: MyGame) -> h.Node:
    film = ctx.on_tap(_use, game.table, game.rules, TableCamera("browser"))
    box = h.input(name="source", value="0", autocomplete="off")
    return [
        h.div(".can-film")[button("Film with this device", film, "main", "videocam")],
        h.p(".soft.cannot-film")[_NEEDS_HTTPS],
        button(
            "Take a photo now and then", ctx.link("table", table=game.table or None), symbol="photo_camera"
        ),
        ctx.visitor.is_host
        and h.form(".inline", ctx.on_submit(_use_host, game.table, game.rules))[
            labelled("On the laptop: a camera number, a stream's address, a video or a folder", box),
            submit("Follow", "plain"),
        ],
    ]


def _use(ctx: Context, table: int, rules: Rules, camera: TableCamera) -> None:
    key = found.key if (found := ctx.store.tables.get(table)) else ""
    station = station_at(ctx.app, table) or Station(ctx.app, key, camera)
    if camera.kind == "host":
        ctx.visitor.require_host()
        ctx.laptop.follow(station, camera, ctx.visitor.device, rules)
    else:
        station.run(camera, ctx.visitor.device, rules)


def _use_host(ctx: Context, table: int, rules: Rules, fields: Fields) -> None:
    _use(ctx, table, rules, TableCamera("host", fields.get("source", "").strip()))


def _pause(ctx: Context, table: int) -> None:
    if station := station_at(ctx.app, table):
        station.pause()


def _resume(ctx: Context, table: int, rules: Rules) -> None:
    if (station := station_at(ctx.app, table)) and not station.running:
        if station.camera.kind == "browser" and station.device:
            station.run(station.camera, station.device, rules)
        else:
            _use(ctx, table, rules, station.camera)


def _stop(ctx: Context, table: int) -> None:
    if station := station_at(ctx.app, table):
        station.stop()
    ctx.close_sheet()
