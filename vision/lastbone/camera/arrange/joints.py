"""Decides which tiles were played against which, from where they lie in the table's plane.

Touching is not enough: toes touch each other, and a hub's spokes touch nothing. So every way
that two tiles might join gets a cost, and the cheapest are taken that keep the table a tree.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.game.layout import Joint
from lastbone.game.tiles import Values

MISMATCH = 0.7
TAKEN_HALF = 0.55
DEAREST = 1.3
DOUBTFUL = 0.9
NEAR_MISS = 1.5
HUB_GAP = 1.45


class Contact(NamedTuple):
    cost: float
    joint: Joint
    gap: float


@dataclass(frozen=True)
class Joining:
    """`doubtful` holds joints that were barely made, or barely not."""

    joints: tuple[Joint, ...]
    doubtful: tuple[Joint, ...]
    hub: int | None


class _Table:
    """Tiles as complex numbers: a centre, and the way that half 0 points."""

    def __init__(self, outlines: Floats, values: list[Values]) -> None:
        self.values = values
        self.centres: list[complex] = (outlines.mean(1) @ np.array([1, 1j])).tolist()
        along = shapes.axes(outlines)[:, 1] @ np.array([1, 1j])
        self.ways: list[complex] = (-along / abs(along)).tolist()

    def double(self, tile: int) -> bool:
        return self.values[tile][0] == self.values[tile][1]

    def matches(self, joint: Joint) -> bool:
        return self.values[joint.a][joint.a_half] == self.values[joint.b][joint.b_half]

    def contacts(self) -> list[Contact]:
        centres = np.array(self.centres)
        near = np.argwhere(np.abs(centres[:, None] - centres) < 3.6).tolist()
        found = [contact for a, b in near if a != b for contact in self._between(a, b)]
        # A wrong spoke has only its place in the ring to show that it was played.
        spokes = Counter(c.joint.a for c in found if self.double(c.joint.a) and c.gap > 0.6 and c.cost < 0.6)
        return [c for c in found if c.cost < NEAR_MISS] + [
            Contact(DOUBTFUL - 0.01, c.joint, c.gap)
            for c in found
            if spokes[c.joint.a] > 1
            and not self.matches(c.joint)
            and c.gap < HUB_GAP
            and self._radial(c.joint) < 0.4
        ]

    def _local(self, a: int, b: int, b_half: int) -> tuple[complex, complex]:
        """The middle of one end of `b`, and the way it points, where `a` lies along the real axis."""
        way = self.ways[b] * (-1 if b_half else 1)
        return (self.centres[b] + way - self.centres[a]) / self.ways[a], way / self.ways[a]

    def _radial(self, joint: Joint) -> float:
        """By how much `b` misses the centre of `a` as it points."""
        end, way = self._local(joint.a, joint.b, joint.b_half)
        towards = -end / way
        return abs(towards.imag) if towards.real > 0 else 9

    def _between(self, a: int, b: int) -> Iterator[Contact]:
        b_half = int(((self.centres[a] - self.centres[b]) / self.ways[b]).real < 0)
        end, way = self._local(a, b, b_half)
        if self.double(a):
            joint = Joint(a, int(end.real < 0), b, b_half)
            gap = _from_box(end, 1)
            miss = min(_from_box(end + way * step, 0.85, 0.35) for step in (0.3, 0.6, 0.9, 1.3, 1.7))
            if not self.matches(joint):
                yield Contact(MISMATCH + 1.1 * gap + 1.5 * miss, joint, gap)
            elif gap < HUB_GAP and self._radial(joint) < 0.5:
                yield Contact(0.55 * gap - 0.45, joint, gap)
            else:
                yield Contact(0.55 * gap + 2.5 * max(0, gap - 0.7) + 1.2 * miss - 0.45, joint, gap)
            return
        for a_half, middle in enumerate((0.5, -0.5)):
            joint = Joint(a, a_half, b, b_half)
            gap = _from_box(end - middle, 0.5)
            ahead = (middle - end) / way
            miss = max(0, abs(ahead.imag) - 0.25) + 2 * max(0, 0.25 - ahead.real)
            # Lying across the end of a double is the double's own contact, found from the other side.
            cost = (1 if self.matches(joint) else 1.3) * gap + 0.8 * miss
            beside = abs(end - way / 2 - middle)
            if self.matches(joint):
                cost = min(cost, 0.6 + 2 * max(0, beside - 1.05))
            yield Contact(cost + (0 if self.matches(joint) else MISMATCH), joint, gap)


def _from_box(point: complex, half_length: float, half_width: float = 0.5) -> float:
    return abs(complex(max(0, abs(point.real) - half_length), max(0, abs(point.imag) - half_width)))


def join(outlines: Floats, values: list[Values]) -> Joining:
    """`outlines` are in the table's plane."""
    table = _Table(outlines, values)
    part = list(range(len(values)))
    taken: set[tuple[int, int]] = set()

    def price(contact: Contact) -> float:
        a, a_half, b, b_half = contact.joint
        return contact.cost + TAKEN_HALF * len({(a, a_half), (b, b_half)} & taken)

    queue = [(contact.cost, contact) for contact in table.contacts()]
    heapq.heapify(queue)
    made: list[Contact] = []
    doubtful: list[Joint] = []
    while queue:
        cost, contact = heapq.heappop(queue)
        a, a_half, b, b_half = joint = contact.joint
        if part[a] == part[b] or cost > NEAR_MISS:
            continue
        if price(contact) > cost:
            heapq.heappush(queue, (price(contact), contact))
            continue
        if cost > DOUBTFUL + (0 if table.matches(joint) else 0.2):
            doubtful.append(joint)
        if cost < DEAREST:
            made.append(contact)
            taken.update((tile, half) for tile, half in ((a, a_half), (b, b_half)) if not table.double(tile))
            old, new = part[b], part[a]
            part = [new if p == old else p for p in part]
    spokes = Counter(c.joint.a for c in made if table.double(c.joint.a) and c.gap > 0.25)
    close = {c.joint.a for c in made if c.gap < 0.2} | {c.joint.b for c in made}
    hub = next((tile for tile, count in spokes.most_common() if count > 1 and tile not in close), None)
    return Joining(tuple(contact.joint for contact in made), tuple(doubtful), hub)
