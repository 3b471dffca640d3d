"""The part of a picture to show."""

from collections.abc import Sequence
from typing import NamedTuple


class Frame(NamedTuple):
    """Prints as an SVG viewBox."""

    left: float
    top: float
    width: float
    height: float

    def __str__(self) -> str:
        return " ".join(f"{number:.2f}" for number in self)

    def within(self, outer: "Frame") -> "Frame":
        """Moved, and if need be shrunk, to lie inside another."""
        width, height = min(self.width, outer.width), min(self.height, outer.height)
        left = min(max(self.left, outer.left), outer.left + outer.width - width)
        top = min(max(self.top, outer.top), outer.top + outer.height - height)
        return Frame(left, top, width, height)


def around(points: Sequence[complex], margin: float, least: complex = 0) -> Frame:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    width = max(max(xs) - min(xs) + 2 * margin, least.real)
    height = max(max(ys) - min(ys) + 2 * margin, least.imag)
    return Frame((min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height)


def close_up(whole: Frame, points: Sequence[complex], margin: float, least: complex) -> Frame:
    """All of `whole` if there are no points, or if it is hardly larger than `least`.

    Points too far apart for one close view give way to those near the last.
    """
    if not points or (whole.width < 1.4 * least.real and whole.height < 1.4 * least.imag):
        return whole
    near = [point for point in points if abs(point - points[-1]) < 0.7 * least.real]
    return around(near, margin, least).within(whole)
