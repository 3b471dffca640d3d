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
from lastbone.web.night.seat import my_rack, share_table_button, table_slot
from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, load_draft
from lastbone.web.review.editor import edit_half, editor
from lastbone.web.review.hand import advice, tile_list
from lastbone.web.review.picture import picture
from lastbone.web.review.samples import sample_picker
from lastbone.web.table.hand_in_play import hand_in_play
from lastbone.web.table.joints import joint_editor
from lastbone.web.table.my_tiles import my_cards, plays_to_show
from lastbone.web.table.trains import remembered_tags, trains_card
from lastbone.web.table.verdict import verdict
from lastbone.web.ui.controls import (
    afterwards,
    button,
    card,
    columns,
    fold,
    heading,
    note,
    open_sheet,
    reveal,
)
from lastbone.web.ui.game_choice import chosen_rules, game_button
from lastbone.web.ui.panel import panel
from lastbone.web.ui.photo import camera, gallery, photo_buttons
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.taps import on_tap, on_value
from lastbone.web.ui.tiles import keypad


def show() -> None:
    rules, draft = chosen_rules(), load_draft(table_slot())
    body = _checked(draft, my_rack(), rules) if draft else _start(draft, rules)
    panel(reveal(draft.photos), heading("Check the table"), game_button(rules), body)


def _start(draft: Draft, rules: Rules) -> h.Element:
    aim = "Hold the camera high, and get every played tile in the picture."
    if rules.shape == "grid":
        aim = "Get the two turned-up tiles in the picture. To count a pile of pairs, use Score a hand."
    tables = [sample for sample in samples() if sample.scene == "layout"]
    return columns(
        card(h.p[aim], photo_buttons(draft.slot, "table", rules.top)),
        sample_picker(tables, draft.slot, "table", my_rack().slot),
    )


def _checked(draft: Draft, rack: Draft, rules: Rules) -> h.Node:
    reading = draft.reading
    hand, remark = hand_in_play(draft, rack)
    check = check_reading(reading, rules, hand)
    if tags := remembered_tags(reading, check.status):
        check = check_reading(reading, rules, hand, tags=tags)
    plays = plays_to_show(check)
    doubtful = [piece for piece in draft.pieces if piece.seen.doubts]
    marks = [*(Mark("doubt", piece.place, "?") for piece in doubtful), *table_marks(check.status, plays)]
    mine = [reveal(rack.photos), remark and note("info", remark), my_cards(rack, check)]
    return [
        advice(draft, check.doubts),
        columns(
            [
                picture(draft.shots[0], _outlines(check) + marks, edit_half),
                _legend(check),
                bool(doubtful) and card(tile_list(doubtful, rules), title="Please check"),
                verdict(check),
                afterwards(_again(draft, check), _corrections(draft, check)),
            ],
            [
                check.status.tree is not None
                and h.div(".diagram")[Markup(table_svg(check.status, plays, reading=reading))],
                trains_card(check.status),
                rules.shape != "grid" and mine,
            ],
        ),
        editor(draft, rules.top, partial(joint_editor, rules)),
        editor(rack, rules.top),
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


def _corrections(draft: Draft, check: TableCheck) -> h.Element:
    top = check.rules.top
    return card(
        fold(f"All {len(draft.pieces)} tiles", tile_list(draft.pieces, check.rules)),
        fold("Add a missed tile", keypad(top, on_value(_add, draft.slot, top))),
        edits.awaits_confirming(draft.shots)
        and button("I checked every tile", on_tap(edits.confirm, draft.shots), "main", "check"),
        title="Something misread?",
    )


def _add(slot: str, top: int, typed: str) -> None:
    """Opens the new tile's sheet, where it can be joined to its neighbours."""
    groups = load_draft(slot).reading.groups
    edits.add_tiles(
        slot, top, typed, next((n for n, group in enumerate(groups) if group.kind == "layout"), 0)
    )
    shot = load_draft(slot).shots[0]
    open_sheet("tile", shot.id, len(shot.reading.tiles) - 1, 0)


def _again(draft: Draft, check: TableCheck) -> h.Node:
    top = check.rules.top
    return [
        share_table_button(check),
        button("Take a new photo", camera(draft.slot, "table", top), "main", "photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(draft.slot, "table", top), "quiet", "image"),
            button("Clear", on_tap(edits.clear, draft.slot), "quiet", "close"),
        ],
    ]


SCREEN = Screen(
    "table",
    "Check the table",
    "table_restaurant",
    "Open ends, wrong plays, and where you can go.",
    show,
    "Table",
)
