"""Lay a tree of tiles out as people would, with none on top of another.

Tiles go down in the order played and are never moved, so a table keeps its shape as it grows.
"""

import heapq
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from lastbone.draw.plane import Port, Spot, angle_between, turned, unit
from lastbone.game.layout import Joint
from lastbone.game.problems import capacity
from lastbone.game.rules import Rules
from lastbone.game.tree import Tree

_BENDS = (0, -20, 20, -40, 40, -60, 60)
_GAPS = (0, 0.3, 0.7, 1.2, 2)
_HUB_SLOTS = 8
# How far out an arm starts to curl, degrees for each further unit, and the most degrees off straight out.
_CURLS = {"feet": (7, 9, 70), "trains": (4, 12, 84), "line": (2, 35, 110), "spinner": (2, 30, 95)}


@dataclass
class Placement:
    """`ports` are the places still free on each tile. `bridges` span gaps left where there was no room."""

    spots: dict[int, Spot] = field(default_factory=dict)
    ports: dict[tuple[int, int], list[Port]] = field(default_factory=dict)
    bridges: list[tuple[complex, complex]] = field(default_factory=list)
    hub_radius: float = 0


def place(tree: Tree, rules: Rules, seen: Mapping[int, Spot] | None = None) -> Placement:
    """`seen` is where tiles lie in a photo; arms then point the same way as they do there."""
    return _Placer(tree, rules, seen or {}).run()


def _foot(centre: complex, heading: complex) -> list[Port]:
    face = centre + heading / 2
    toes = [
        Port(face + heading * complex(0.04, 1.02 * side), heading * turned(32 * side)) for side in (-1, 1)
    ]
    return [Port(face, heading), *toes]


