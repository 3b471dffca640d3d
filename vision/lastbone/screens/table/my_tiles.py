"""My rack: asking for it, showing it, and keeping it up to date."""

from random import Random

import htpy as h

from lastbone.api.hints import hint_for, why_not
from lastbone.game import Tile, full_set
from lastbone.game.tiles import Values, format_tiles
from lastbone.screens.context import Attributes, Context
from lastbone.screens.now.position import Position
from lastbone.screens.now.rack import forget_draw, vouch
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, another_photo, hand_tiles, photos, tile_adder, which_is_yours
from lastbone.screens.table.words import listed, opening_the_round
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import button, card, icon, note, sheet
from lastbone.screens.ui.learner import tile_picture, tile_pictures
from lastbone.screens.ui.photo import camera, gallery
from lastbone.screens.ui.tiles import keypad
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import read_aloud, says


def ask_for_my_tiles(ctx: Context, position: Position, title: str = "What can I play?") -> h.Node:
    """Whatever stands between the player and a rack that can be advised on."""
    rack, top = position.rack, position.rules.top
    draft = rack.draft
    if rack.lack is None:
        return None
    if draft.crowded:
        return [photos(ctx, draft), which_is_yours(ctx, draft.crowded)]
    photograph = button("Photograph my tiles", camera(draft.slot, "hand", top), "main", "photo_camera")
    if rack.lack == "old":
        return card(
            h.p["You gave these ", ago(draft.shots[0].taken_at), ", and this looks like another round."],
            tile_pictures(ctx, draft.tiles),
            photograph,
            h.div(".pair")[
                button("Still my tiles", ctx.on_tap(vouch, draft.slot)),
                button("Clear them", ctx.on_tap(edits.clear, draft.slot)),
            ],
            title="Are these still your tiles?",
        )
    if rack.lack == "tapping":
        return card(
            tile_pictures(ctx, draft.tiles),
            not ctx.sheet_is("my tiles") and _all_in(ctx, draft.slot),
            button("Tap in more", ctx.opens("my tiles")),
            title="Is that all of them?",
        )
    laid = position.check.tiles if position.check else None
    return card(
        rack.lack == "unread" and advice(draft, draft.reading.doubts),
        rack.lack == "played" and note("info", "Every tile that you gave me is on the table now."),
        photograph,
        h.div(".row.centred")[
            button("From my photos", gallery(draft.slot, "hand", top), "quiet", "image"),
            button("Tap them in", ctx.opens("my tiles"), "quiet", "dialpad"),
            laid is not None
            and position.game.line is None
            and button("Deal me some to try", ctx.on_tap(_deal, draft.slot, top, laid), "quiet", "casino"),
        ],
        title=title,
    )


def my_tiles(ctx: Context, position: Position, lit: tuple[Tile, ...] = ()) -> h.Node:
    """The rack, drawn. A tap on a tile asks whether it fits."""
    rack = position.rack
    if rack.lack:
        return None
    tiles = [
        h.button(asking(ctx, tile), class_=["held", {"lit": tile in lit}], type="button")[
            tile_picture(ctx, tile), tile in lit and icon("star")
        ]
        for tile in rack.tiles
    ]
    given = "Photographed" if rack.draft.photos else "Tapped in"
    return h.section(".card.my-tiles", data_key="my tiles")[
        h.header[
            h.h2[f"My {plural(len(tiles), 'tile')}"],
            read_aloud(f"You hold {listed(rack.tiles)}.", "Read my tiles to me"),
            button("Change", ctx.opens("my tiles"), "quiet", "edit"),
        ],
        h.div(".hand", role="group", aria_label="Your tiles")[tiles],
        h.small(".soft.aside")[
            f"{given} ",
            ago(rack.draft.shots[0].taken_at),
            ". ",
            bool(rack.played) and f"Played since: {listed(rack.played)}. ",
            position.check is not None and "Tap a tile to ask if it fits.",
        ],
    ]


def asking(ctx: Context, tile: Tile) -> Attributes:
    return ctx.opens("does it fit", tile)


def has_tried(ctx: Context, position: Position) -> bool:
    """Whether a tile has been tapped since the table or the rack last changed."""
    return bool(ctx.memory.get("tried at") == _moment(position))


