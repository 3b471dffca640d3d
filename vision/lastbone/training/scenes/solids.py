"""The things in a scene, all of them flat shapes given a thickness, and the camera that sees them."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.labels import Matter
from lastbone.training.scenes.style import Style


@dataclass(frozen=True)
class Solid:
    """A convex `outline` in the plane of the first two `axes`, reaching `depth` behind `origin`."""

    outline: Floats
    origin: Floats
    axes: Floats
    depth: float
    colour: Floats
    picture: Floats | None = None
    # Tiles only: the picture is printed when the tile is drawn.
    style: Style | None = None
    values: tuple[int, int] | None = None
    face_up: bool = True
    marker: bool = False
    matter: Matter | None = None

    def points(self, flat: Floats, behind: float = 0) -> Floats:
        placed: Floats = self.origin + flat @ self.axes[:2] - behind * self.axes[2]
        return placed

    def moved(self, angle: float, to: Floats) -> "Solid":
        """Turned about the table's origin, then shifted."""
        turn = lying(angle)
        return replace(self, origin=self.origin @ turn + (*to, 0), axes=self.axes @ turn)


@dataclass
class Things:
    """`flat` lies on the table. Each of `upright` is layers that stand together, from the back to the front.

    Each of `piled` lies on what is below it, and `above` is held over everything.
    """

    under: list[Solid] = field(default_factory=list)
    flat: list[Solid] = field(default_factory=list)
    upright: list[list[list[Solid]]] = field(default_factory=list)
    above: list[Solid] = field(default_factory=list)
    piled: list[Solid] = field(default_factory=list)

    def solids(self) -> list[Solid]:
        standing = [solid for stack in self.upright for layer in stack for solid in layer]
        return [*self.under, *self.flat, *self.piled, *standing, *self.above]

    def add(self, other: "Things", angle: float = 0, to: tuple[float, float] | Floats = (0, 0)) -> None:
        def moved(solids: list[Solid]) -> list[Solid]:
            return [solid.moved(angle, np.asarray(to)) for solid in solids]

        self.under += moved(other.under)
        self.flat += moved(other.flat)
        self.upright += [[moved(layer) for layer in stack] for stack in other.upright]
        self.above += moved(other.above)
        self.piled += moved(other.piled)


def lying(angle: float) -> Floats:
    c, s = np.cos(angle), np.sin(angle)
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def rounded(width: float, length: float, radius: float = 0.02) -> Floats:
    angles = np.radians([0, 45, 90, 90, 135, 180, 180, 225, 270, 270, 315, 360])
    signs = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 3, axis=0)
    outline: Floats = signs * (width / 2 - radius, length / 2 - radius)
    outline += radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return outline


def disc(radius: float, sides: int = 20) -> Floats:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    outline: Floats = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return outline


def tile(style: Style, values: tuple[int, int], origin: Floats, axes: Floats, face_up: bool = True) -> Solid:
    """The first value lies along the second axis."""
    outline = rounded(1, style.length, style.rounding)
    return Solid(outline, origin, axes, style.thickness, style.body, None, style, values, face_up)


def flat_tile(style: Style, values: tuple[int, int], at: Floats, angle: float, face_up: bool = True) -> Solid:
    """A tile on the table whose second value points along `angle`."""
    return tile(style, values, np.array([*at, style.thickness]), lying(angle + np.pi / 2), face_up)


def footprint(at: Floats, angle: float, length: float = 2, width: float = 1) -> Floats:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (length / 2, width / 2)
    placed: Floats = (corners @ lying(angle)[:2, :2] + at).astype(np.float32)
    return placed


def overlaps(shape: Floats, others: list[Floats]) -> bool:
    if not others:
        return False
    stack = np.array(others)
    near = ((stack.min(1) < shape.max(0)) & (stack.max(1) > shape.min(0))).all(1)
    return any(cv2.intersectConvexConvex(shape, other)[0] > 0.002 for other in stack[near])


@dataclass(frozen=True)
class View:
    """A pinhole camera. `tilt` is from straight down; `scale` is pixels to a tile's width at `target`."""

    size: tuple[int, int]
    target: Floats
    scale: float
    focal: float
    tilt: float
    yaw: float = 0
    roll: float = 0

    @cached_property
    def axes(self) -> Floats:
        c, s = np.cos(self.tilt), np.sin(self.tilt)
        axes: Floats = lying(self.roll) @ np.array([[1, 0, 0], [0, -c, -s], [0, s, -c]]) @ lying(self.yaw)
        return axes

    @cached_property
    def eye(self) -> Floats:
        eye: Floats = self.target - self.axes[2] * self.focal / self.scale
        return eye

    def depths(self, points: Floats) -> Floats:
        depths: Floats = (points - self.eye) @ self.axes[2]
        return depths

    def project(self, points: Floats) -> Floats:
        seen = (points - self.eye) @ self.axes.T
        pixels: Floats = seen[:, :2] / seen[:, 2:] * self.focal + np.array(self.size) / 2
        return pixels
