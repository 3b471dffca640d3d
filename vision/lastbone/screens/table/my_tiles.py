"""My rack: asking for it, showing it, and keeping it up to date."""

from random import Random

import htpy as h

from lastbone.coach.steps import WHERE
from lastbone.game import Rules, Tile, full_set
from lastbone.game.tiles import Values
from lastbone.game.words import listed, plural
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import another_photo, hand_tiles, photos, tile_adder, which_is_yours
from lastbone.screens.seat import say
from lastbone.screens.table.coaching import Asked, asked_at, asking, hand
from lastbone.screens.table.opening import opening_sheets
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import button, card, note, sheet
from lastbone.screens.ui.learner import tile_pictures
from lastbone.screens.ui.photo import camera, gallery
from lastbone.screens.ui.tiles import keypad
from lastbone.screens.ui.voice import read_aloud
from lastbone.store.lines import Added, Cleared, Shows, Vouched, Where

# The preference that has how many of a hint's questions are answered without being asked.
EACH_TURN = "each turn"


def ask_for_my_tiles(ctx: Context, position: MyPosition) -> h.Node:
    """Whatever stands between the player and a rack that can be advised on."""
    rack, top = position.rack, position.rules.top
    draft = rack.draft
    if rack.lack is None:
        return None
    if draft.crowded:
        return [photos(ctx, draft), which_is_yours(ctx, draft)]
    photograph = button("Photograph my tiles", camera(draft.where), "main", "photo_camera")
    if rack.lack == "old":
        offer = position.play.rack.offer
        why = "other tiles lie in your photo of the table" if offer else "this looks like another round"
        return card(
            h.p["You gave these ", ago(position.play.rack.at), f", and {why}."],
            tile_pictures(ctx, draft.tiles),
            offer is not None
            and button("Use those in the photo", edits.saying(ctx, draft.where, Shows(offer.id)), "main"),
            photograph,
            h.div(".pair")[
                button("Still my tiles", edits.saying(ctx, draft.where, Vouched())),
                button("Clear them", edits.saying(ctx, draft.where, Cleared())),
            ],
            title="Are these still your tiles?",
        )
    if rack.lack == "tapping":
        return card(
            tile_pictures(ctx, draft.tiles),
            not ctx.sheet_is("my tiles") and _all_in(ctx, draft.where),
            button("Tap in more", ctx.opens("my tiles")),
            title="Is that all of them?",
        )
    laid = position.check.tiles if position.check else None
    return card(
        rack.lack == "played" and note("info", "Every tile that you gave me is on the table now."),
        photograph,
        h.div(".row.centred")[
            button("From my photos", gallery(draft.where), "quiet", "image"),
            button("Tap them in", ctx.opens("my tiles"), "quiet", "dialpad"),
            laid is not None
            and position.game.line is None
            and button("Deal me some to try", ctx.on_tap(_deal, draft.where, top, laid), "quiet", "casino"),
        ],
        title="My tiles",
    )


def my_tiles(ctx: Context, position: MyPosition) -> h.Node:
    """The rack, drawn. A tap on a tile asks whether it fits."""
    rack, asked, advised = position.rack, asked_now(ctx, position), position.turn is not None
    if rack.lack:
        return None
    tap = (lambda tile: asking(ctx, asked._replace(picked=tile))) if advised else None
    return h.section(".card.my-tiles", data_key="my tiles")[
        h.header[
            h.h2[f"My {plural(len(rack.tiles), 'tile')}"],
            read_aloud(f"You hold {listed(rack.tiles)}.", "Read my tiles to me"),
            button("Change", ctx.opens("my tiles"), "quiet", "edit"),
        ],
        hand(ctx, rack.tiles, tap, picked=asked.picked),
        h.small(".soft")[
            "Photographed " if rack.draft.sighting else "Tapped in ",
            ago(position.play.rack.at),
            ". ",
            bool(rack.played) and f"Played since: {listed(rack.played)}. ",
            advised and "Tap a tile to ask if it fits.",
        ],
        position.rules.shape == "trains" and button("Plan my train", ctx.opens("train"), symbol="train"),
    ]


def asked_now(ctx: Context, position: MyPosition) -> Asked:
    moment, each_turn = (position.rack.tiles, position.check and position.check.tiles), steps_each_turn(ctx)
    return asked_at(ctx, hash((moment, each_turn)), each_turn)


def steps_each_turn(ctx: Context) -> int:
    steps = ctx.preference(EACH_TURN)
    return WHERE if steps is None else int(steps)


def after_no_play(ctx: Context, position: MyPosition) -> h.Node:
    """A way to say what was drawn, or that this is a new turn."""
    check, rules, where = position.check, position.rules, position.rack.draft.where
    if check is None or check.plays or check.needs_review or not rules.usually_draws:
        return None
    not_drawn = edits.saying(ctx, where, Added((), drawn=True))
    if position.maybe_drawn:
        drawn = edits.saying(ctx, where, Added(position.maybe_drawn, drawn=True))
        return h.div(".pair")[
            button("Yes, this turn", drawn, symbol="check"), button("No, earlier", not_drawn, symbol="close")
        ]
    return h.div(".pair")[
        position.must_draw and button("I drew a tile", ctx.opens("drew"), symbol="download"),
        bool(position.drawn) and button("I have not drawn this turn", not_drawn),
    ]


def rack_sheets(ctx: Context, position: MyPosition) -> h.Node:
    """Every sheet that the parts above can open."""
    draft, top = position.rack.draft, position.rules.top
    if ctx.sheet_is("drew"):
        pad = keypad(top, ctx.on_value(_drew, draft.where, position.rules))
        return sheet(ctx, "Which tile did you draw?", h.p["Tap its two numbers. A blank is 0."], pad)
    if ctx.sheet_is("my tiles"):
        return _changing(ctx, position)
    return [not position.rack.lack and opening_sheets(ctx, position), editor(ctx, draft, top)]


def _changing(ctx: Context, position: MyPosition) -> h.Element:
    draft, rules = position.rack.draft, position.rules
    return sheet(
        ctx,
        "My tiles",
        tile_adder(ctx, draft, rules),
        position.rack.lack == "tapping" and _all_in(ctx, draft.where),
        hand_tiles(ctx, draft, rules),
        photos(ctx, draft),
        another_photo(draft),
        bool(draft)
        and h.div(".pair")[
            button("New photo", camera(draft.where), symbol="photo_camera"),
            button("Clear my tiles", edits.saying(ctx, draft.where, Cleared()), symbol="close"),
        ],
    )


def _all_in(ctx: Context, where: Where) -> h.Element:
    """Half a hand would give a wrong answer, so a tapped one waits until it is said to be whole."""
    return button("Those are all my tiles", edits.saying(ctx, where, Vouched()), "main", "check")


def _drew(ctx: Context, where: Where, rules: Rules, typed: str) -> None:
    edits.add_tiles(ctx, where, rules, (), True, typed)
    ctx.close_sheet()


def _deal(ctx: Context, where: Where, top: int, on_table: tuple[Values, ...]) -> None:
    spare = sorted(set(full_set(top)) - set(map(Tile.of, on_table)))
    for said in (Cleared(), Added(tuple(Random().sample(spare, min(7, len(spare))))), Vouched()):
        say(ctx, where, said)