def after_no_play(ctx: Context, position: Position) -> h.Node:
    """A way to say what was drawn, or that this is a new turn."""
    check, rules, slot = position.check, position.rules, position.rack.draft.slot
    if check is None or check.plays or check.needs_review or not rules.usually_draws:
        return None
    draws = not position.drawn or rules.drawing == "until-able"
    return h.div(".pair")[
        draws and button("I drew a tile", ctx.opens("drew"), symbol="download"),
        bool(position.drawn) and button("I have not drawn this turn", ctx.on_tap(forget_draw, slot)),
    ]


def before_the_first_tile(ctx: Context, position: Position) -> h.Node:
    return not position.rack.lack and [
        button("Nothing is down yet", ctx.opens("opening"), symbol="start"),
        position.rules.shape == "trains" and button("Plan my train", ctx.link("train"), symbol="train"),
    ]


def rack_sheets(ctx: Context, position: Position) -> h.Node:
    """Every sheet that the parts above can open."""
    draft, top = position.rack.draft, position.rules.top
    if ctx.sheet_is("drew"):
        pad = keypad(top, ctx.on_value(_drew, draft.slot, top))
        return sheet(ctx, "Which tile did you draw?", h.p["Tap its two numbers. A blank is 0."], pad)
    if ctx.sheet_is("opening") and not position.rack.lack:
        said = opening_the_round(position)
        return sheet(
            ctx, "Opening the round", says(ctx, said.text, said.short, "ask", tile_pictures(ctx, said.tiles))
        )
    if ctx.sheet_is("my tiles"):
        return _changing(ctx, position)
    return [_does_it_fit(ctx, position), editor(ctx, draft, top)]


def _changing(ctx: Context, position: Position) -> h.Element:
    draft, rules = position.rack.draft, position.rules
    return sheet(
        ctx,
        "My tiles",
        tile_adder(ctx, draft, rules.top),
        position.rack.lack == "tapping" and _all_in(ctx, draft.slot),
        hand_tiles(ctx, draft, rules),
        photos(ctx, draft),
        another_photo(draft, rules.top),
        bool(draft)
        and h.div(".pair")[
            button("New photo", camera(draft.slot, "hand", rules.top), symbol="photo_camera"),
            button("Clear my tiles", ctx.on_tap(_clear, draft.slot), symbol="close"),
        ],
    )


def _does_it_fit(ctx: Context, position: Position) -> h.Node:
    check, me = position.check, position.game.me
    tile = next((tile for tile in position.rack.tiles if ctx.sheet_is("does it fit", tile)), None)
    if tile is None or check is None or check.plays is None:
        return None
    ctx.memory["tried at"] = _moment(position)
    refusal = check.status.why_not(tile)
    coached = me is None or me.help_on
    text = refusal or (
        why_not(hint_for(check, position.game.player_count), tile) if coached else f"{tile} fits."
    )
    if check.needs_review:
        text = f"If I have read the tiles right: {text}"
    short = "It does not fit" if refusal else "It fits!"
    return sheet(
        ctx, "Does it fit?", says(ctx, text, short, "no" if refusal else "good", tile_picture(ctx, tile))
    )


def _all_in(ctx: Context, slot: str) -> h.Element:
    """Half a hand would give a wrong answer, so a tapped one waits until it is said to be whole."""
    return button("Those are all my tiles", ctx.on_tap(vouch, slot), "main", "check")


def _moment(position: Position) -> int:
    return hash((position.rack.tiles, position.check and position.check.tiles))


def _drew(ctx: Context, slot: str, top: int, typed: str) -> None:
    edits.add_tiles(ctx, slot, top, 0, typed)
    ctx.close_sheet()


def _clear(ctx: Context, slot: str) -> None:
    edits.clear(ctx, slot)
    ctx.close_sheet()


def _deal(ctx: Context, slot: str, top: int, on_table: tuple[Values, ...]) -> None:
    spare = sorted(set(full_set(top)) - set(map(Tile.of, on_table)))
    edits.clear(ctx, slot)
    edits.add_tiles(ctx, slot, top, 0, format_tiles(Random().sample(spare, min(7, len(spare)))))
    vouch(ctx, slot)
