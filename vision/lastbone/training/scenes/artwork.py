"""Lays out a design on one half: everything that is printed under and round its numeral."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import ornaments
from lastbone.training.scenes.chance import Rng, colour, filled, mix, pick
from lastbone.training.scenes.designs import Design
from lastbone.training.scenes.doodles import doodle
from lastbone.training.scenes.numerals import numeral
from lastbone.training.scenes.ornaments import Sheet
from lastbone.training.scenes.style import Lettering, Style

WHITE, BLACK = np.full(3, 248, np.float32), np.full(3, 22, np.float32)
_LUMA = np.array([0.3, 0.59, 0.11])
# In tile widths, from a numeral's middle to its top. Less could not be read from a chair.
LEAST_HEIGHT = 0.14
_CORNERS = 1.2 * (1 + 1j) * 1j ** np.arange(4)


@dataclass(frozen=True)
class Box:
    """A middle and the way to a corner, as complex numbers of tile widths."""

    at: complex
    room: complex


@dataclass(frozen=True)
class Artwork:
    """`ground` is the half without its numeral, which goes in `box` in this `ink`."""

    ground: Floats
    ink: Floats
    box: Box


def artwork(style: Style, design: Design, value: int, side: int) -> Artwork:
    assert isinstance(style.face, Lettering)

    def maker(part: int) -> Rng:
        """The same choices for every number of the set."""
        return np.random.default_rng([style.seed, part])

    own = style.inks[value]
    cell, beside = _cells(maker(0), design)
    points, room = ornaments.outline(maker(1), design.shape)
    radius = max(min(cell.room.real, cell.room.imag), min(0.3, 1.15 * LEAST_HEIGHT / room.imag))
    points = cell.at + points * radius
    box = Box(cell.at, room * radius * maker(2).uniform(0.82, 1.05)) if design.shaped else cell
    picture, under = _ground(maker(3), design, style.body, own, side)
    line = _readable(pick(maker(4), (own, style.divider_ink, colour(maker(4))), (3, 2, 1)), under)
    if design.mark != "none":
        picture = _marked(maker(5), picture, style, design.mark, value, beside, line)
    if value == 0 and not style.face.zero and maker(6).random() < 0.6:
        return Artwork(picture, own, box)
    clear = (
        points
        if design.shaped
        else box.at + _CORNERS.real * box.room.real + 1j * _CORNERS.imag * box.room.imag
    )
    for n in range(design.doodles):
        chosen = maker(10 + n)
        ink = _readable(pick(chosen, (own, line, colour(chosen))), under)
        drawn = chosen if chosen.random() < 0.6 else np.random.default_rng([style.seed, value, 10 + n])
        picture = mix(picture, ink, doodle(drawn, side, clear) * min(1, chosen.uniform(0.4, 1.8)))
    if design.patch != "none":
        under = _paint(maker(7), design.patch, own, under)
        picture = mix(picture, under, Sheet(side).fill(points).mask())
    if design.frame != "none":
        picture = mix(picture, line, ornaments.frame(maker(8), Sheet(side), design.frame, points).mask())
    reversed_out = under is own or np.abs(under - own).max() < 40
    wanted = (style.body, WHITE, BLACK) if reversed_out else (own, BLACK, WHITE)
    return Artwork(picture, _readable(pick(maker(9), wanted, (4, 2, 0.7)), under), box)


def _cells(rng: Rng, design: Design) -> tuple[Box, Box]:
    """Where the numeral goes, with its patch and frame, and where the second mark does."""
    corner = pick(rng, (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j), (3, 1, 1, 1))
    if design.mark in ("none", "scraps", "watermark"):
        low, high = {"centre": (0.25, 0.36), "huge": (0.38, 0.45)}.get(design.place, (LEAST_HEIGHT, 0.23))
        tall = min(0.47, rng.uniform(low, high) * (1.45 if design.shaped else 1))
        room = complex(min(0.45, tall * 1.25), tall)
        way = {"corner": corner, "off centre": pick(rng, (1, -1, 1j, -1j))}.get(design.place, 0j)
        free = np.maximum(0, rng.uniform(0.38, 0.46) - np.array([room.real, room.imag]))
        return Box(complex(way.real * free[0], way.imag * free[1]), room), Box(0j, 0.4 + 0.4j)
    if design.place == "corner" and design.mark != "index":
        small = rng.uniform(LEAST_HEIGHT, 0.2) * (1.3 if design.shaped else 1)
        at = complex(corner.real * (0.45 - small * 1.15), corner.imag * (0.45 - small))
        return Box(at, small * (1.15 + 1j)), Box(-corner * 0.13, (0.44 - small) * (1 + 1j))
    if design.mark == "index" or (
        design.mark == "picture" and design.place != "small" and rng.random() < 0.4
    ):
        small = rng.uniform(0.07, 0.13)
        return Box(-corner * rng.uniform(0, 0.08), 0.32 + 0.27j), Box(
            corner * (0.45 - small), small * (1 + 1j)
        )
    # One above the other, or side by side.
    share = rng.uniform(0.36, 0.5) if design.place == "small" else rng.uniform(0.52, 0.76)
    way = pick(rng, (-1j, 1j, -1, 1), (5, 2, 1, 1) if design.mark in ("pips", "picture") else (4, 1, 0, 0))
    rooms = [complex(0.4, 0.42 * s) if way.imag else complex(0.43 * s, 0.3) for s in (share, 1 - share)]
    return Box(way * 0.45 * (1 - share), rooms[0]), Box(-way * 0.45 * share, rooms[1])


def _ground(rng: Rng, design: Design, body: Floats, own: Floats, side: int) -> tuple[Floats, Floats]:
    """The picture, and its colour on the whole."""
    under = body if design.ground == "none" else _paint(rng, design.ground, own, body)
    picture = filled((side, side, 3), under)
    if design.pattern != "none":
        other = pick(rng, (colour(rng), own, WHITE, BLACK))
        amount = ornaments.pattern(rng, design.pattern, side)
        # A bold pattern needs a patch for the numeral to stand on.
        most = 150 if design.patch != "none" else 70
        strength = min(1, rng.uniform(25, most) / (np.abs(other - under).max() + 1))
        picture = mix(picture, other, amount * strength)
    if rng.random() < 0.5:
        panel = ornaments.outline(rng, pick(rng, ("square", "squircle")))[0] * rng.uniform(0.42, 0.47)
        picture = mix(body, picture, Sheet(side).fill(panel).mask())
    return picture, under


def _paint(rng: Rng, kind: str, own: Floats, under: Floats) -> Floats:
    if kind == "pale":
        paler: Floats = own + (WHITE - own) * np.float32(rng.uniform(0.5, 0.8))
        return paler
    if kind == "one colour":
        return pick(rng, (colour(rng), WHITE if under @ _LUMA < 190 else BLACK))
    return own


def _readable(wanted: Floats, under: Floats) -> Floats:
    if abs((wanted - under) @ _LUMA) > 72:
        return wanted
    return WHITE if under @ _LUMA < 150 else BLACK


def _marked(rng: Rng, picture: Floats, style: Style, kind: str, value: int, box: Box, ink: Floats) -> Floats:
    assert isinstance(style.face, Lettering)
    side, each = len(picture), np.random.default_rng([style.seed, value, 1])
    if kind == "index":
        mask = numeral(style.face, style.seed, value, side, box.at, box.room)[0]
        if rng.random() < 0.5:
            mask = np.maximum(mask, mask[::-1, ::-1])
        return mix(picture, ink, mask)
    if kind == "scraps":
        sheet, size, shape = Sheet(side), rng.uniform(0.025, 0.07), pick(rng, ("disc", "star", "diamond"))
        spots = pick(rng, (0.37 * (1 + 1j) * 1j ** np.arange(4), 0.41 * np.exp(7j * each.random(6))))
        for spot in spots[: rng.integers(1, 7)]:
            sheet.fill(spot + ornaments.outline(rng, shape)[0] * size)
        return mix(picture, ink, sheet.mask())
    if kind not in ("picture", "watermark"):
        return mix(picture, ink, ornaments.counted(rng, Sheet(side), kind, value, box.at, box.room).mask())
    strength, one_ink = rng.uniform(0.12, 0.3) if kind == "watermark" else 1, rng.random() < 0.35
    drawn = each if rng.random() < 0.8 else rng
    *layers, lines = ornaments.picture(drawn, side, box.at, 1.1 * min(box.room.real, box.room.imag))
    for layer in layers:
        picture = mix(picture, ink if one_ink else colour(drawn, value=(0.3, 1)), layer * strength)
    return mix(picture, style.body if one_ink else BLACK, lines * strength)
