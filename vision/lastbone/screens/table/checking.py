"""What is in doubt about the table or my rack, and the ways to put either right."""

from dataclasses import replace
from functools import partial

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.game import Rules
from lastbone.play.table import Why
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import tile_list, to_check
from lastbone.screens.seat import load_draft, say, withdraw
from lastbone.screens.table.joints import joint_editor
from lastbone.screens.ui.controls import button, card, chip, fold, note, row
from lastbone.screens.ui.tiles import keypad, tile
from lastbone.store.lines import Cleared, NewRound, Where

_SET_ASIDE: dict[Why, str] = {
    "empty": "No face-up dominoes were found in that photo, so it was set aside.",
    "poor": "That photo is too blurred or too dark to go by, so it was set aside. Take it again.",
    "no-layout": "That photo shows no played tiles, so it was set aside.",
}


def set_aside(position: MyPosition) -> h.Node:
    return (why := position.photo_set_aside) and note("check", _SET_ASIDE[why])


def questions(ctx: Context, position: MyPosition) -> h.Node:
    """About my last photo, if it told nothing or fitted nothing."""
    play, table = position.play, position.play.table
    return [
        set_aside(position),
        table.before is not None
        and table.last is not None
        and card(
            h.p["This photo does not fit the table as it was last seen."],
            h.div(".pair")[
                button(
                    "Yes, a new round", ctx.on_tap(say, play.where, NewRound(), table.last.at - 0.001), "main"
                ),
                button("No, leave it out", ctx.on_tap(withdraw, play.where, table.last.id)),
            ],
            title="A new round?",
        ),
    ]


def new_round(ctx: Context, where: Where) -> None:
    say(ctx, where.to("rack"), Cleared())
    say(ctx, where.to("table"), NewRound())


def doubts_card(ctx: Context, position: MyPosition) -> h.Node:
    """For the table, with my rack if that is being advised on; or else for my rack alone."""
    table, rack = position.table, position.rack
    check = position.check or score_reading(rack.hand, position.rules)
    if not check.needs_review or not check.tiles:
        return None
    drafts = [table.draft, *[rack.draft] * bool(position.turn)] if table else [rack.draft]
    pieces = [piece for draft in drafts for piece in draft.pieces]
    doubts = to_check(ctx, pieces, (replace(doubt, of_rack=False) for doubt in check.doubts), check.rules)
    return card(doubts, edits.checked(ctx, check.rules, *drafts), title="Please check")


def corrections_card(ctx: Context, position: MyPosition) -> h.Node:
    if position.table is None or not ((draft := position.table.draft).pieces or draft.removed):
        return None
    rules = position.rules
    return card(
        [
            row(
                tile(ctx, said.values, 30),
                "is not a tile.",
                chip("Put it back", ctx.on_tap(withdraw, draft.where, line)),
            )
            for line, said in draft.removed
        ],
        fold(f"All {len(draft.pieces)} tiles", tile_list(ctx, draft.pieces, rules)),
        fold("Add a missed tile", keypad(rules.top, ctx.on_value(_add, draft.where, rules))),
        title="Something misread?",
    )


def table_sheets(ctx: Context, position: MyPosition) -> h.Node:
    if (table := position.table) is None:
        return None
    return editor(
        ctx, table.draft, position.rules.top, partial(joint_editor, ctx, table.draft, position.rules)
    )


def _add(ctx: Context, where: Where, rules: Rules, typed: str) -> None:
    """Opens the new tile's sheet, where it can be joined to its neighbours."""
    edits.add_tiles(ctx, where, rules, (), False, typed)
    ctx.open_sheet("tile", where.part, load_draft(ctx, where, rules).pieces[-1].place.number, 0)
