"""My turn: the answer first, then the table's picture, my tiles, and the ways to put either right."""

import htpy as h

from lastbone.api.position import TableNow
from lastbone.api.results import TableCheck
from lastbone.api.samples import samples
from lastbone.coach.steps import TILES
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.misread import after_correction
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.table.answer import answer
from lastbone.screens.table.checking import corrections_card, doubts_card, new_round, questions, table_sheets
from lastbone.screens.table.my_tiles import (
    EACH_TURN,
    ask_for_my_tiles,
    asked_now,
    my_tiles,
    rack_sheets,
    steps_each_turn,
)
from lastbone.screens.table.pictures import diagram, legend, looking_at, marks_now, table_photo
from lastbone.screens.table.replay import replay_card
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import afterwards, button, card, columns, heading, note, reveal, select
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.store.lines import Vouched

_OUTDATED = {
    "old": "is too old.",
    "holds-mine": "holds some of your tiles, so it is another round's.",
    "new-tiles": "may be another round's, since all your tiles are new.",
}
_EACH_TURN = {
    "0": "Nothing until I ask",
    "1": "Whether I can go",
    "2": "The number to look for",
    "3": "The tiles that fit",
    "4": "The tiles that fit, and where",
}


def show(ctx: Context) -> h.Node:
    position = position_now(ctx, game := my_game(ctx))
    table, check, play, rack = position.table, position.check, position.play, position.rack.draft
    mine = [line for line in play.mine if line.photo and line.part in ("table", "rack")]
    newest = mine[-1] if mine and (table or rack or play.table.aside) else None
    part = "rack" if newest and (newest.part == "rack" or newest.photo in rack.photos) else "table"
    helped = bool(game.line and game.me and game.me.help_on) and "Your table can see that help is on."
    each_turn = select("Each turn, show me", _EACH_TURN, str(steps_each_turn(ctx)), ctx.on_value(_start_from))
    child = button("A child's turn", ctx.link("child"), symbol="child_care")
    return [
        reveal([line.id for line in mine[-1:]]),
        heading("My turn", helped, ctx.link("home")),
        purpose_switch(ctx, game.where.to(part), newest),
        questions(ctx, position),
        _seen(ctx, position, table, check) if table and check else _start(ctx, position),
        game.rules.shape != "grid" and h.div(".columns.how-much")[each_turn, child],
        game.line is None and game_button(ctx, position.rules),
        rack_sheets(ctx, position),
        table_sheets(ctx, position),
    ]


def _start(ctx: Context, position: MyPosition) -> h.Element:
    aim, where = "Hold the camera high, and get every played tile in the picture.", position.game.where
    why, last, rack = position.outdated, position.play.table.last, position.rack
    holds = position.rules.shape != "grid"
    if not holds:
        aim = "Get the two turned-up tiles in the picture."
    elif rack.lack:
        aim += " With your rack in it too, you get your plays."
    asking = card(
        why
        and last is not None
        and note("info", "The table that was seen ", ago(last.at), f" {_OUTDATED[why]}"),
        h.p[aim],
        photo_buttons(where),
        why == "new-tiles" and button("It is the same round", edits.saying(ctx, where.to("rack"), Vouched())),
        not rack.lack and button("Nothing is down yet", ctx.opens("opening"), symbol="start"),
        title="A new round?" if why in ("new-tiles", "holds-mine") else "The table",
    )
    trying = not rack.draft and sample_picker(
        ctx, [sample for sample in samples() if sample.scene == "layout"]
    )
    mine = holds and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)]
    return columns([asking, mine] if trying else asking, trying or mine)


def _seen(ctx: Context, position: MyPosition, table: TableNow, check: TableCheck) -> h.Element:
    marks, draft, where = marks_now(ctx, position), table.draft, position.game.where
    near = looking_at(ctx, position, marks)
    photo, drawn = table_photo(ctx, draft, marks, near), diagram(ctx, check, marks, fixing(ctx, draft), near)
    mine = check.rules.shape != "grid" and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)]
    # Until the answer shows my tiles, I am looking through them myself.
    searching = position.turn is not None and asked_now(ctx, position).steps < TILES
    again = h.div(".row.centred")[
        button("Choose a photo", gallery(where), "quiet", "image"),
        edits.undo(ctx, position.play, "table", "rack"),
        position.game.line is None
        and button("New round", ctx.on_tap(new_round, where), "quiet", "restart_alt"),
    ]
    # On a phone the picture follows the answer, and the rest of both columns comes after it.
    return columns(
        [
            answer(ctx, position),
            searching and mine,
            doubts_card(ctx, position),
            afterwards(
                not searching and mine,
                button("New photo of the table", camera(where), symbol="photo_camera"),
                again,
                trains_card(ctx, position),
                draft.corrected and after_correction(ctx, position.play.draft("table"), position.rules),
            ),
        ],
        [
            photo or drawn,
            legend(marks),
            [note("info", notice) for notice in check.notices],
            afterwards(photo and drawn, corrections_card(ctx, position), replay_card(ctx, position.play)),
        ],
    )


def _start_from(ctx: Context, steps: str) -> None:
    ctx.prefer(EACH_TURN, int(steps) if steps in _EACH_TURN else None)
