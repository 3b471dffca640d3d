"""One tile as SVG, in numerals or pips. A half is one unit wide."""

import cmath
import math
from typing import Literal

from lastbone.game.tiles import Values

Face = Literal["numerals", "pips"]

BONE, EDGE, BACK = "#fffaf0", "#5b5346", "#2f5d50"
FONT = "font-family='Verdana,DejaVu Sans,sans-serif' font-weight='700' text-anchor='middle'"
# One colour for each number, as on most large sets; all are dark enough to read on the tile.
COLOURS = (
    "#6b6b6b", "#0b6fa4", "#1b7a2f", "#c62828", "#7a4a1d", "#1a3fa8", "#8a6d00", "#8e24aa", "#00695c",
    "#4a2c8f", "#b84a00", "#7f1230", "#455a64", "#557000", "#b0126b", "#1f1f1f", "#006b80", "#94400f",
    "#3949ab",
)  # fmt: skip

_DICE = {
    1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 1, 2, 6, 7, 8],
    7: [0, 1, 2, 4, 6, 7, 8], 8: [0, 1, 2, 3, 5, 6, 7, 8], 9: list(range(9)),
}  # fmt: skip
_ROWS = {
    10: (4, 2, 4), 11: (4, 3, 4), 12: (4, 4, 4), 13: (4, 4, 1, 4), 14: (4, 3, 3, 4), 15: (4, 4, 3, 4),
    16: (4, 4, 4, 4), 17: (4, 5, 4, 4), 18: (4, 5, 5, 4),
}  # fmt: skip


def pip_spots(value: int) -> list[complex]:
    """Pip centres about the middle of a half, with the tile lying along x."""
    if value <= 9:
        return [complex(cell % 3 - 1, cell // 3 - 1) * 0.27 for cell in _DICE.get(value, [])]
    rows = _ROWS[value]
    return [
        complex(_spread(column, count), _spread(row, len(rows)))
        for row, count in enumerate(rows)
        for column in range(count)
    ]


def _spread(index: int, count: int) -> float:
    return 0.62 * (index / (count - 1) - 0.5) if count > 1 else 0


def outline(centre: complex, along: complex, style: str, grow: float = 0) -> str:
    """A tile's rounded rectangle. `along` is the unit step from its first half to its second."""
    move = f"translate({centre.real:.2f} {centre.imag:.2f}) rotate({math.degrees(cmath.phase(along)):.1f})"
    x, y = 0.95 + grow, 0.47 + grow
    size = f"x='{-x:.2f}' y='{-y:.2f}' width='{2 * x:.2f}' height='{2 * y:.2f}'"
    return f"<rect transform='{move}' {size} rx='.14' {style}/>"


def text(at: complex, words: str, size: float, colour: str) -> str:
    # Browsers enforce a minimum font size before scaling, so the text is set large and scaled down.
    move = f"translate({at.real:.2f} {at.imag + 0.36 * size:.2f}) scale({size / 20:.4f})"
    return f"<text transform='{move}' font-size='20' fill='{colour}' {FONT}>{words}</text>"


def tile_shapes(values: Values | None, centre: complex, along: complex, face: Face) -> str:
    """A tile lying anywhere, or its back. Numerals stay upright, so a 6 is never taken for a 9."""
    if values is None:
        return outline(centre, along, f"fill='{BACK}' stroke='{BONE}' stroke-width='.05'")
    one, two = centre + along * 0.36j, centre - along * 0.36j
    return (
        outline(centre, along, f"fill='{BONE}' stroke='{EDGE}' stroke-width='.05'")
        + f"<path d='M{one.real:.2f} {one.imag:.2f}L{two.real:.2f} {two.imag:.2f}' "
        + "stroke='#a39a88' stroke-width='.035' stroke-linecap='round'/>"
        + _half(values[0], centre - along * 0.47, along, face)
        + _half(values[1], centre + along * 0.47, along, face)
    )


def _half(value: int, centre: complex, along: complex, face: Face) -> str:
    if value == 0:
        return ""
    colour = COLOURS[value % len(COLOURS)]
    if face == "numerals":
        return text(centre, str(value), 0.68 if value < 10 else 0.54, colour)
    radius = 0.1 if value <= 9 else 0.075 if value <= 16 else 0.065
    spots = (centre + spot * along for spot in pip_spots(value))
    dots = "".join(f"<circle cx='{p.real:.2f}' cy='{p.imag:.2f}' r='{radius}'/>" for p in spots)
    return f"<g fill='{colour}'>{dots}</g>"


def half_svg(value: int, face: Face = "numerals") -> str:
    """One half by itself, such as a number to look for."""
    label, style = value or "blank", f"fill='{BONE}' stroke='{EDGE}' stroke-width='.05'"
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1' role='img' aria-label='{label}'>"
        f"<rect x='.03' y='.03' width='.94' height='.94' rx='.14' {style}/>"
        f"{_half(value, 0.5 + 0.5j, 1, face)}</svg>"
    )


def tile_svg(values: Values | None, face: Face = "numerals", *, half: int = 48, upright: bool = False) -> str:
    """A picture of one tile, `half` pixels to a half. `None` draws it face down."""
    across, down = (1, 2) if upright else (2, 1)
    label = "face-down tile" if values is None else f"{values[0]}-{values[1]}"
    shapes = tile_shapes(values, complex(across, down) / 2, 1j if upright else 1, face)
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {across} {down}' width='{across * half}' "
        f"height='{down * half}' role='img' aria-label='{label}'>{shapes}</svg>"
    )
