"""The sheet in which one tile is put right."""

from collections.abc import Callable

import htpy as h

from lastbone.api.wording import sentences
from lastbone.play.draft import Draft, Piece
from lastbone.screens.context import Attributes, Context
from lastbone.screens.review import edits
from lastbone.screens.review.crops import crop, is_flipped
from lastbone.screens.ui.controls import button, note, row, sheet
from lastbone.screens.ui.tiles import ink, number_key, tile
from lastbone.store.lines import Removed


def edit_half(ctx: Context, piece: Piece, half: int) -> Attributes:
    return ctx.opens("tile", piece.where.part, piece.place.number, half)


def fixing(ctx: Context, draft: Draft) -> Callable[..., Attributes]:
    """For a picture of the draft: gives the tap on a tile, by its index and perhaps its half."""
    return lambda index, half=0: edit_half(ctx, draft.pieces[index], half)


def halves(ctx: Context, piece: Piece, chosen: int | None = None) -> h.Element:
    """The tile as read, the same way round as its crop. Tapping a half opens the editor on it."""
    values = piece.seen.values
    return h.span(".halves", role="group", aria_label=f"{max(values)}-{min(values)}")[
        [
            h.button(
                edit_half(ctx, piece, half),
                type="button",
                style=ink(values[half]),
                aria_label=f"Change the {values[half] or 'blank'}",
                aria_pressed=half == chosen and "true",
            )[values[half] or ""]
            for half in ((1, 0) if is_flipped(piece) else (0, 1))
        ]
    ]


def editor(ctx: Context, draft: Draft, top: int, more: Callable[[Piece], h.Node] | None = None) -> h.Node:
    """Draws the sheet if one of this draft's tiles was tapped. `more` adds to it."""
    for piece in draft.pieces:
        for half in (0, 1):
            if ctx.sheet_is("tile", piece.where.part, piece.place.number, half):
                return _sheet(ctx, piece, half, top, more(piece) if more else None)
    return None


def _sheet(ctx: Context, piece: Piece, half: int, top: int, more: h.Node) -> h.Element:
    seen = piece.seen

    def with_half(value: int) -> Attributes:
        return edits.naming(ctx, piece, (seen.values[0], value) if half else (value, seen.values[1]))

    guesses = [
        h.button(".guess", edits.naming(ctx, piece, values), type="button")[
            tile(ctx, values[::-1] if is_flipped(piece) else values)
        ]
        for values in seen.alternatives
        if seen.doubts and max(values) <= top
    ]
    return sheet(
        ctx,
        "Fix this tile",
        h.div(".side-by-side")[crop(piece), halves(ctx, piece, half)],
        [note("check", said) for said in sentences(seen.doubts)],
        h.p["Tap the right number for the ringed half."],
        h.div(".keys")[[number_key(v, with_half(v), v == seen.values[half]) for v in range(top + 1)]],
        guesses and row(h.span(".soft")["Or is it"], guesses),
        h.div(".pair")[
            button(
                "Remove",
                edits.saying(ctx, piece.where, Removed(piece.place.views, seen.values)),
                symbol="delete",
            ),
            button("It's right", edits.naming(ctx, piece, seen.values), symbol="check"),
        ],
        more,
    )
