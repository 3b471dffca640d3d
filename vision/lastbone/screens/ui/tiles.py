"""Tiles drawn as tiles."""

from collections.abc import Iterable
from functools import cache

import htpy as h
from markupsafe import Markup

from lastbone.draw.tile import COLOURS, tile_svg
from lastbone.game.tiles import Values
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.learner import learner
from lastbone.screens.ui.styles import ASSETS


def tile(ctx: Context, values: Values, half: int = 34, *, upright: bool = False) -> h.Element:
    return h.span(".tile")[Markup(tile_svg(values, learner(ctx).face, half=half, upright=upright))]


def tile_row(ctx: Context, tiles: Iterable[Values], half: int = 34) -> h.Element:
    return h.div(".tile-row")[[tile(ctx, values, half) for values in tiles]]


def ink(value: int) -> str:
    """A style that colours a number as it is on the drawn tiles."""
    return f"color: {COLOURS[value % len(COLOURS)]}"


def number_key(value: int, action: Attributes, chosen: bool = False) -> h.Element:
    """One half of a tile, as a button."""
    return h.button(".key", action, type="button", style=ink(value), aria_pressed=chosen and "true")[value]


def keypad(top: int, action: Attributes) -> h.Element:
    """Two taps make a tile. `action` comes from `on_value`, and is given text such as "6-2"."""
    return h.div(".keypad", data_tile=action["data-change"])[
        h.div(".keys")[[number_key(value, {"data-digit": str(value)}) for value in range(top + 1)]],
        h.div(".so-far")[
            h.span(".first-half"),
            h.span["Now the other half"],
            h.button(".chip", type="button", data_digit="clear")["Cancel"],
        ],
    ]


@cache
def logo() -> Markup:
    return Markup((ASSETS / "icon.svg").read_text("utf-8").replace("<svg", '<svg aria-hidden="true"'))
