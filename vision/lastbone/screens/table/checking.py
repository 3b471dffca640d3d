"""What the camera doubts about the table or my rack, and the ways to put either right."""

from dataclasses import replace
from functools import partial

import htpy as h

from lastbone.api.wording import sentences
from lastbone.screens.context import Context
from lastbone.screens.now.position import Position
from lastbone.screens.review import edits
from lastbone.screens.review.draft import load_draft
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import tile_list
from lastbone.screens.table.joints import joint_editor
from lastbone.screens.ui.controls import button, card, fold, note
from lastbone.screens.ui.tiles import keypad

_NOT_MINE = "The camera is not sure of everything on the table. Look at the real one before you play."


def doubts_card(ctx: Context, position: Position) -> h.Node:
    check, table, rack = position.check, position.table, position.rack
    if check is None or table is None or not check.needs_review:
        return None
    drafts = [draft for draft in (table.draft, check.plays is not None and rack.draft) if draft]
    doubtful = [piece for draft in drafts for piece in draft.pieces if piece.seen.doubts]
    said = {*sentences(doubt for piece in doubtful for doubt in piece.seen.doubts)}
    # A table that somebody else's camera saw may have doubts that name the tiles of a rack.
    theirs = () if table.draft else table.reading.all_doubts
    others = sentences(replace(doubt, of_rack=False) for doubt in check.doubts if doubt not in theirs)
    shots = tuple(shot for draft in drafts for shot in draft.shots)
    return card(
        bool(theirs) and note("check", _NOT_MINE),
        [note("check", sentence) for sentence in others if sentence not in said],
        bool(doubtful) and tile_list(ctx, doubtful, check.rules),
        edits.awaits_confirming(shots)
        and button("I checked every tile", ctx.on_tap(edits.confirm, shots), "main", "check"),
        title="Please check",
    )


def corrections_card(ctx: Context, position: Position) -> h.Node:
    if position.table is None or (draft := position.table.draft) is None:
        return None
    rules = position.rules
    return card(
        fold(f"All {len(draft.pieces)} tiles", tile_list(ctx, draft.pieces, rules)),
        fold("Add a missed tile", keypad(rules.top, ctx.on_value(_add, draft.slot, rules.top))),
        title="Something misread?",
    )


def table_sheets(ctx: Context, position: Position) -> h.Node:
    table = position.table
    if table is None or table.draft is None:
        return None
    return editor(ctx, table.draft, table.rules.top, partial(joint_editor, ctx, table))


def _add(ctx: Context, slot: str, top: int, typed: str) -> None:
    """Opens the new tile's sheet, where it can be joined to its neighbours."""
    groups = load_draft(ctx, slot).reading.groups
    layout = next((n for n, group in enumerate(groups) if group.kind == "layout"), 0)
    edits.add_tiles(ctx, slot, top, layout, typed)
    shot = load_draft(ctx, slot).shots[0]
    ctx.open_sheet("tile", shot.id, len(shot.reading.tiles) - 1, 0)
