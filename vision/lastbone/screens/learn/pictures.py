"""The tables of lessons and practice."""

from collections.abc import Callable, Collection, Mapping, Sequence

import htpy as h
from markupsafe import Markup

from lastbone.coach.practice_table import NAMES, place_name, status_of, train_to
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, action_of, pointing, target
from lastbone.game.board import ANYONE, Board, End
from lastbone.game.memory import MemoryRound
from lastbone.game.status import Status
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.controls import icon, zoomable
from lastbone.screens.ui.learner import half_pictures, learner, tile_picture

# More tiles than this may need zooming on a phone.
_FEW_TILES = 8
_LAST_OF_A_TRAIN = 3
Targets = Mapping[End, Attributes]


def board_picture(ctx: Context, board: Board, targets: Targets, lit: Collection[int] = ()) -> h.Element:
    """`targets` are the ends to point out, each with what a tap on it does."""
    taps: dict[Mark | int, Attributes] = {}
    for end, action in reversed([*targets.items()]):
        taps |= dict.fromkeys((target(end), end.at), action)
    return table_picture(ctx, status := status_of(board), pointing(status, targets, lit), taps)


def train_rows(
    ctx: Context, board: Board, targets: Targets, lit: Collection[int] = (), notes: Sequence[h.Node] = ()
) -> h.Element:
    """A row for each train's last few tiles, since all of them round a hub are too small for a phone.

    `notes` go under the owners' names.
    """

    def row(end: End) -> h.Element:
        tiles, action = train_to(board, end), targets.get(end)
        shown = [h.span(class_={"lit": n in lit})[tile_picture(ctx, board.tiles[n])] for n in tiles]
        owner = [
            h.b["Public" if end.owner == ANYONE else NAMES[end.owner]],
            end.owner in board.marked and " \u25c6",
        ]
        return (h.button(action, type="button", title=f"On {place_name(board, end)}") if action else h.div)[
            h.span(".whose")[h.span[owner], notes and end.owner != ANYONE and notes[end.owner]],
            h.span(".bones")[len(tiles) > _LAST_OF_A_TRAIN and "…", shown[-_LAST_OF_A_TRAIN:]],
            not tiles and [h.small["starts with"], half_pictures(ctx, [end.value])],
            icon("arrow_back" if end in targets else "lock" if end not in board.usable(MY_SEAT) else ""),
        ]

    ends = sorted(
        board.ends + board.waiting, key=lambda end: (end.owner == ANYONE, end.owner, end.at == board.centre)
    )
    return h.ul(".train-rows")[[h.li(class_={"target": end in targets})[row(end)] for end in ends]]


def table_picture(
    ctx: Context,
    status: Status,
    marks: Sequence[Mark] | None = None,
    taps: Mapping[Mark | int, Attributes] | None = None,
) -> h.Element:
    """A large table is shown close up, where the action is."""
    if not status.layout.tiles:
        return h.div(".felt.bare")["The table is empty."]
    near = action_of(marks or ())
    drawn = Markup(table_svg(status, face=learner(ctx).face, marks=marks, attributes=taps, near=near))
    return h.div(".felt")[zoomable(drawn) if len(status.layout.tiles) > _FEW_TILES else drawn]


def grid(
    ctx: Context, state: MemoryRound, flip: Callable[[int], Attributes] | None, lit: Collection[int] = ()
) -> h.Element:
    """Concentration. The last two tiles turned stay up until the next is. `flip` is given a move's place."""
    up, offered = dict(state.shown), {move.cell: n for n, move in enumerate(state.moves)}

    def place(cell: int) -> h.Element:
        if state.grid[cell] is None and cell not in up:
            return h.span(".gone")
        action = flip(offered[cell]) if flip and cell in offered else None
        return h.button(
            action or {},
            class_=["held", {"lit": cell in lit, "won": state.grid[cell] is None}],
            type="button",
            disabled=action is None,
            aria_label=f"Place {cell + 1}" + (f": {up[cell]}" if cell in up else ""),
        )[tile_picture(ctx, up.get(cell), upright=True), cell in lit and icon("star")]

    across = f"--across: {state.columns}; --across-phone: {min(state.columns, 7)}"
    return h.div(".memory-grid", style=across)[[place(cell) for cell in range(len(state.grid))]]
