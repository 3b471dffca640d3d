"""Getting, checking and renewing the two photos that a hint needs."""

from dataclasses import replace

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.api.samples import samples as bundled_samples
from lastbone.api.wording import sentences
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, hand_tiles, photos, tile_adder, tile_list, which_is_yours
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.seat import my_rack
from lastbone.screens.ui.controls import button, card, columns, fold, note
from lastbone.screens.ui.photo import camera, photo_buttons
from lastbone.screens.ui.voice import says


def ask_for_photos(
    ctx: Context, table: Draft, rack: Draft, check: TableCheck | None, rules: Rules, *, samples: bool
) -> h.Node:
    if rack.crowded:
        return [columns(photos(ctx, rack), which_is_yours(ctx, rack.crowded)), editor(ctx, rack, rules.top)]
    tapping = card(
        fold(_change(rack), tile_adder(ctx, rack, rules.top), hand_tiles(ctx, rack, rules)),
        still_tapping(ctx, rack)
        and button("Those are all my tiles", ctx.on_tap(_done_tapping), "main", "check"),
        key="tapping",
    )
    if still_tapping(ctx, rack) or not (rack.tiles or (check and check.hand)):
        coach = says(ctx, "First, take a photo of your own tiles, or tap them in.", "Show me your tiles")
        buttons = photo_buttons(rack.slot, "hand", rules.top, "Photograph my tiles")
        trouble = bool(rack) and advice(rack, rack.reading.all_doubts)
    else:
        coach = says(ctx, "Now take a photo of the table, with every played tile in it.", "Show me the table")
        buttons = photo_buttons(table.slot, "table", rules.top, "Photograph the table")
        trouble = bool(table) and [note("check", "I found no played tiles in that photo. Try again.")]
    both = [sample for sample in bundled_samples() if sample.path.stem == "rack-and-table"]
    sample = samples and not rack and not table and sample_picker(ctx, both, table.slot, "table", rack.slot)
    return [columns([coach, trouble, card(buttons)], [tapping, sample]), editor(ctx, rack, rules.top)]


def still_tapping(ctx: Context, rack: Draft) -> bool:
    """Half a hand would give a wrong answer, so a tapped one waits until it is said to be whole."""
    return bool(rack.tiles) and not rack.photos and ctx.memory.get("tapped rack") != rack.shots[0].id


def table_again(table: Draft, rules: Rules) -> h.Element:
    return button("New photo of the table", camera(table.slot, "table", rules.top), symbol="photo_camera")


def check_first(ctx: Context, table: Draft, rack: Draft, check: TableCheck) -> h.Node:
    """What the camera doubts, and the way to settle it."""
    if not check.needs_review:
        return None
    doubtful = [piece for piece in rack.pieces if piece.seen.doubts]
    shown = {replace(doubt, of_rack=True) for piece in doubtful for doubt in piece.seen.doubts}
    own_photo = bool(table.photos) and table.reading.needs_review
    return card(
        [note("check", said) for said in sentences(d for d in check.doubts if d not in shown)],
        bool(doubtful) and tile_list(ctx, doubtful, check.rules),
        edits.awaits_confirming(rack.shots)
        and button("My tiles are right", ctx.on_tap(edits.confirm, rack.shots), symbol="check"),
        own_photo and button("Check the table", ctx.link("table"), symbol="table_restaurant"),
        title="Please check",
    )


def new_photos(ctx: Context, table: Draft, rack: Draft, rules: Rules) -> h.Element:
    return card(
        table_again(table, rules),
        button("New photo of my tiles", camera(rack.slot, "hand", rules.top), symbol="photo_camera"),
        bool(rack) and fold(_change(rack), tile_adder(ctx, rack, rules.top), hand_tiles(ctx, rack, rules)),
        button("Start again", ctx.on_tap(_clear, table.slot, rack.slot), "quiet", "close"),
        title="Next turn",
        key="next turn",
    )


def _change(rack: Draft) -> str:
    return "Add a tile I drew, or fix one" if rack.photos else "Tap my tiles in"


def _clear(ctx: Context, *slots: str) -> None:
    for slot in slots:
        edits.clear(ctx, slot)


def _done_tapping(ctx: Context) -> None:
    ctx.memory["tapped rack"] = next((shot.id for shot in my_rack(ctx).shots), None)
