"""The table: my plays or its ends first, then its picture, my tiles, and the ways to put them right."""

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.api.samples import samples
from lastbone.game.tiles import Values
from lastbone.night.openings import opening_double
from lastbone.screens.context import Attributes, Context
from lastbone.screens.now.filing import purpose_switch
from lastbone.screens.now.game import MyGame, my_game
from lastbone.screens.now.position import Position, position_now
from lastbone.screens.now.table import TableNow
from lastbone.screens.photos import inbox
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Piece
from lastbone.screens.review.editor import edit_half
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.seat import keeper
from lastbone.screens.table.answer import answer
from lastbone.screens.table.checking import corrections_card, doubts_card, table_sheets
from lastbone.screens.table.my_tiles import ask_for_my_tiles, before_the_first_tile, my_tiles, rack_sheets
from lastbone.screens.table.pictures import diagram, legend, looking_at, marks_now, table_photo
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import afterwards, button, card, columns, heading, note, reveal
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons


def show(ctx: Context) -> h.Node:
    position = position_now(ctx, game := my_game(ctx))
    table, check, rack = position.table, position.check, position.rack.draft
    mine = [*(table.draft.shots if table and table.draft else ()), *rack.shots]
    newest = max((shot for shot in mine if shot.photo), key=lambda shot: shot.id, default=None)
    shows_rack = newest is not None and newest.photo in rack.photos
    return [
        reveal([shot.photo for shot in mine if shot.photo]),
        heading("My plays" if check and check.plays is not None else "The table", back=ctx.link("home")),
        purpose_switch(ctx, newest.photo if newest else None, "rack" if shows_rack else "table"),
        _seen(ctx, position, table, check) if table and check else _start(ctx, position),
        game.line is None and (table is None or table.draft is not None) and game_button(ctx, position.rules),
        rack_sheets(ctx, position),
        table_sheets(ctx, position),
    ]


def ask_for_the_table(ctx: Context, position: Position, label: str = "Take a photo") -> h.Node:
    aim, old = "Hold the camera high, and get every played tile in the picture.", position.outdated
    if position.rules.shape == "grid":
        aim = "Get the two turned-up tiles in the picture."
    elif position.rack.lack:
        aim += " With your rack in it too, you get your plays."
    why = (
        "holds some of your tiles, so it is another round's" if position.rack.outdates_table else "is too old"
    )
    return card(
        old is not None and note("info", f"The table from {old.source}, ", ago(old.seen_at), f", {why}."),
        h.p[aim],
        photo_buttons(inbox(ctx.screen), "table", position.rules.top, label),
        before_the_first_tile(ctx, position),
    )


def _start(ctx: Context, position: Position) -> h.Element:
    tables, rack = [sample for sample in samples() if sample.scene == "layout"], position.rack
    mine = rack.draft and [ask_for_my_tiles(ctx, position), my_tiles(ctx, position)]
    return columns(ask_for_the_table(ctx, position), mine or sample_picker(ctx, tables))


def _seen(ctx: Context, position: Position, table: TableNow, check: TableCheck) -> h.Element:
    marks, draft, game = marks_now(ctx, check), table.draft, position.game

    def fix(index: int) -> Attributes:
        return edit_half(ctx, Piece(draft.shots[0], index), 0) if draft else {}

    photo, drawn = (
        table_photo(ctx, table, check, marks),
        diagram(ctx, check, marks, fix, looking_at(ctx, check, marks)),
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
                _for_the_scorecard(ctx, game, check),
            ),
        ],
        [
            photo or drawn,
            legend(marks, draft is not None),
            [note("info", notice) for notice in check.notices],
            afterwards(photo and drawn, corrections_card(ctx, position)),
        ],
    )


def _again(ctx: Context, position: Position) -> h.Node:
    slot, top, draft = inbox(ctx.screen), position.rules.top, position.table.draft if position.table else None
    return [
        button("New photo of the table", camera(slot, "table", top), symbol="photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(slot, "table", top), "quiet", "image"),
            draft is not None and button("Clear", ctx.on_tap(edits.clear, draft.slot), "quiet", "close"),
        ],
    ]


def _for_the_scorecard(ctx: Context, game: MyGame, check: TableCheck) -> h.Node:
    """The scorecard can then query a hand that claims one of the table's tiles."""
    tree = check.status.tree
    if not game.card or not game.line or not tree:
        return None
    number, (first, second) = game.line.number, check.tiles[tree.root]
    unnoted = game.rules.lead == "unused-double" and opening_double(game.card, number) is None
    opening = first if unnoted and first == second and not check.needs_review else None
    sure = tuple(check.tiles[index] for index in tree.order if not check.reading.tiles[index].doubts)
    action = ctx.on_tap(_note, game.table, number, sure, opening)
    return button(f"Use this table for round {number}", action, "quiet", "fact_check")


def _note(ctx: Context, table: int, number: int, tiles: tuple[Values, ...], opening: int | None) -> None:
    keeper(ctx).note_layout(table, number, tiles)
    if opening is not None:
        keeper(ctx).note_opening(table, number, opening)
    ctx.notify(f"Round {number}'s hands will be checked against these {len(tiles)} tiles.")
    ctx.go_to("night", table=table)
