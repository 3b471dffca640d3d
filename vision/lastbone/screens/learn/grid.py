"""Concentration's tiles, face down in their places."""

from collections.abc import Callable, Collection

import htpy as h

from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.status import Pair
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.controls import icon
from lastbone.screens.ui.learner import tile_picture


def grid(
    ctx: Context, state: MemoryRound, flip: Callable[[Flip], Attributes] | None, lit: Collection[int] = ()
) -> h.Element:
    """The last two tiles turned stay up, even if they were won, until the next is turned."""
    up, offered = dict(state.shown), {move.cell for move in state.moves}

    def place(cell: int) -> h.Element:
        if state.grid[cell] is None and cell not in up:
            return h.span(".gone")
        action = flip(Flip(cell)) if flip and cell in offered else None
        return h.button(
            action or {},
            class_=["held", {"lit": cell in lit, "won": state.grid[cell] is None}],
            type="button",
            disabled=action is None,
            aria_label=f"Place {cell + 1}" + (f": {up[cell]}" if cell in up else ""),
        )[tile_picture(ctx, up.get(cell), upright=True), cell in lit and icon("star")]

    across = f"--across: {state.columns}; --across-phone: {min(state.columns, 7)}"
    return h.div(".memory-grid", style=across)[[place(cell) for cell in range(len(state.grid))]]


def turned_up(state: MemoryRound) -> Pair | None:
    if not state.shown:
        return None
    cells, tiles = zip(*state.shown, strict=True)
    return Pair(cells, sum(tile.pips for tile in tiles), state.target)


def running_total(state: MemoryRound) -> h.Element:
    """The turned-up tiles added so far, such as `5 + ? = 12`."""
    pips = [tile.pips for _, tile in state.shown]
    total = sum(pips) if len(pips) == 2 else state.target
    return h.p(".running-total")[f"{' + '.join([*map(str, pips), '?', '?'][:2])} = {total}"]


def in_short(pair: Pair) -> str:
    if len(pair.tiles) == 1:
        return f"Now find {pair.target - pair.total}"
    return "A pair!" if pair.made else f"{pair.total}, not {pair.target}"
