"""The photo with marks over it, and single tiles cut from it.

The browser does the drawing, from the one stored picture. That keeps tiles tappable, and a
correction costs no new download.
"""

from collections.abc import Callable, Iterable
from statistics import median

import htpy as h

from lastbone.camera.doubts import Point
from lastbone.camera.reading import Reading
from lastbone.draw.marks import COLOURS, Mark
from lastbone.screens.context import Attributes
from lastbone.screens.review.draft import Piece
from lastbone.screens.ui.photo import photo_url
from lastbone.store.drafts import Shot

HalfTap = Callable[[Piece, int], Attributes]


def picture(shot: Shot, marks: Iterable[Mark], tap: HalfTap | None = None) -> h.Node:
    """The whole photo, so that a missed tile shows. Nothing for typed tiles."""
    if shot.photo is None:
        return None
    on_half = None if tap is None else lambda place, side: tap(Piece(shot, place), side)
    return marked(shot.reading, marks, on_half, _image(shot), shot.photo)


def marked(
    reading: Reading,
    marks: Iterable[Mark],
    tap: Callable[[int, int], Attributes] | None = None,
    under: h.Node = None,
    key: str = "live",
) -> h.Element:
    """The marks alone, unless given something to lie `under` them. `tap` takes a tile's index and half."""
    outlines = {place: _corners(seen.corners) for place, seen in enumerate(reading.tiles) if seen.corners}
    half = median(abs(corners[0] - corners[1]) for corners in outlines.values()) if outlines else 40
    width, height = reading.size
    size = min(max(half * 0.42, width / 36), width / 20)
    shown = [mark for mark in marks if mark.tile in outlines]
    unread = [_corners(outline) for outline in reading.unread]
    ringed = [mark for mark in shown if mark.half is None or mark.kind == "target"]
    return h.svg(
        ".photo", viewBox=f"0 0 {width} {height}", role="group", aria_label="Your photo", data_key=key
    )[
        under,
        [_ring(corners, "doubt", COLOURS["doubt"]) for corners in unread],
        [_ring(outlines[mark.tile], mark.kind, COLOURS[mark.kind]) for mark in ringed],
        [
            _label(sum(corners) / len(corners), "?", COLOURS["doubt"], size, reading.size)
            for corners in unread
        ],
        [
            _label(_beside(outlines[m.tile], m.half, size), m.label, COLOURS[m.kind], size, reading.size)
            for m in shown
            if m.label
        ],
        tap
        and [
            h.polygon(".half", tap(place, side), points=_points(_half(corners, side)))
            for place, corners in outlines.items()
            for side in (0, 1)
        ],
    ]


def is_flipped(piece: Piece) -> bool:
    """Whether the second half lies to the left, or above. Showing it so keeps a 6 from turning into a 9."""
    if not piece.seen.corners:
        return False
    along = _axes(_corners(piece.seen.corners))[0]
    return (along.imag if _stands_up(along) else along.real) < 0


def crop(piece: Piece) -> h.Element:
    """The tile alone. One that stands up in the photo is cut in two, so that its numbers stay upright."""
    if piece.shot.photo is None or not piece.seen.corners:
        return h.span(".crop.typed")["typed in"]
    corners = _corners(piece.seen.corners)
    along, across = (axis * (-1 if is_flipped(piece) else 1) for axis in _axes(corners))
    centre = sum(corners) / 4
    if _stands_up(along):
        parts = [
            h.svg(x=x, y="-0.58", width="1.08", height="1.16", viewBox="-0.54 -0.58 1.08 1.16")[
                _levelled(piece.shot, middle, -across, along)
            ]
            for x, middle in (("-1.1", centre - along / 2), ("0.02", centre + along / 2))
        ]
    else:
        parts = [_levelled(piece.shot, centre, along, across)]
    return h.svg(".crop", viewBox="-1.1 -0.58 2.2 1.16", aria_hidden="true")[parts]


def _axes(corners: list[complex]) -> tuple[complex, complex]:
    """One half's length towards the second half, and the width a quarter turn clockwise from that."""
    a, b, c, d = corners
    return (c + d - a - b) / 4, (a + d - b - c) / 2


def _stands_up(along: complex) -> bool:
    return abs(along.imag) > abs(along.real)


def _levelled(shot: Shot, centre: complex, right: complex, down: complex) -> h.Element:
    """The photo, moved so that `centre` is the origin and `right` and `down` are the unit steps."""
    area = right.real * down.imag - right.imag * down.real or 1
    inverse = [value / area for value in (down.imag, -right.imag, -down.real, right.real)]
    move = "matrix({:.6f} {:.6f} {:.6f} {:.6f} 0 0)".format(*inverse) + f" translate({_points([-centre])})"
    return h.g(transform=move)[_image(shot)]


def _image(shot: Shot) -> h.Element:
    width, height = shot.reading.size
    return h.image(href=photo_url(shot.photo or ""), width=width, height=height)


def _corners(points: Iterable[Point]) -> list[complex]:
    return [complex(*point) for point in points]


def _points(corners: Iterable[complex]) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in corners)


def _half(corners: list[complex], side: int) -> list[complex]:
    a, b, c, d = corners[2 * side :] + corners[: 2 * side]
    return [a, b, (b + c) / 2, (a + d) / 2]


def _ring(corners: list[complex], kind: str, colour: str) -> h.Node:
    points = _points(corners)
    return [h.polygon(".halo", points=points), h.polygon(f".ring.{kind}", points=points, stroke=colour)]


def _beside(corners: list[complex], half: int | None, size: float) -> complex:
    """Off the tile's face, so that a label never hides what it reports."""
    edges = [(corners[n] + corners[(n + 1) % 4]) / 2 for n in range(4)]
    edge = min(edges, key=lambda point: point.imag) if half is None else edges[2 * half]
    outwards = edge - sum(corners) / 4
    return edge + outwards / (abs(outwards) or 1) * size * 0.6


def _label(at: complex, label: str, colour: str, size: float, frame: tuple[int, int]) -> h.Element:
    across, scale = 6 * len(label) + 7, size / 20
    x = min(max(at.real, across * scale), frame[0] - across * scale)
    y = min(max(at.imag, 13 * scale), frame[1] - 13 * scale)
    return h.g(".label", transform=f"translate({x:.0f} {y:.0f}) scale({scale:.2f})")[
        h.rect(x=-across, y=-13, width=2 * across, height=26, rx=13, fill=colour), h.text(y=7)[label]
    ]
