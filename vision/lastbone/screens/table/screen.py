"""The table: my plays or its ends first, then its picture, my tiles, and the ways to put them right."""

import htpy as h

from lastbone.api.position import TableNow
from lastbone.api.results import TableCheck
from lastbone.api.samples import samples
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.table.answer import answer
from lastbone.screens.table.checking import corrections_card, doubts_card, new_round, questions, table_sheets
from lastbone.screens.table.my_tiles import ask_for_my_tiles, before_the_first_tile, my_tiles, rack_sheets
from lastbone.screens.table.pictures import diagram, legend, looking_at, marks_now, table_photo
from lastbone.screens.table.replay import replay_card
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import afterwards, button, card, columns, heading, note, reveal
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.store.lines import Vouched

_OUTDATED = {
    "old": "is too old.",
    "holds-mine": "holds some of your tiles, so it is another round's.",
    "new-tiles": "may be another round's, since all your tiles are new.",
}


def show(ctx: Context) -> h.Node:
    position = position_now(ctx, game := my_game(ctx))
    table, check, play = position.table, position.check, position.play
    mine = [line for line in play.mine if line.photo and line.part in ("table", "rack")]
    newest = mine[-1] if mine and (table or position.rack.draft or play.table.aside) else None
    part = (
        "rack"
        if newest and (newest.part == "rack" or newest.photo in position.rack.draft.photos)
        else "table"
    )
    return [
        reveal([line.id for line in mine[-1:]]),
        heading("My plays" if check and check.plays is not None else "The table", back=ctx.link("home")),
        purpose_switch(ctx, game.where.to(part), newest),
        questions(ctx, position),
        _seen(ctx, position, table, check) if table and check else _start(ctx, position),
        game.line is None and game_button(ctx, position.rules),
        rack_sheets(ctx, position),
        table_sheets(ctx, position),
    ]


def ask_for_the_table(ctx: Context, position: MyPosition, label: str = "Take a photo") -> h.Node:
    aim, where = "Hold the camera high, and get every played tile in the picture.", position.game.where
    if position.rules.shape == "grid":
        aim = "Get the two turned-up tiles in the picture."
    elif position.rack.lack:
        aim += " With your rack in it too, you get your plays."
    why, last = position.outdated, position.play.table.last
    return card(
        why
        and last is not None
        and note("info", "The table that was seen ", ago(last.at), f" {_OUTDATED[why]}"),
        h.p[aim],
        photo_buttons(where, label),
        why == "new-tiles" and button("It is the same round", edits.saying(ctx, where.to("rack"), Vouched())),
        before_the_first_tile(ctx, position),
        title="A new round?" if why in ("new-tiles", "holds-mine") else None,
    )


def _start(ctx: Context, position: MyPosition) -> h.Element:
    tables, rack = [sample for sample in samples() if sample.scene == "layout"], position.rack
    mine = rack.draft and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)]
    return columns(ask_for_the_table(ctx, position), mine or sample_picker(ctx, tables))


def _seen(ctx: Context, position: MyPosition, table: TableNow, check: TableCheck) -> h.Element:
    marks, draft, game = marks_now(ctx, check), table.draft, position.game

    photo, drawn = (
        table_photo(ctx, draft, check, marks),
        diagram(ctx, check, marks, fixing(ctx, draft), looking_at(ctx, check, marks)),
    )
    may_be_helped = bool(check.plays) and (game.me is None or game.me.help_on)
    holds_tiles = check.rules.shape != "grid"
    # On a phone the picture follows the answer, and the rest of both columns comes after it.
    return columns(
        [
            answer(ctx, position),
            doubts_card(ctx, position),
            afterwards(
                holds_tiles and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)],
                may_be_helped and button("Which is best?", ctx.link("help", step="best"), symbol="star"),
                _again(ctx, position),
                trains_card(ctx, position),
                draft.corrected and edits.offer_to_learn(ctx),
            ),
        ],
        [
            photo or drawn,
            legend(marks),
            [note("info", notice) for notice in check.notices],
            afterwards(photo and drawn, corrections_card(ctx, position), replay_card(ctx, position.play)),
        ],
    )


def _again(ctx: Context, position: MyPosition) -> h.Node:
    where = position.game.where
    return [
        button("New photo of the table", camera(where), symbol="photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(where), "quiet", "image"),
            edits.undo(ctx, position.play, "table", "rack"),
            position.game.line is None
            and button("New round", ctx.on_tap(new_round, where), "quiet", "restart_alt"),
        ],
    ]
