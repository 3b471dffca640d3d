"""Tiles as 2 x 1 rectangles on a plane of complex numbers."""

import cmath
import math
from typing import NamedTuple


class Spot(NamedTuple):
    """`along` is the unit step from the tile's first half to its second."""

    centre: complex
    along: complex

    def half(self, which: int) -> complex:
        return self.centre + self.along * (which - 0.5)

    @property
    def corners(self) -> list[complex]:
        return [self.centre + self.along * corner for corner in (-1 - 0.5j, 1 - 0.5j, 1 + 0.5j, -1 + 0.5j)]

    def overlaps(self, other: "Spot") -> bool:
        """Touching is not overlapping."""
        apart = other.centre - self.centre
        if abs(apart) > 2.24:
            return False
        turn = other.along / self.along
        cos, sin = abs(turn.real), abs(turn.imag)
        lengthwise, crosswise = 1 + cos + sin / 2 - 1e-3, 0.5 + sin + cos / 2 - 1e-3
        mine, theirs = apart / self.along, apart / other.along
        return (
            max(abs(mine.real), abs(theirs.real)) < lengthwise
            and max(abs(mine.imag), abs(theirs.imag)) < crosswise
        )


class Port(NamedTuple):
    """The middle of an edge that a tile can be laid against, and the way out from it."""

    point: complex
    heading: complex

    def end_on(self) -> Spot:
        return Spot(self.point + self.heading, self.heading)

    def crosswise(self) -> Spot:
        return Spot(self.point + self.heading / 2, self.heading * 1j)

    def bent(self, degrees: float) -> "Port":
        """Swung about the inner corner, so that the tiles still touch there."""
        inner = math.copysign(0.5, degrees) * 1j
        heading = self.heading * turned(degrees)
        return Port(self.point + self.heading * inner - heading * inner, heading)

    def ahead(self, gap: float) -> "Port":
        return Port(self.point + self.heading * gap, self.heading)


def turned(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def unit(step: complex) -> complex:
    return step / abs(step) if step else 1


def angle_between(one: complex, other: complex) -> float:
    return abs(cmath.phase(one / other))
