"""Sorts tiles into the layout, racks and hands."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera.arrange import plane
from lastbone.camera.arrange.joints import join
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import SURELY_STANDING
from lastbone.camera.reading import Group
from lastbone.game.layout import Joint, Layout
from lastbone.game.tiles import Values

TOUCHING = 0.5
BETWEEN_TIERS = 1.6
BETWEEN_RACKS = 2.6
BETWEEN_HANDS = 1.8


@dataclass(frozen=True)
class Arrangement:
    groups: tuple[Group, ...] = ()
    joints: tuple[Joint, ...] = ()
    centre: int | None = None
    doubtful: tuple[Joint, ...] = ()
    in_pieces: bool = False
    crowded: bool = False


def clusters(gaps: Floats, tiles: list[int], reach: float) -> list[list[int]]:
    """The sets of these tiles that are linked by gaps under `reach`."""
    left, found = np.zeros(len(gaps), bool), []
    left[tiles] = True
    for start in tiles:
        if left[start]:
            left[start] = False
            cluster = [start]
            for tile in cluster:
                near = np.flatnonzero(left & (gaps[tile] < reach))
                left[near] = False
                cluster += near.tolist()
            found.append(sorted(cluster))
    return found


class Positions:
    """Where the tiles are, which does not depend on what they show."""

    def __init__(self, outlines: Floats, standing: Floats) -> None:
        self._outlines, self._chances = outlines, standing
        self.gaps = plane.gaps(outlines)
        everything = list(range(len(outlines)))
        # Seen from the front, a tile in a rack looks just like one lying flat. But neighbours that
        # face the same way either all stand or all lie.
        upright = np.array(standing, float)
        for cluster in clusters(self.gaps + 99 * ~plane.face_alike(outlines), everything, BETWEEN_TIERS):
            upright[cluster] = upright[cluster].mean()
        for cluster in clusters(self.gaps, everything, TOUCHING):
            upright[cluster] = 0.35 * upright[cluster] + 0.65 * upright[cluster].mean()
        self.standing = [n for n in everything if upright[n] > 0.5]
        self.lying = [n for n in everything if upright[n] <= 0.5]
        self.flat = np.zeros((0, 4, 2))
        if self.lying:
            self.flat = plane.flatten(outlines[self.lying])
            self.gaps[np.ix_(self.lying, self.lying)] = plane.gaps(self.flat)

    def as_a_chain(self, values: list[Values]) -> "Positions | None":
        """The same with every tile lying, if what looked like a rack is a played line."""
        if not self.standing or self._chances[self.standing].mean() > SURELY_STANDING:
            return None
        flat = Positions(self._outlines, np.zeros(len(values)))
        layout = Layout(tuple(values), flat.arrange(values, True).joints)
        matched = sum(map(layout.matches, layout.joints))
        return flat if matched >= max(1, 0.75 * len(layout.joints), len(self.standing) / 2) else None

    def arrange(self, values: list[Values], table: bool) -> Arrangement:
        """With `table`, the best chain is the layout; without, only an unmistakable one is."""
        racks = [Group("rack", tuple(c)) for c in clusters(self.gaps, self.standing, BETWEEN_RACKS)]
        if not self.lying:
            return Arrangement(tuple(racks))
        joining = join(self.flat, [values[n] for n in self.lying])

        def renumbered(joints: tuple[Joint, ...]) -> tuple[Joint, ...]:
            return tuple(j._replace(a=self.lying[j.a], b=self.lying[j.b]) for j in joints)

        layout = Layout(tuple(values), renumbered(joining.joints))

        def merit(part: list[int]) -> float:
            matched = sum(1 if layout.matches(j) else -0.5 for j in layout.joints if j.a in part)
            return matched + 0.1 * any(map(layout.is_double, part)) + 0.01 * len(part)

        chain, *others = sorted(
            (p for p in layout.components() if p[0] in self.lying), key=merit, reverse=True
        )
        rest = [n for n in self.lying if n not in chain]
        if not table:
            apart = not rest or self.gaps[np.ix_(chain, rest)].min() > TOUCHING
            if not (merit(chain) >= max(4, 0.85 * (len(chain) - 1)) and apart):
                if racks and self._chances.max() < SURELY_STANDING:
                    # A guess at which tiles stand is no reason to part one hand.
                    return Arrangement(tuple(self._hands(list(range(len(values))))))
                return Arrangement((*racks, *self._hands(self.lying)))
            hands = self._hands(rest)
        else:
            hands = [Group("hand", tuple(c)) for c in clusters(self.gaps, rest, 1.0) if len(c) > 1]
        hub = None if joining.hub is None else self.lying[joining.hub]
        return Arrangement(
            groups=(Group("layout", tuple(chain)), *racks, *hands),
            joints=tuple(j for j in layout.joints if j.a in chain),
            centre=hub if hub in chain else None,
            doubtful=tuple(j for j in renumbered(joining.doubtful) if j.a in chain or j.b in chain),
            in_pieces=any(merit(part) >= max(1, 0.7 * (len(part) - 1)) for part in others),
            crowded=bool(rest) and bool(self.gaps[np.ix_(chain, rest)].min() < TOUCHING / 2),
        )

    def _hands(self, tiles: list[int]) -> list[Group]:
        """Hands are told apart by gaps that are wide beside the gaps within them."""
        if len(tiles) < 3:
            return [Group("hand", tuple(tiles))] if tiles else []
        nearest = (self.gaps[np.ix_(tiles, tiles)] + np.eye(len(tiles)) * 1e3).min(1)
        reach = BETWEEN_HANDS + 3 * float(np.median(nearest))
        return [Group("hand", tuple(cluster)) for cluster in clusters(self.gaps, tiles, reach)]
