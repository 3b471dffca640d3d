"""How this browser likes to be taught: child mode, large text, and tiles drawn with numerals or pips."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

import htpy as h
from markupsafe import Markup

from lastbone.draw.tile import Face, half_svg, tile_svg
from lastbone.game.tiles import Values
from lastbone.screens.context import Context
from lastbone.screens.photos import LEARNER
from lastbone.screens.ui.controls import chip, row
from lastbone.store.lines import CAMERA


@dataclass(frozen=True)
class Learner:
    """`child`: big tiles, few words, and everything read aloud."""

    child: bool = False
    face: Face = "numerals"
    large_text: bool = False


def learner(ctx: Context) -> Learner:
    """Until this browser has taken a photo or chosen, its tiles look like the last that anyone's showed."""
    mine = ctx.preference(LEARNER) or ctx.store.preferences.get(CAMERA, LEARNER)
    me = Learner(**(mine or {}))
    return replace(me, child=True) if ctx.screen == "child" else me


def learner_choices(ctx: Context) -> h.Element:
    me = learner(ctx)
    return row(
        chip("Child mode", ctx.on_tap(_become, replace(me, child=not me.child)), me.child),
        chip("Large text", ctx.on_tap(_become, replace(me, large_text=not me.large_text)), me.large_text),
        chip("Numerals", ctx.on_tap(_become, replace(me, face="numerals")), me.face == "numerals"),
        chip("Pips", ctx.on_tap(_become, replace(me, face="pips")), me.face == "pips"),
    )


def _become(ctx: Context, me: Learner) -> None:
    ctx.prefer(LEARNER, asdict(me))


def tile_picture(ctx: Context, values: Values | None, *, upright: bool = False) -> h.Element:
    """Its size comes from the stylesheet. None is a tile face down."""
    return h.span(class_=["bone", {"upright": upright}])[
        Markup(tile_svg(values, learner(ctx).face, upright=upright))
    ]


def tile_pictures(ctx: Context, tiles: Iterable[Values]) -> h.Element:
    return h.div(".bones")[[tile_picture(ctx, values) for values in tiles]]


def half_pictures(ctx: Context, values: Iterable[int]) -> h.Element:
    face = learner(ctx).face
    return h.div(".bones")[[h.span(".half-bone")[Markup(half_svg(value, face))] for value in values]]
