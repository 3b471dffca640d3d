"""The photo, with marks over it.

The browser does the drawing, from the one stored picture. That keeps tiles tappable, and a
correction costs no new download.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

import htpy as h

from lastbone.camera.reading import Reading
from lastbone.draw.frames import Frame, around, close_up
from lastbone.draw.marks import COLOURS, Mark
from lastbone.draw.plane import unit
from lastbone.play.draft import Shot
from lastbone.screens.context import Attributes
from lastbone.screens.review.crops import as_points, photo_image, svg_points
from lastbone.screens.ui.controls import zoomable

HalfTap = Callable[[int, int], Attributes]  # takes a tile's index and half


class Pin(NamedTuple):
    """A hand's owner and its score, set beside its tiles."""

    tiles: Sequence[int]
    owner: str
    score: int
    action: Attributes


def picture(
    shot: Shot,
    marks: Iterable[Mark],
    tap: HalfTap | None = None,
    *,
    near: Iterable[int] = (),
    dim: bool = False,
    pins: Iterable[Pin] = (),
    over: h.Node = None,
) -> h.Node:
    """The photo, cropped to its tiles, or to those `near` on a large table.

    `dim` darkens all but the marked tiles. `over` is drawn on it, in its pixels.
    """
    reading, marks = shot.reading, list(marks)
    outlines, whole = _outlines(reading), Frame(0, 0, *reading.size)
    half, action = _half_width(outlines), [sum(outlines[n]) / 4 for n in near if n in outlines]
    corners = [
        corner for outline in (*outlines.values(), *map(as_points, reading.unread)) for corner in outline
    ]
    # The margin is wide enough to show a tile that was missed beside the others.
    tiles = around(corners, 1.6 * half, half * (7 + 4j)).within(whole) if corners else whole
    view = close_up(tiles, action, 3 * half, half * (13 + 9j))
    aim = action[-1] if action else sum(next(iter(outlines.values()), [complex(*reading.size) * 2])) / 4
    holes = "".join(f"M{svg_points(outlines[n])}Z" for n in {mark.tile for mark in marks} if n in outlines)
    frames = {"viewBox": str(view), "data-whole": str(whole), "data-aim": f"{aim.real:.0f} {aim.imag:.0f}"}
    return zoomable(
        h.svg(".photo", frames, role="img", aria_label="Your photo", data_key=shot.photo)[
            photo_image(shot),
            dim and holes and h.path(".shade", d=f"M0 0H{whole.width}V{whole.height}H0Z{holes}"),
            over,
            _marks(reading, marks, view, tap),
            [_pin(pin, outlines, view) for pin in pins if any(n in outlines for n in pin.tiles)],
        ]
    )


def marks_alone(reading: Reading, marks: Iterable[Mark], tap: HalfTap) -> h.Element:
    """To lie over a moving picture."""
    whole = Frame(0, 0, *reading.size)
    return h.svg(
        ".photo", viewBox=str(whole), role="img", aria_label="The camera's picture", data_key="live"
    )[_marks(reading, marks, whole, tap)]


def _marks(reading: Reading, marks: Iterable[Mark], view: Frame, tap: HalfTap | None) -> h.Node:
    outlines = _outlines(reading)
    size = min(max(_half_width(outlines) * 0.42, view.width / 40), view.width / 20)
    shown = [mark for mark in marks if mark.tile in outlines]
    unread = [as_points(outline) for outline in reading.unread]
    ringed = [mark for mark in shown if mark.half is None or mark.kind == "target"]
    halves = [sum(_half(corners, side)) / 4 for corners in outlines.values() for side in (0, 1)]
    return [
        [_ring(corners, "doubt", COLOURS["doubt"]) for corners in unread],
        # On a large table, a thick outline would hide the numbers.
        h.g(class_={"fine": view.width > 22 * _half_width(outlines)})[
            [_ring(outlines[mark.tile], mark.kind, COLOURS[mark.kind]) for mark in ringed]
        ],
        [_label(sum(corners) / len(corners), "?", COLOURS["doubt"], size) for corners in unread],
        [
            _label(_beside(outlines[m.tile], m.half, size, halves), m.label, COLOURS[m.kind], size)
            for m in shown
            if m.label
        ],
        tap
        and [
            h.polygon(".half", tap(place, side), points=svg_points(_half(corners, side)))
            for place, corners in outlines.items()
            for side in (0, 1)
        ],
    ]


def _outlines(reading: Reading) -> dict[int, list[complex]]:
    return {place: as_points(seen.corners) for place, seen in enumerate(reading.tiles) if seen.corners}


def _half_width(outlines: Mapping[int, list[complex]]) -> float:
    return median(abs(corners[0] - corners[1]) for corners in outlines.values()) if outlines else 40


def _half(corners: list[complex], side: int) -> list[complex]:
    a, b, c, d = corners[2 * side :] + corners[: 2 * side]
    return [a, b, (b + c) / 2, (a + d) / 2]


def _ring(corners: list[complex], kind: str, colour: str) -> h.Node:
    points = svg_points(corners)
    return [
        h.polygon(f".halo.{kind}", points=points),
        h.polygon(f".ring.{kind}", points=points, stroke=colour),
    ]


def _beside(corners: list[complex], half: int | None, size: float, halves: Sequence[complex]) -> complex:
    """Clear of the tile's face and of its neighbours', so that a label never hides a number."""
    centre = sum(corners) / 4
    edges = [(corners[n] + corners[(n + 1) % 4]) / 2 for n in range(4)]
    places = [edge + unit(edge - centre) * size * 0.85 for edge in edges]
    width = abs(corners[0] - corners[1])

    def room(place: complex) -> float:
        return min(min(abs(place - other) for other in halves), 0.45 * width + 0.7 * size)

    # Where there is room on every side, the end that it reports wins, or else the top.
    places.sort(key=lambda place: place.imag if half is None else abs(place - edges[2 * half]))
    return max(places, key=room)


def _pin(pin: Pin, outlines: Mapping[int, list[complex]], view: Frame) -> h.Element:
    """Over its tiles, or under those that lie at the top of the picture."""
    size, owner = view.width / 28, pin.owner if len(pin.owner) < 10 else f"{pin.owner[:8]}…"
    label = f"{owner} {pin.score}"
    box = around([corner for n in pin.tiles for corner in outlines.get(n, ())], 0.8 * size)
    x, y = box.left + box.width / 2, box.top + box.height * (box.top < view.top + view.height / 8)
    across = size * (0.3 * len(label) + 0.4)
    spot = Frame(x - across, y - size, 2 * across, 2 * size).within(view)
    at = complex(spot.left + across, spot.top + size)
    return h.g(".pin", pin.action)[_label(at, label, COLOURS["end"], size)]


def _label(at: complex, label: str, colour: str, size: float) -> h.Element:
    across = 5.6 * len(label) + 7.4
    return h.g(".label", transform=f"translate({at.real:.0f} {at.imag:.0f}) scale({size / 20:.2f})")[
        h.rect(x=f"{-across:.0f}", y=-13, width=f"{2 * across:.0f}", height=26, rx=13, fill=colour),
        h.text(y=7)[label],
    ]
