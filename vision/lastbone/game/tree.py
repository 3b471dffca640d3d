"""A layout seen as arms growing from one tile, whatever order its tiles and joints came in."""

from collections.abc import Mapping
from dataclasses import dataclass

from lastbone.game.layout import Joint, Layout


@dataclass(frozen=True)
class Tree:
    """Joints in `parent` and `children` point outwards, from `a` to `b`. `loops` are the joints left over."""

    layout: Layout
    order: tuple[int, ...]
    parent: Mapping[int, Joint]
    children: Mapping[int, list[Joint]]
    loops: tuple[Joint, ...]

    @property
    def root(self) -> int:
        return self.order[0]

    def arm(self, first: int) -> list[int]:
        """This tile and everything beyond it."""
        tiles = [first]
        for index in tiles:
            tiles += [joint.b for joint in self.children[index]]
        return tiles

    def free_half(self, index: int) -> int:
        return 1 - self.parent[index].b_half


def grow(layout: Layout, root: int) -> Tree:
    around = layout.joints_by_tile()
    order = [root]
    parent: dict[int, Joint] = {}
    children: dict[int, list[Joint]] = {root: []}
    sound, unsound = list(around[root]), list[Joint]()
    # Matching joints go first, so that a loop is cut where two arms merely ran into each other.
    while sound or unsound:
        joint = sound.pop(0) if sound else unsound.pop(0)
        if joint.b in children:
            continue
        order.append(joint.b)
        parent[joint.b] = joint
        children[joint.a].append(joint)
        children[joint.b] = []
        for onward in around[joint.b]:
            if onward.b not in children:
                (sound if layout.matches(onward) else unsound).append(onward)
    used = {frozenset((joint.a, joint.b)) for joint in parent.values()}
    loops = tuple(j for j in layout.joints if j.a in children and frozenset((j.a, j.b)) not in used)
    return Tree(layout, tuple(order), parent, children, loops)


def main_part(layout: Layout) -> list[int]:
    """The tiles in play: those joined to the centre, or else the largest joined group."""
    parts = layout.components()
    joined_to_centre = (part for part in parts if layout.centre in part and len(part) > 1)
    alone_in_centre = (part for part in parts if layout.centre in part and len(parts[0]) == 1)
    return next(joined_to_centre, None) or next(alone_in_centre, None) or (parts[0] if parts else [])


def likely_centres(layout: Layout) -> list[int]:
    """The doubles that may be the first one laid, likeliest first."""
    doubles = [index for index in main_part(layout) if layout.is_double(index)]
    if layout.centre in doubles:
        return [index for index in doubles if index == layout.centre]
    if layout.ordered:
        return doubles[:1]
    around = layout.joints_by_tile()
    # Any double can have two neighbours; only more than that sets one apart.
    most = max((len(around[index]) for index in doubles), default=0)
    likely = [index for index in doubles if len(around[index]) == most or most <= 2]
    return sorted(likely, key=lambda index: -layout.tiles[index][0])
