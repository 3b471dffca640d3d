"""Lays a played round on the table as people do: crooked, with gaps, turning where it must."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.game.layout import Layout
from lastbone.training.scenes.chance import Rng, pick, sign
from lastbone.training.scenes.solids import footprint, lying, overlaps

QUARTER = np.pi / 2
# A place beside a tile, in that tile's axes: where the new tile's centre starts, the way it slides
# until it is clear, and the way its free half points.
Place = tuple[tuple[float, float], float, float]


@dataclass(frozen=True)
class Pose:
    at: Floats
    angle: float
    shape: Floats


def _from(x: float, y: float, way: float) -> Place:
    return (x + np.cos(way), y + np.sin(way)), way, way


@dataclass(frozen=True)
class Habits:
    """How one family lays its tiles.

    `bricks` is the share laid alongside the last tile, matching halves abreast. `clearance` is the room kept
    between arms. Spokes start in one of `slots` directions, up to `askew` radians off, round a point
    `off_centre` from the double. The `careless` lay each double crosswise or in line as it comes, and branch
    at any tile.
    """

    bricks: float = 0
    clearance: float = 0.16
    slots: int = 8
    askew: float = 0
    off_centre: complex = 0
    careless: bool = False


TIDY = Habits()


class Layer:
    """Finds each tile its place. `hub` is the radius at which spokes start, or 0 if they touch the double."""

    def __init__(
        self, rng: Rng, game: str, top: int, length: float, hub: float, habits: Habits = TIDY
    ) -> None:
        self.rng, self.length, self.hub, self.habits = rng, length, hub, habits
        self.feet = game in ("long-beach-bones", "chicken-foot")
        self.spokes = {
            "long-beach-bones": {6: 4, 9: 6}.get(top, 8),
            "chicken-foot": 6,
            "mexican-train": 8,
        }.get(game, 4 if game == "all-fives" else 2)
        self.slop = pick(rng, (0.05, 0.15, 0.6, 1.0))
        self.in_line = (self.spokes == 2 and rng.random() < 0.4) or habits.bricks > 0.5
        self.square = self.spokes <= 4 and not self.feet and rng.random() < 0.7
        self.fan = np.radians(rng.uniform(28, 52))

    def lay(self, layout: Layout) -> list[Pose]:
        """Poses in the order played. It stops early if a tile has no room."""
        poses = [Pose(np.zeros(2), 0, footprint(np.zeros(2), 0, self.length))]
        while len(poses) < len(layout.tiles) and (pose := self.next_pose(layout, poses)):
            poses.append(pose)
        return poses

    def next_pose(self, layout: Layout, poses: list[Pose]) -> Pose | None:
        """A place for the first tile of `layout` that has none in `poses`."""
        index = len(poses)
        parents = {joint.b: joint for joint in layout.joints}
        joint = parents[index]
        family = {joint.a} | {j.b for j in layout.joints if j.a == joint.a}
        if joint.a in parents and (layout.is_double(joint.a) or self.habits.bricks):
            family.add(parents[joint.a].a)
        if joint.a in parents and layout.is_double(index):
            family |= {j.b for j in layout.joints if j.a == parents[joint.a].a}
        base = poses[joint.a]
        near = {
            n: pose.shape for n, pose in enumerate(poses) if np.hypot(*(pose.at - base.at)) < 6 + self.hub
        }
        shapes, strangers = list(near.values()), [shape for n, shape in near.items() if n not in family]
        if joint.a_half == 0 and not layout.is_double(joint.a):
            base = replace(base, angle=base.angle + np.pi)
        if self.habits.careless:
            self.in_line ^= self.rng.random() < 0.25
        older = sum(j.a == joint.a and j.b < index for j in layout.joints)
        places = self._places(layout, joint.a, index, older, base)
        if joint.a in parents and self.habits.bricks and self.rng.random() < self.habits.bricks:
            places = chain(
                self._alongside(base, poses[parents[joint.a].a], layout.is_double(joint.a)), places
            )
        return next((p for place in places if (p := self._settle(base, place, shapes, strangers))), None)

    def _alongside(self, base: Pose, before: Pose, on_double: bool) -> Iterator[Place]:
        """Bricks zigzag, so that a train stays two tiles wide."""
        if self.in_line or not on_double:
            offset = (before.at - base.at) @ lying(base.angle)[1, :2]
            side = np.sign(offset) if abs(offset) > 0.5 else sign(self.rng)
            yield from (((self.length / 2, s), s * QUARTER, 0) for s in (side, -side))

    def _places(self, layout: Layout, parent: int, index: int, older: int, base: Pose) -> Iterator[Place]:
        end = self.length / 2
        on_double, double = (len(set(layout.tiles[n])) == 1 for n in (parent, index))
        if on_double and parent == 0 and not (self.in_line and self.spokes == 2):
            yield from self._opening(older)
        elif on_double and not self.in_line:
            # A crosswise double's free side is to its right.
            if older == 0:
                yield from (_from(0, -0.5, bend - QUARTER) for bend in (0, 0.25, -0.25))
            elif self.feet:
                for fan in (self.fan, self.fan + 0.25, self.fan - 0.25, self.fan + 0.5):
                    yield from (_from(s * 0.85, -0.45, s * fan - QUARTER) for s in (1, -1))
            else:
                yield from (_from(end, 0, 0), _from(-end, 0, np.pi))
        elif on_double and parent == 0:
            yield _from(-end, 0, np.pi) if older else _from(end, 0, 0)
        elif double and not self.in_line:
            yield from (((end + 0.5, 0), bend, bend + QUARTER) for bend in (0, 0.25, -0.25))
        else:
            yield from self._onward(base)

    def _onward(self, base: Pose) -> Iterator[Place]:
        rng, end = self.rng, self.length / 2
        side = sign(rng)
        corners: list[Place] = [_from(end - 0.5, s * 0.5, s * QUARTER) for s in (side, -side)]
        corners += [((end + 0.5, s * 0.5), 0, s * QUARTER) for s in (side, -side)]
        if rng.random() < (0.42 if self.square else 0.03):
            yield pick(rng, corners)
        outward = (np.arctan2(base.at[1], base.at[0]) - base.angle + np.pi) % (2 * np.pi) - np.pi
        first = (
            0 if self.square or rng.random() < 0.55 else np.clip(outward / 2 + rng.normal(0, 0.25), -0.6, 0.6)
        )
        for bend in (
            (first,) if self.square else (first, 0, *(b * s for b in (0.3, 0.6) for s in (side, -side)))
        ):
            yield _from(end, 0, bend)
        yield from corners

    def _opening(self, older: int) -> Iterator[Place]:
        end = self.length / 2
        if self.hub:
            ways = self.rng.permutation(self.habits.slots) * 2 * np.pi / self.habits.slots
            starts = self.hub * np.exp(1j * ways)
            if self.habits.askew:
                ways = ways + self.rng.uniform(-1, 1, len(ways)) * self.habits.askew
                reach = pick(self.rng, (self.hub * self.rng.uniform(0.85, 1.1), 1.1), (9, 1))
                starts = reach * np.exp(1j * ways) + (reach > 1.1) * self.habits.off_centre
                ways = ways + self.rng.normal(0, self.habits.askew / 2, len(ways))
            yield from (_from(at.real, at.imag, way) for at, way in zip(starts, ways, strict=True))
            return
        sides = [_from(0, 0.5, QUARTER), _from(0, -0.5, -QUARTER)]
        ends = [_from(end, 0, 0), _from(-end, 0, np.pi)]
        slant = np.pi / 4 if self.spokes == 8 else QUARTER - self.fan
        slanted = [
            _from(x * 0.85, y * 0.5, np.arctan2(y * np.sin(slant), x * np.cos(slant)))
            for x in (1, -1)
            for y in (1, -1)
        ]
        places = {2: sides, 4: sides + ends, 6: sides + slanted, 8: sides + ends + slanted}[self.spokes]
        yield from places[older : older + 1]

    def _settle(self, base: Pose, place: Place, shapes: list[Floats], strangers: list[Floats]) -> Pose | None:
        start, slide, angle = place
        rng = self.rng
        at = base.at + (np.array(start) + rng.normal(0, 0.035 * self.slop, 2)) @ lying(base.angle)[:2, :2]
        way = lying(base.angle + slide)[0, :2]
        angle += base.angle + rng.normal(0, 0.035 * self.slop)
        for step in np.arange(0, 0.85, 0.03):
            if not overlaps(footprint(at + way * step, angle, self.length), shapes):
                at = at + way * (step + abs(rng.normal(0, 0.06 * self.slop)))
                shape, room = footprint(at, angle, self.length), self.habits.clearance
                crowded = overlaps(footprint(at, angle, self.length + room, 1 + room), strangers)
                return None if crowded or overlaps(shape, shapes) else Pose(at, angle, shape)
        return None
