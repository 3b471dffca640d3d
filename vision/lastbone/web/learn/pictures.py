"""Tiles and tables, drawn the way the learner has chosen."""

from collections.abc import Iterable

import htpy as h
from markupsafe import Markup

from lastbone.draw.tile import tile_svg
from lastbone.game.tiles import Values
from lastbone.web.learn.learner import learner


def tile_picture(values: Values | None, *, upright: bool = False) -> h.Element:
    """Its size comes from the stylesheet. None is a tile face down."""
    return h.span(".bone", class_={"upright": upright})[
        Markup(tile_svg(values, learner().face, upright=upright))
    ]


def tile_pictures(tiles: Iterable[Values]) -> h.Element:
    return h.div(".bones")[[tile_picture(values) for values in tiles]]
