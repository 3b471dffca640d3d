"""Single tiles, cut from the stored photo by the browser."""

from collections.abc import Iterable

import htpy as h

from lastbone.camera.doubts import Point
from lastbone.play.draft import Piece, Shot
from lastbone.screens.ui.photo import photo_url


def is_flipped(piece: Piece) -> bool:
    """Whether the second half lies to the left, or above. Showing it so keeps a 6 from turning into a 9."""
    if not piece.seen.corners:
        return False
    along = _axes(as_points(piece.seen.corners))[0]
    return (along.imag if _stands_up(along) else along.real) < 0


def crop(piece: Piece) -> h.Element:
    """The tile alone. One that stands up in the photo is cut in two, so that its numbers stay upright."""
    if piece.shot is None:
        return h.span(".crop.typed")["typed in" if piece.place.state == "typed" else "no photo"]
    corners = as_points(piece.seen.corners)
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


def half_crop(piece: Piece, end: int, turn: int) -> h.Node:
    """One half, upright, given its numeral's quarter turns anticlockwise with the divider below."""
    if piece.shot is None:
        return None
    corners = as_points(piece.seen.corners)
    along, across = (axis * (-1 if end else 1) for axis in _axes(corners))
    return h.svg(".half-crop", viewBox="-0.54 -0.54 1.08 1.08", aria_hidden="true")[
        h.g(transform=f"rotate({90 * turn})")[
            _levelled(piece.shot, sum(corners) / 4 - along / 2, -across, along)
        ]
    ]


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
    move = "matrix({:.6f} {:.6f} {:.6f} {:.6f} 0 0)".format(*inverse) + f" translate({svg_points([-centre])})"
    return h.g(transform=move)[photo_image(shot)]


def photo_image(shot: Shot) -> h.Element:
    width, height = shot.reading.size
    return h.image(href=photo_url(shot.photo), width=width, height=height, preserveAspectRatio="none")


def as_points(points: Iterable[Point]) -> list[complex]:
    return [complex(*point) for point in points]


def svg_points(corners: Iterable[complex]) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in corners)
