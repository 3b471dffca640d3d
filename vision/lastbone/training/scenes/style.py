"""One imagined maker's set: its plastic, inks, lettering and divider."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import fonts, pips
from lastbone.training.scenes.chance import Rng, colour, log_uniform, pick
from lastbone.training.scenes.designs import Design

NUMBERS = range(19)
# Quarter turns of the two numerals, each seen with the divider below it.
TURNS = ((0, 0), (2, 2), (0, 2), (1, 3), (1, 1), (3, 3))


@dataclass(frozen=True)
class Lettering:
    digits: tuple[Floats, ...]
    height: float
    widest: float
    stretch: float
    squeeze: bool
    spacing: int
    weight: int
    slant: float
    mark: str
    zero: bool
    turns: tuple[int, int]
    cut: Literal["solid", "hollow", "edged", "stencil", "shadowed"] = "solid"


@dataclass(frozen=True)
class Spots:
    patterns: tuple[Floats, ...]
    reach: tuple[float, float]
    radius: float
    one_size: bool
    shine: float
    ring: bool


@dataclass(frozen=True)
class Style:
    face: Lettering | Spots
    body: Floats
    back: Floats
    inks: tuple[Floats, ...]
    any_ink: bool
    length: float
    thickness: float
    rounding: float
    bevel: float
    emboss: float
    outward: float
    divider: tuple[float, float]
    divider_ink: Floats
    spinner: float
    logo: bool
    grain: float
    wrinkles: float
    seed: int
    wear: float = 0
    dirt: float = 0
    split_divider: bool = False
    design: Design | None = None


def random_style(
    rng: Rng, held_out: bool = False, numerals: bool | None = None, plain: bool = False, bold: bool = False
) -> Style:
    """`held_out` draws from fonts that are never trained on. `plain` is a white set with coloured inks.

    A `bold` set's plastic is more often black, wood or a colour than white.
    """
    if numerals is None:
        numerals = rng.random() < 0.5
    body = _body(rng, "white" if plain else None, numerals, bold)
    dark = body.mean() < 125
    strong = colour(rng, saturation=(0, 0.15), value=(0.75, 1) if dark else (0.02, 0.22))
    scheme = (
        "by number" if plain else pick(rng, ("by number", "one", "any"), (1, 7, 0.2) if dark else (6, 3, 1))
    )
    one = strong if rng.random() < 0.8 else _ink(rng, body)
    inks = tuple(one if scheme == "one" else _ink(rng, body) for _ in NUMBERS)
    groove = not plain and rng.random() < (0.6 if body.max() < 52 else 0.15 if dark else 0.07)
    faint = body * rng.uniform(0.5, 0.8) + (rng.uniform(0, 30) if dark else 0)
    if dark and rng.random() < 0.25:
        one = strong = strong * rng.uniform(0.55, 1)
        inks = tuple(one if scheme == "one" else ink for ink in inks)
    return Style(
        face=_lettering(rng, held_out) if numerals else _spots(rng),
        body=body,
        back=body if plain or rng.random() < 0.85 else colour(rng, value=(0.03, 0.6)),
        inks=inks,
        any_ink=scheme == "any",
        length=rng.uniform(1.94, 2.06),
        thickness=rng.uniform(0.2, 0.52) if plain or rng.random() < 0.92 else rng.uniform(0.5, 0.85),
        rounding=pick(rng, (rng.uniform(0.01, 0.06), rng.uniform(0.06, 0.2)), (2, 1) if dark else (1, 4)),
        bevel=rng.uniform(0, 0.35) * pick(rng, (0.2, 1), (1, 3)),
        emboss=rng.uniform(0, 0.5) * (rng.random() < 0.7),
        outward=rng.uniform(-0.01, 0.035),
        divider=(rng.uniform(0.62, 0.92) if rng.random() < 0.9 else 1.0, log_uniform(rng, 0.02, 0.12)),
        divider_ink=faint if groove else strong if rng.random() < 0.88 else one,
        spinner=rng.uniform(0.04, 0.1) if rng.random() < 0.3 else 0,
        logo=rng.random() < 0.3,
        grain=0 if plain or rng.random() < 0.75 else rng.uniform(0.01, 0.25 if dark else 0.06),
        wrinkles=0 if plain or rng.random() < (0.93 if numerals or dark else 0.8) else rng.uniform(0.3, 1),
        seed=int(rng.integers(2**31)),
    )


def _body(rng: Rng, kind: str | None, numerals: bool, bold: bool) -> Floats:
    kinds = ("white", "cream", "black", "green", "pink", "wood", "any")
    weights = (10, 7, 1, 0.3, 0.4, 0.6, 0.6) if numerals else (7, 6, 5, 3, 0.5, 0.6, 0.8)
    weights = (4, 3, 3, 0.4, 0.6, 3, 3) if bold else weights
    ranges = {
        "white": ((0, 1), (0, 0.06), (0.85, 0.98)),
        "cream": ((0.08, 0.16), (0.06, 0.3), (0.8, 0.97)),
        "black": ((0, 1), (0, 0.25), (0.04, 0.2)),
        "green": ((0.33, 0.5), (0.6, 1), (0.25, 0.55)),
        "pink": ((0.88, 1.02), (0.15, 0.45), (0.8, 1)),
        "wood": ((0.06, 0.11), (0.3, 0.6), (0.55, 0.9)),
        "any": ((0, 1), (0.3, 1), (0.3, 0.95)),
    }
    return colour(rng, *ranges[kind or pick(rng, kinds, weights)])


def _ink(rng: Rng, body: Floats) -> Floats:
    while True:
        ink = pick(
            rng,
            (
                colour(rng, saturation=(0.55, 1), value=(0.3, 0.95)),
                colour(rng, hue=(0.06, 0.16), saturation=(0.5, 0.95), value=(0.8, 1)),
                colour(rng, saturation=(0, 0.2), value=(0.05, 0.72)),
                colour(rng, saturation=(0.25, 0.6), value=(0.6, 1)),
            ),
            (7, 1.2, 1.5, 0.7),
        )
        if np.abs(ink - body).max() > 60 and np.abs(ink - body).mean() > (38 if body.mean() > 170 else 65):
            return ink


def _mixed_digits(rng: Rng) -> tuple[Floats, ...]:
    """A font, sometimes with a 1 that a mould maker cut: a stem, with a stub of a flag or none."""
    digits = fonts.digits(pick(rng, pick(rng, fonts.families(False))))
    if rng.random() < 0.75:
        return digits
    stem = int(np.clip(digits[1][fonts.HEIGHT * 2 // 3].sum() * rng.uniform(1, 1.35), 6, 24))
    flag, drop, thick = int(rng.integers(5, 18)), rng.uniform(4, 16), rng.uniform(7, 16)
    one = np.zeros((fonts.HEIGHT, flag + stem), np.uint8)
    one[:, flag:] = 255
    if rng.random() < 0.15:
        one = one[:, flag:]
    else:
        wedge = [(flag, 0), (0, drop), (0, drop + thick), (flag, thick + drop * rng.uniform(0.2, 1))]
        cv2.fillConvexPoly(one, np.array(wedge, np.int32), 255, cv2.LINE_AA)
    return (digits[0], one / np.float32(255), *digits[2:])


def _lettering(rng: Rng, held_out: bool) -> Lettering:
    return Lettering(
        digits=fonts.digits(pick(rng, pick(rng, fonts.families(held_out))))
        if held_out
        else _mixed_digits(rng),
        height=rng.uniform(0.42, 0.72),
        widest=rng.uniform(0.68, 0.86),
        stretch=log_uniform(rng, 0.64, 1.2),
        squeeze=rng.random() < 0.6,
        spacing=int(rng.integers(2, 13)),
        weight=pick(rng, (0, 1, 2, 3, 4), (4, 2, 2, 2, 1.5)),
        slant=0 if rng.random() < 0.9 else rng.uniform(0.05, 0.2),
        mark=pick(rng, ("line", "dot", "none"), (2, 2, 1)),
        zero=rng.random() < 0.5,
        turns=pick(rng, TURNS, (2, 1.5, 3, 3, 0.7, 0.7)),
    )


def _spots(rng: Rng) -> Spots:
    across = rng.uniform(0.21, 0.35)
    return Spots(
        patterns=tuple(pips.pattern(rng, value) for value in NUMBERS),
        reach=(across, min(0.335, across * rng.uniform(0.9, 1.1))),
        radius=min(rng.uniform(0.045, 0.135), 0.45 - across),
        one_size=rng.random() < 0.3,
        shine=rng.uniform(0.2, 1) * (rng.random() < 0.65),
        ring=rng.random() < 0.04,
    )
