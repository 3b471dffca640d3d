"""The photo of a table with its marks, a diagram beside it, and my plays."""

from functools import partial

import htpy as h
from markupsafe import Markup

from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.api.samples import samples
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, table_marks
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.screens.review.editor import edit_half, editor
from lastbone.screens.review.hand import advice, tile_list
from lastbone.screens.review.picture import picture
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.seat import my_rack, share_table_button, table_slot
from lastbone.screens.table.hand_in_play import hand_in_play
from lastbone.screens.table.joints import joint_editor
from lastbone.screens.table.my_tiles import my_cards, plays_to_show
from lastbone.screens.table.trains import remembered_tags, trains_card
from lastbone.screens.table.verdict import verdict
from lastbone.screens.ui.controls import afterwards, button, card, columns, fold, heading, note, reveal
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.screens.ui.tiles import keypad


def show(ctx: Context) -> h.Node:
    rules, draft = chosen_rules(ctx), load_draft(ctx, table_slot(ctx))
    body = _checked(ctx, draft, my_rack(ctx), rules) if draft else _start(ctx, draft, rules)
    return [reveal(draft.photos), heading("Check the table"), game_button(ctx, rules), body]


def _start(ctx: Context, draft: Draft, rules: Rules) -> h.Element:
    aim = "Hold the camera high, and get every played tile in the picture."
    if rules.shape == "grid":
        aim = "Get the two turned-up tiles in the picture. To count a pile of pairs, use Score a hand."
    tables = [sample for sample in samples() if sample.scene == "layout"]
    return columns(
        card(h.p[aim], photo_buttons(draft.slot, "table", rules.top)),
        sample_picker(ctx, tables, draft.slot, "table", my_rack(ctx).slot),
    )


def _checked(ctx: Context, draft: Draft, rack: Draft, rules: Rules) -> h.Node:
    reading = draft.reading
    hand, remark = hand_in_play(draft, rack)
    check = check_reading(reading, rules, hand)
    if tags := remembered_tags(ctx, reading, check.status):
        check = check_reading(reading, rules, hand, tags=tags)
    plays = plays_to_show(ctx, check)
    doubtful = [piece for piece in draft.pieces if piece.seen.doubts]
    marks = [*(Mark("doubt", piece.place, "?") for piece in doubtful), *table_marks(check.status, plays)]
    mine = [reveal(rack.photos), remark and note("info", remark), my_cards(ctx, rack, check)]
    return [
        advice(draft, check.doubts),
        columns(
            [
                picture(draft.shots[0], _outlines(check) + marks, partial(edit_half, ctx)),
                _legend(check),
                bool(doubtful) and card(tile_list(ctx, doubtful, rules), title="Please check"),
                verdict(check),
                afterwards(_again(ctx, draft, check), _corrections(ctx, draft, check)),
            ],
            [
                check.status.tree is not None
                and h.div(".diagram")[Markup(table_svg(check.status, plays, reading=reading))],
                trains_card(ctx, check.status),
                rules.shape != "grid" and mine,
            ],
        ),
        editor(ctx, draft, rules.top, partial(joint_editor, ctx, rules)),
        editor(ctx, rack, rules.top),
    ]


def _outlines(check: TableCheck) -> list[Mark]:
    """Every tile that was read, so that one that was missed stands out."""
    return [Mark("read", place) for place in range(len(check.tiles))]


def _legend(check: TableCheck) -> h.Node:
    key = [("end", "6", "open end"), ("waiting", "+2", "still needed"), ("wrong", "!", "wrong play")]
    key += [("target", "6", "mine can go")] if check.plays else []
    return h.p(".legend")[
        check.status.tree is not None
        and [h.span[h.i(class_=kind)[label], meaning] for kind, label, meaning in key],
        h.span["Tap a tile to fix it."],
    ]


def _corrections(ctx: Context, draft: Draft, check: TableCheck) -> h.Element:
    top = check.rules.top
    return card(
        fold(f"All {len(draft.pieces)} tiles", tile_list(ctx, draft.pieces, check.rules)),
        fold("Add a missed tile", keypad(top, ctx.on_value(_add, draft.slot, top))),
        edits.awaits_confirming(draft.shots)
        and button("I checked every tile", ctx.on_tap(edits.confirm, draft.shots), "main", "check"),
        title="Something misread?",
    )


def _add(ctx: Context, slot: str, top: int, typed: str) -> None:
    """Opens the new tile's sheet, where it can be joined to its neighbours."""
    groups = load_draft(ctx, slot).reading.groups
    layout = next((n for n, group in enumerate(groups) if group.kind == "layout"), 0)
    edits.add_tiles(ctx, slot, top, layout, typed)
    shot = load_draft(ctx, slot).shots[0]
    ctx.open_sheet("tile", shot.id, len(shot.reading.tiles) - 1, 0)


def _again(ctx: Context, draft: Draft, check: TableCheck) -> h.Node:
    top = check.rules.top
    return [
        share_table_button(ctx, check),
        button("Take a new photo", camera(draft.slot, "table", top), "main", "photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(draft.slot, "table", top), "quiet", "image"),
            button("Clear", ctx.on_tap(edits.clear, draft.slot), "quiet", "close"),
        ],
    ]