class _Placer:
    def __init__(self, tree: Tree, rules: Rules, seen: Mapping[int, Spot]) -> None:
        self.tree, self.layout, self.rules, self.seen = tree, tree.layout, rules, seen
        self.square = rules.shape in ("line", "spinner")
        self.result = Placement()

    def run(self) -> Placement:
        self._lay_root()
        due = [joint.b for joint in self.tree.children[self.tree.root]]
        heapq.heapify(due)
        # Without an order of play, inner tiles first keeps the middle tidy.
        order = [] if self.layout.ordered else list(self.tree.order[1:])
        while due and self.layout.ordered:
            order.append(index := heapq.heappop(due))
            for joint in self.tree.children[index]:
                heapq.heappush(due, joint.b)
        for index in order:
            self._lay(self.tree.parent[index])
        return self.result

    def _lay_root(self) -> None:
        root, result = self.tree.root, self.result
        double = self.layout.is_double(root)
        along = self.seen[root].along if root in self.seen else 1j if double else 1
        result.spots[root] = Spot(0, along)
        if not double:
            result.ports[root, 0], result.ports[root, 1] = [Port(-along, -along)], [Port(along, along)]
            return
        room = _HUB_SLOTS if self.rules.shape == "trains" else capacity(self.tree, root, self.rules)
        room = max(room, len(self.tree.children[root]))
        side = along * -1j
        if room <= 4:
            ports = [Port(side / 2, side), Port(-side / 2, -side), Port(along, along), Port(-along, -along)][
                :room
            ]
        elif room <= 6:
            ports = [port for pair in zip(_foot(0, side), _foot(0, -side), strict=True) for port in pair]
        else:
            result.hub_radius = max(1.6, 0.56 / math.tan(math.pi / room))
            # Opposite slots fill first, so that a few trains spread out.
            slots = sorted(range(room), key=lambda slot: (slot % 2, slot % 4))
            ports = [
                Port(side * turned(360 * n / room) * result.hub_radius, side * turned(360 * n / room))
                for n in slots
            ]
        result.ports[root, 0] = ports

    def _lay(self, joint: Joint) -> None:
        index, result = joint.b, self.result
        key = (joint.a, 0 if self.layout.is_double(joint.a) else joint.a_half)
        free = result.ports.get(key, [])
        port = self._take(free, joint) if free else self._squeezed(joint)
        near = [spot for spot in result.spots.values() if abs(spot.centre - port.point) < 9]
        # Other free ends will grow, so keep clear of what lies in front of them.
        wanted = [p.point + p.heading * 1.2 for ports in result.ports.values() for p in ports]
        crowd = [spot.centre for spot in near] + [point for point in wanted if abs(point - port.point) < 9]
        options = sorted(
            self._options(joint, port), key=lambda option: option[0] + self._cost(joint, option[1], crowd)
        )
        chosen = next((option for _, option in options if self._fits(index, option, near)), None)
        chosen = chosen or self._far_away(index, port)
        if abs(chosen.point - port.point) > 0.75 and chosen not in self._corners(joint, port):
            result.bridges.append((port.point - port.heading * 0.2, chosen.point + chosen.heading * 0.2))
        self._put(joint, chosen)

    def _take(self, free: list[Port], joint: Joint) -> Port:
        heading = self._seen_heading(joint)
        port = free[0] if heading is None else min(free, key=lambda p: angle_between(p.heading, heading))
        free.remove(port)
        return port

    def _squeezed(self, joint: Joint) -> Port:
        """A place on a tile that has no free end left, for a faulty table."""
        spot = self.result.spots[joint.a]
        if self.layout.is_double(joint.a):
            sides = [Port(spot.centre + way, way) for way in (spot.along, -spot.along)]
        else:
            sides = [
                Port(spot.half(joint.a_half) + way / 2, way) for way in (spot.along * 1j, spot.along * -1j)
            ]
        return min(sides, key=lambda port: sum(map(port.end_on().overlaps, self.result.spots.values())))

    def _corners(self, joint: Joint, port: Port) -> list[Port]:
        """Right-angle turns off the sides of the free half."""
        if self.layout.is_double(joint.a) or self.layout.is_double(joint.b):
            return []
        middle = port.point - port.heading / 2
        return [Port(middle + way / 2, way) for way in (port.heading * 1j, port.heading * -1j)]

    def _options(self, joint: Joint, port: Port) -> Iterator[tuple[float, Port]]:
        on_double = self.layout.is_double(joint.a)
        for degrees in _BENDS:
            stiffness = 3 if self.square or on_double else 0.5
            for gap in _GAPS:
                yield (
                    stiffness * abs(degrees) / 60 + 3 * gap + 2 * (self.square and degrees != 0),
                    port.bent(degrees).ahead(gap),
                )
        for corner in self._corners(joint, port):
            yield 0.1 if self.square else 1.2, corner

    def _cost(self, joint: Joint, port: Port, crowd: list[complex]) -> float:
        front = port.point + port.heading * 3.2
        crowding = sum(max(0.0, 3 - abs(point - front)) ** 2 for point in crowd)
        heading = self._seen_heading(joint)
        if heading is not None:
            return 2 * angle_between(port.heading, heading) + 0.1 * crowding
        radius = abs(port.point)
        # Long arms all curl the same way, which keeps the table compact without shutting any of them in.
        start, rate, most = _CURLS[self.rules.shape]
        curl = min(most, rate * (radius - start))
        return angle_between(port.heading, unit(port.point) * turned(max(0, curl))) + 0.35 * crowding

    def _seen_heading(self, joint: Joint) -> complex | None:
        if joint.a not in self.seen or joint.b not in self.seen:
            return None
        spot = self.seen[joint.b]
        if self.layout.is_double(joint.b):
            return unit(spot.centre - self.seen[joint.a].centre)
        return -spot.along if joint.b_half else spot.along

    def _footprint(self, index: int, port: Port) -> list[Spot]:
        """The tile, and for a double the tiles that must follow it."""
        if not self.layout.is_double(index):
            return [port.end_on()]
        spot = port.crosswise()
        return [spot, *(onward.end_on() for onward in self._onward(spot.centre, port.heading))]

    def _onward(self, centre: complex, heading: complex) -> list[Port]:
        return _foot(centre, heading) if self.rules.shape == "feet" else [Port(centre + heading / 2, heading)]

    def _fits(self, index: int, port: Port, others: list[Spot]) -> bool:
        return not any(spot.overlaps(other) for spot in self._footprint(index, port) for other in others)

    def _far_away(self, index: int, port: Port) -> Port:
        """The nearest free place, for an end that is shut in."""
        others = list(self.result.spots.values())
        outwards = unit(port.point)
        tries = (
            Port(point := port.point + outwards * turned(degrees) * distance, unit(point))
            for distance in count(1)
            for degrees in (0, -25, 25, -50, 50, -75, 75)
        )
        return next(option for option in tries if self._fits(index, option, others))

    def _put(self, joint: Joint, port: Port) -> None:
        index, result = joint.b, self.result
        if self.layout.is_double(index):
            result.spots[index] = spot = port.crosswise()
            result.ports[index, 0] = self._onward(spot.centre, port.heading)
        else:
            result.spots[index] = Spot(port.end_on().centre, -port.heading if joint.b_half else port.heading)
            result.ports[index, 1 - joint.b_half] = [port.ahead(2)]
