"""A hand, tile by tile: each crop beside its reading, the doubtful ones first."""

from collections.abc import Iterable, Sequence

import htpy as h

from lastbone.api.wording import sentences
from lastbone.camera.doubts import Doubt
from lastbone.draw.marks import Mark, hand_marks
from lastbone.game import Rules
from lastbone.game.words import plural
from lastbone.play.draft import Draft, Piece, Shot
from lastbone.screens.context import Attributes, Context, Fields
from lastbone.screens.review import edits
from lastbone.screens.review.crops import crop
from lastbone.screens.review.editor import fixing, halves
from lastbone.screens.review.picture import picture
from lastbone.screens.seat import withdraw
from lastbone.screens.ui.controls import button, card, chip, fold, labelled, note, submit
from lastbone.screens.ui.photo import camera, gallery
from lastbone.screens.ui.tiles import keypad, tile_row
from lastbone.store.lines import Grouped, Views, Where


def to_check(ctx: Context, pieces: Sequence[Piece], doubts: Iterable[Doubt], rules: Rules) -> h.Node:
    """The doubtful ones of these tiles, and the other doubts."""
    doubtful = [piece for piece in pieces if piece.seen.doubts]
    own = {*sentences(doubt for piece in doubtful for doubt in piece.seen.doubts)}
    notes = [note("check", said) for said in sentences(doubts) if said not in own]
    return [*([h.div(".to-check")[tile_list(ctx, doubtful, rules)]] if doubtful else []), *notes]


def photos(ctx: Context, draft: Draft) -> h.Node:
    several = len(draft.photos) > 1
    return [
        [
            picture(shot, _marks(shot), fixing(ctx, draft)),
            several and button(f"Remove photo {n}", ctx.on_tap(withdraw, draft.where, shot.line.id), "quiet"),
        ]
        for n, shot in enumerate(draft.shots, 1)
    ]


def another_photo(draft: Draft) -> h.Node:
    """For a hand that is too wide for one photo."""
    return (
        bool(draft.photos)
        and h.div(".row.centred")[
            button("Add a photo", camera(draft.where, add=True), "quiet", "add_a_photo"),
            button("Add from my photos", gallery(draft.where, add=True), "quiet", "image"),
        ]
    )


def tile_list(ctx: Context, pieces: Sequence[Piece], rules: Rules) -> h.Element:
    return h.ul(".pieces")[
        [_piece(ctx, piece, rules) for piece in sorted(pieces, key=lambda p: not p.seen.doubts)]
    ]


def hand_tiles(ctx: Context, draft: Draft, rules: Rules, doubtful: bool = True) -> h.Node:
    """The draft's tiles, ready to fix. The page must also draw `editor(draft, top)`."""
    pieces = [piece for piece in draft.pieces if doubtful or not piece.seen.doubts]
    twice = [piece.seen.values for piece in draft.pieces if piece.shared]
    return [
        bool(pieces)
        and card(
            h.p(".soft")["Tap a number to change it, or to remove its tile."],
            tile_list(ctx, pieces, rules),
            title=plural(len(pieces), "tile" if len(pieces) == len(draft.pieces) else "other tile"),
        ),
        twice and card(tile_row(ctx, twice, 26), title="In both photos, counted once"),
    ]


def tile_adder(ctx: Context, draft: Draft, rules: Rules, beside: Views = ()) -> h.Element:
    where = draft.where
    return card(
        h.p(".soft")["Tap its two numbers. A blank is 0."],
        keypad(rules.top, ctx.on_value(edits.add_tiles, where, rules, beside, False)),
        fold(
            "Use the keyboard",
            h.form(
                ".inline", ctx.on_submit(_add_typed, where, rules, beside), data_key=str(len(draft.pieces))
            )[
                labelled("Tiles", h.input(name="tiles", placeholder="6-2 5-5", autocomplete="off")),
                submit("Add", "plain"),
            ],
        ),
        title="Add a tile",
        key=f"adder {where.part} {bool(beside)}",
    )


def which_is_yours(ctx: Context, draft: Draft) -> h.Element:
    """For a photo that caught a neighbour's tiles, or the table, as well."""
    everything = range(len(draft.pieces))

    def views(tiles: Iterable[int]) -> tuple[Views, ...]:
        return tuple(draft.pieces[n].place.views for n in tiles)

    def keeping(tiles: Sequence[int]) -> Attributes:
        return edits.saying(ctx, draft.where, Grouped(views(tiles), "hand", views({*everything} - {*tiles})))

    return card(
        [
            h.div(".choice")[
                tile_row(ctx, (draft.tiles[n] for n in group.tiles), 24),
                button(f"Group {group_letter(number)}", keeping(group.tiles)),
            ]
            for number, group in enumerate(draft.reading.groups)
        ],
        button("They are all one hand", keeping(everything)),
        title="Which tiles belong to this hand?",
    )


def group_letter(number: int) -> str:
    return chr(ord("A") + number) if number < 26 else str(number + 1)


def _marks(shot: Shot) -> list[Mark]:
    """Each half's number as it was read, or else a letter on each group if there are several."""
    reading = shot.reading
    marks = [mark._replace(label="") for mark in hand_marks(reading)]
    if len(reading.groups) > 1:
        return marks + [Mark("lit", g.tiles[0], group_letter(n), 0) for n, g in enumerate(reading.groups)]
    return marks + [
        mark._replace(label=f"{value}{'?' * (mark.kind == 'doubt')}", half=half)
        for mark in marks
        for half, value in enumerate(reading.tiles[mark.tile].values)
    ]


def _piece(ctx: Context, piece: Piece, rules: Rules) -> h.Element:
    seen = piece.seen
    return h.li(class_=["piece", {"doubtful": bool(seen.doubts)}])[
        crop(piece),
        halves(ctx, piece),
        h.b(".counts", title="What it counts")[rules.tile_score(seen.values)],
        bool(seen.doubts)
        and h.div(".question")[
            h.span[" ".join(sentences(seen.doubts))],
            chip("It's right", edits.naming(ctx, piece, seen.values)),
        ],
    ]


def _add_typed(ctx: Context, where: Where, rules: Rules, beside: Views, fields: Fields) -> None:
    edits.add_tiles(ctx, where, rules, beside, False, fields.get("tiles", ""))
