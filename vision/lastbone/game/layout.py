"""The tiles on a table and how they touch. Knows no rules, so it can hold a faulty table."""

from dataclasses import dataclass
from typing import NamedTuple

ME = "me"
PUBLIC = "public"


class Joint(NamedTuple):
    """Half `a_half` of tile `a` touches half `b_half` of tile `b`. A double's half means nothing."""

    a: int
    a_half: int
    b: int
    b_half: int


class Tag(NamedTuple):
    """Whose train or line holds `tile`: `ME`, `PUBLIC` or a name.

    A tag on the centre double stands for a train that has not been started.
    """

    tile: int
    owner: str
    marked: bool = False


@dataclass(frozen=True)
class Layout:
    """`centre` is the opening double or spinner, where known. `ordered`: tiles are in the order played."""

    tiles: tuple[tuple[int, int], ...] = ()
    joints: tuple[Joint, ...] = ()
    centre: int | None = None
    ordered: bool = False
    tags: tuple[Tag, ...] = ()
    # Tiles at which a camera saw a marker. A tag on the same train overrules it.
    marked: tuple[int, ...] = ()

    def is_double(self, index: int) -> bool:
        first, second = self.tiles[index]
        return first == second

    def matches(self, joint: Joint) -> bool:
        return self.tiles[joint.a][joint.a_half] == self.tiles[joint.b][joint.b_half]

    def joints_by_tile(self) -> list[list[Joint]]:
        """Each tile's joints, turned so that `a` is that tile."""
        around: list[list[Joint]] = [[] for _ in self.tiles]
        for a, a_half, b, b_half in self.joints:
            around[a].append(Joint(a, a_half, b, b_half))
            around[b].append(Joint(b, b_half, a, a_half))
        return around

    def components(self) -> list[list[int]]:
        """The sets of tiles joined to each other, largest first."""
        around = self.joints_by_tile()
        seen: set[int] = set()
        found = []
        for start in range(len(self.tiles)):
            if start in seen:
                continue
            seen.add(start)
            part = [start]
            for index in part:
                for joint in around[index]:
                    if joint.b not in seen:
                        seen.add(joint.b)
                        part.append(joint.b)
            found.append(sorted(part))
        return sorted(found, key=len, reverse=True)
