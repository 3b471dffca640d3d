"""The sheet in which one tile is put right."""

from collections.abc import Callable

import htpy as h

from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, Piece
from lastbone.web.review.picture import crop, is_flipped
from lastbone.web.ui.controls import button, note, open_sheet, row, sheet, sheet_is
from lastbone.web.ui.taps import Attributes, on_tap
from lastbone.web.ui.tiles import ink, number_key, tile


def edit_half(piece: Piece, half: int) -> Attributes:
    return on_tap(open_sheet, "tile", piece.shot.id, piece.place, half)


def halves(piece: Piece, chosen: int | None = None) -> h.Element:
    """The tile as read, the same way round as its crop. Tapping a half opens the editor on it."""
    values = piece.seen.values
    return h.span(".halves", role="group", aria_label=f"{max(values)}-{min(values)}")[
        [
            h.button(
                edit_half(piece, half),
                type="button",
                style=ink(values[half]),
                aria_label=f"Change the {values[half] or 'blank'}",
                aria_pressed=half == chosen and "true",
            )[values[half] or ""]
            for half in ((1, 0) if is_flipped(piece) else (0, 1))
        ]
    ]


def editor(draft: Draft, top: int, more: Callable[[Piece], h.Node] | None = None) -> h.Node:
    """Draws the sheet if one of this draft's tiles was tapped. `more` adds to it."""
    for piece in (*draft.pieces, *draft.repeats):
        for half in (0, 1):
            if sheet_is("tile", piece.shot.id, piece.place, half):
                return _sheet(piece, half, top, more(piece) if more else None)
    return None


def _sheet(piece: Piece, half: int, top: int, more: h.Node) -> h.Element:
    seen = piece.seen

    def with_half(value: int) -> Attributes:
        return on_tap(edits.set_values, piece, (seen.values[0], value) if half else (value, seen.values[1]))

    guesses = [
        h.button(".guess", on_tap(edits.set_values, piece, values), type="button")[
            tile(values[::-1] if is_flipped(piece) else values)
        ]
        for values in seen.alternatives
        if seen.doubts and max(values) <= top
    ]
    return sheet(
        "Fix this tile",
        h.div(".side-by-side")[crop(piece), halves(piece, half)],
        [note("check", doubt) for doubt in seen.doubts],
        h.p["Tap the right number for the ringed half."],
        h.div(".keys")[[number_key(v, with_half(v), v == seen.values[half]) for v in range(top + 1)]],
        guesses and row(h.span(".soft")["Or is it"], guesses),
        h.div(".pair")[
            button("Remove", on_tap(edits.remove, piece), symbol="delete"),
            button("It's right", on_tap(edits.set_values, piece, seen.values), symbol="check"),
        ],
        more,
    )
