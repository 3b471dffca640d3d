"""Where people sit in a table camera's picture. A bearing is in whole turns, clockwise from its bottom."""

from cmath import phase, rect
from collections.abc import Sequence
from math import pi, sqrt

from lastbone.camera.doubts import Point

# Of the way to the next seat. What lies further from its own may be a neighbour's.
AT_A_SEAT = 0.35


def evenly(players: int) -> tuple[float, ...]:
    return tuple(seat / players for seat in range(players))


def between(one: float, other: float) -> float:
    return abs((one - other + 0.5) % 1 - 0.5)


def seat_of(points: Sequence[Point], size: tuple[int, int], seats: Sequence[float]) -> tuple[int, bool]:
    """The nearest, and whether that is clear. A table's shape is between a circle and its picture's."""
    way = sum(complex(*point) for point in points) / len(points) - complex(*size) / 2
    bearing = phase(complex(way.real / sqrt(size[0]), way.imag / sqrt(size[1])) / 1j) / (2 * pi)
    (near, seat), (far, _), *_ = sorted((between(bearing, each), n) for n, each in enumerate(seats))
    return seat, near < AT_A_SEAT * (near + far)


def on_the_edge(bearing: float, size: tuple[int, int]) -> Point:
    """Where that bearing leaves the picture, as shares of its width and height."""
    way = rect(1, 2 * pi * bearing) * 1j
    across, down = way.real / sqrt(size[0]), way.imag / sqrt(size[1])
    reach = 2 * max(abs(across), abs(down))
    return 0.5 + across / reach, 0.5 + down / reach
