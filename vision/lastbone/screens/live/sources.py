"""Choosing where a live table's pictures come from."""

import htpy as h

from lastbone.game import Rules
from lastbone.screens.context import Context, Fields
from lastbone.screens.live.station import Station
from lastbone.screens.my_game import MyGame
from lastbone.screens.seam import station_at
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import ask_first, button, card, fold, labelled, submit
from lastbone.store.journal import TableCamera
from lastbone.store.lines import NewRound
from lastbone.store.topics import HOME

_AIM = "Stand the camera high over the table, looking down, with every seat in view. No video is kept."
_NO_CAMERA = "This browser offers no camera. It needs one, and an address that starts with https."
_NEEDS_HTTPS = (
    " To film with a phone, start Last Bone with --https, and scan the filming code under Join codes."
)


def choose_a_camera(ctx: Context, game: MyGame) -> h.Element:
    return card(h.p[_AIM], _choices(ctx, game), title="Choose a camera")


def pause_or_resume(ctx: Context, game: MyGame, station: Station) -> h.Element:
    if station.running:
        return button("Pause", ctx.on_tap(_pause, game.table), symbol="pause")
    return button("Resume", ctx.on_tap(_resume, game.table, game.rules), "main", "play_arrow")


def controls(ctx: Context, game: MyGame, station: Station) -> h.Node:
    """Neither loses anything."""
    afresh = button("New round", ctx.on_tap(say, game.where, NewRound()), symbol="restart_alt")
    return h.div(".pair")[pause_or_resume(ctx, game, station), afresh]


def change_camera(ctx: Context, game: MyGame, station: Station) -> h.Element:
    question = "The camera stops" + (", and its table is forgotten." if game.table == HOME else ".")
    another = button("Another camera", {"data-next-camera": ""}, symbol="cameraswitch")
    return card(
        station.is_fed_by(ctx.visitor) and h.div(".next-camera.stack")[another],
        not ctx.visitor.alone and fold("Follow it another way", _choices(ctx, game)),
        ask_first(ctx, "Stop following", question, "Stop", ctx.on_tap(_stop, game.table), "stop_circle"),
    )


def _choices(ctx: Context, game: MyGame) -> h.Node:
    film, laptop = ctx.on_tap(_use, game.table, game.rules, TableCamera("browser")), not ctx.visitor.alone
    box = h.input(name="source", value="0", autocomplete="off")
    form = h.form(".inline", ctx.on_submit(_use_host, game.table, game.rules))[
        labelled("On the laptop: a camera number, a stream's address, a video or a folder", box),
        submit("Follow", "plain"),
    ]
    return [
        h.div(".can-film")[button("Film with this device", film, "main", "videocam")],
        h.p(".soft.cannot-film")[_NO_CAMERA + _NEEDS_HTTPS * laptop],
        laptop and ctx.visitor.is_host and fold("Advanced", form),
    ]


def _use(ctx: Context, table: int, rules: Rules, camera: TableCamera, set_up: bool = True) -> None:
    key = found.key if (found := ctx.store.tables.get(table)) else ""
    station = station_at(ctx.app, table) or Station(ctx.app, key, camera)
    if camera.kind == "host":
        ctx.visitor.require_host()
        ctx.laptop.follow(station, camera, ctx.visitor.device, rules)
    else:
        station.run(camera, ctx.visitor.device, rules)
    if set_up and table != HOME:
        ctx.go_to("live", table=table, view="camera")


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
            _use(ctx, table, rules, station.camera, set_up=False)


def _stop(ctx: Context, table: int) -> None:
    if station := station_at(ctx.app, table):
        station.stop()
    ctx.close_sheet()
