"""The photo says what I want: each goes to its place in the game, and opens the screen that answers."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Literal, get_args

import htpy as h

from lastbone.camera.reading import Group, Reading, Subject
from lastbone.screens.context import Context
from lastbone.screens.now.game import MyGame, my_game
from lastbone.screens.now.table import table_now
from lastbone.screens.photos import inbox
from lastbone.screens.ui.learner import learner

Purpose = Literal["hand", "rack", "table", "round"]
_LABELS: dict[Purpose, str] = {"hand": "Score", "rack": "My plays", "table": "Table", "round": "Round end"}
# These show my plays themselves, so a photo of the table or the rack stays on them.
_ADVISING = ("table", "help", "live", "train")
# A rack photographed this soon after the table is asking for its plays, not its score.
_SAME_TURN = timedelta(minutes=3)
_ABOUT_THE_LAYOUT = ("joint", "in-pieces")


def file_new_photos(ctx: Context) -> None:
    drafts, device = ctx.store.drafts, ctx.visitor.device
    for subject in get_args(Subject):
        for shot in drafts.shots(device, slot := inbox(ctx.screen, subject)):
            ctx.close_sheet()
            with ctx.store.database.transaction():
                game = my_game(ctx)
                _file(ctx, game, _purpose(ctx, game, subject, shot.reading), shot.reading, shot.photo)
                drafts.clear(device, slot)


def purpose_switch(ctx: Context, photo: str | None, shown: Purpose) -> h.Node:
    """One tap overrules the guess."""
    return (
        photo
        and h.div(".switch", role="group", aria_label="What this photo is for")[
            [
                h.button(
                    {} if purpose == shown else ctx.on_tap(_overrule, photo, purpose),
                    type="button",
                    aria_pressed="true" if purpose == shown else "false",
                )[label]
                for purpose, label in _LABELS.items()
            ]
        ]
    )


def _purpose(ctx: Context, game: MyGame, subject: Subject, reading: Reading) -> Purpose:
    kinds = {group.kind for group in reading.groups}
    if game.rules.shape == "grid":
        return "table" if ctx.screen == "home" and 0 < len(reading.tiles) < 3 else subject
    if kinds == {"rack"} and subject == "table":
        return "rack"
    if kinds == {"rack"} and ctx.screen == "home" and (table := table_now(ctx, game)) and table.laid:
        return "rack" if table.is_filmed or datetime.now(UTC) - table.seen_at < _SAME_TURN else subject
    return subject


def _overrule(ctx: Context, photo: str, purpose: Purpose) -> None:
    """Reads the photo again, and puts back whatever the wrong guess had replaced."""
    store, device, game = ctx.store, ctx.visitor.device, my_game(ctx)
    if store.photos.taken_on(photo) != device or (jpeg := store.photos.jpeg(photo)) is None:
        return
    slots = [s for s in _slots(game).values() if any(x.photo == photo for x in store.drafts.shots(device, s))]
    if not slots:
        return
    side = max(next(x for x in store.drafts.shots(device, slots[0]) if x.photo == photo).reading.size)
    has_layout = purpose == "rack" and _slots(game)["table"] in slots
    subject: Subject = "table" if has_layout else "hand" if purpose == "rack" else purpose
    reading = ctx.app.read_photo(jpeg, subject, game.rules.top, side).reading
    with store.database.transaction():
        store.drafts.put(device, "refiling", reading, photo)  # a photo that no draft shows is deleted
        for slot in slots:
            store.drafts.clear(device, slot)
            store.drafts.move(device, f"before:{slot}", slot)
        if has_layout and _my_tiles(reading, or_loose=True):
            _file(ctx, game, "table", reading, photo, wants_plays=True)
        else:
            _file(ctx, game, purpose, _as_one_hand(reading) if has_layout else reading, photo)
        store.drafts.clear(device, "refiling")


def _slots(game: MyGame) -> dict[Purpose, str]:
    return {
        "hand": "hand",
        "rack": game.slot("rack"),
        "table": game.slot("table"),
        "round": game.slot("round"),
    }


def _file(
    ctx: Context,
    game: MyGame,
    purpose: Purpose,
    reading: Reading,
    photo: str | None,
    wants_plays: bool = False,
) -> None:
    slots, drafts, device = _slots(game), ctx.store.drafts, ctx.visitor.device

    def put(slot: str, part: Reading) -> None:
        drafts.clear(device, f"before:{slot}")
        drafts.move(device, slot, f"before:{slot}")
        drafts.put(device, slot, part, photo)

    loose = wants_plays or not drafts.shots(device, slots["rack"])
    if purpose == "table" and game.rules.shape != "grid" and (mine := _my_tiles(reading, or_loose=loose)):
        doubts = tuple(doubt for doubt in reading.doubts if doubt.kind not in _ABOUT_THE_LAYOUT)
        put(slots["rack"], replace(reading.only(mine), doubts=doubts))
        reading = reading.only(n for n in range(len(reading.tiles)) if n not in mine)
    put(slots[purpose], reading)
    here = {name: value for name, value in ctx.params.items() if name in ("table", "round")}
    if purpose == "round":
        ctx.go_to("round", table=game.line and game.table, round=game.line and game.line.number)
    elif purpose == "hand":
        ctx.go_to("score", **here)
    elif ctx.screen not in _ADVISING:
        may_be_helped = game.me is None or game.me.help_on
        teaches = learner(ctx).child and may_be_helped and drafts.shots(device, slots["rack"])
        ctx.go_to("help" if teaches else "table", **here)


def _my_tiles(reading: Reading, or_loose: bool) -> tuple[int, ...]:
    """The nearest rack beside a layout. With `or_loose`, a hand that lies there alone will do."""
    beside = [group for group in reading.groups if group.kind != "layout"]
    racks = [group for group in beside if group.kind == "rack"]
    if len(beside) == len(reading.groups) or not (racks or (or_loose and len(beside) == 1)):
        return ()
    lowest = max(racks or beside, key=lambda g: max(y for n in g.tiles for _, y in reading.tiles[n].corners))
    return lowest.tiles


def _as_one_hand(reading: Reading) -> Reading:
    everything = Group("hand", tuple(range(len(reading.tiles))))
    doubts = tuple(doubt for doubt in reading.doubts if doubt.kind not in _ABOUT_THE_LAYOUT)
    return replace(reading, joints=(), groups=(everything,) * bool(reading.tiles), centre=None, doubts=doubts)
