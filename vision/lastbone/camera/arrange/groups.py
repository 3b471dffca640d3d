"""Sorts tiles into the layout, racks and hands."""

from dataclasses import dataclass, field

import numpy as np

from lastbone.camera.arrange import plane
from lastbone.camera.arrange.joints import join
from lastbone.camera.arrays import Floats, linked
from lastbone.camera.fitted import Fitted
from lastbone.camera.reading import Group, Subject
from lastbone.game.layout import Joint, Layout
from lastbone.game.tiles import Values

SURELY_LYING, SURELY_STANDING = 0.1, 0.9
# Clear space, in tile widths.
TOUCHING = 0.5
BETWEEN_TIERS = 1.6
BETWEEN_RACKS = 2.6
BETWEEN_HANDS = 1.7
# A gap this near to that between hands could be taken either way.
UNCLEAR_GAP = 0.25


@dataclass(frozen=True)
class Arrangement:
    """`risks` is as in `Joining`. `unclear` has pairs of tiles that may or may not belong together."""

    groups: tuple[Group, ...] = ()
    joints: tuple[Joint, ...] = ()
    centre: int | None = None
    risks: dict[Joint, float] = field(default_factory=dict)
    in_pieces: bool = False
    unclear: tuple[tuple[int, int], ...] = ()


def clusters(gaps: Floats, tiles: list[int], reach: float) -> list[list[int]]:
    """The sets of these tiles that are linked by gaps under `reach`."""
    return linked(gaps < reach, tiles)


def _stands(outlines: Floats, gaps: Floats, chances: Floats) -> Floats:
    """From the front, a tile in a rack looks just like one lying flat, so its neighbours decide."""
    upright, tiles = np.array(chances, float), list(range(len(outlines)))
    if upright.max() > 0.5:
        # Where a line passes behind a rack it seems to stand, but the rest of it plainly lies.
        for line in clusters(gaps + 99 * ~plane.in_line(outlines), tiles, TOUCHING):
            if (upright[line] < SURELY_LYING).sum() > 1:
                upright[line], tiles = 0, [n for n in tiles if n not in line]
        for cluster in clusters(gaps + 99 * ~plane.face_alike(outlines), tiles, BETWEEN_TIERS):
            upright[cluster] = upright[cluster].mean()
        for cluster in clusters(gaps, tiles, TOUCHING):
            upright[cluster] = 0.35 * upright[cluster] + 0.65 * upright[cluster].mean()
    # A line seen from low down looks like a row on edge. Beside a plain rack, it has to look more so.
    stands: Floats = upright > (0.75 if upright.max() > 0.95 else 0.5)
    return stands


class Positions:
    """Where the tiles are, which does not depend on what they show."""

    def __init__(self, outlines: Floats, standing: Floats, fitted: Fitted) -> None:
        self._outlines, self._chances, self._fitted = outlines, standing, fitted
        self.gaps = plane.gaps(outlines)
        stands = _stands(outlines, self.gaps, standing)
        self.standing, self.lying = np.flatnonzero(stands).tolist(), np.flatnonzero(~stands).tolist()
        self.flat = np.zeros((0, 4, 2))
        if self.lying:
            self.flat = plane.flatten(outlines[self.lying])
            self.gaps[np.ix_(self.lying, self.lying)] = plane.gaps(self.flat)

    def arrange(self, values: list[Values], subject: Subject) -> Arrangement:
        """On a table the best chain is the layout. Elsewhere only an unmistakable one is."""
        racks = [Group("rack", tuple(c)) for c in clusters(self.gaps, self.standing, BETWEEN_RACKS)]
        if not self.lying:
            return Arrangement(tuple(racks))
        joining = join(self.flat, [values[n] for n in self.lying], self._fitted)

        def renumbered(joint: Joint) -> Joint:
            return joint._replace(a=self.lying[joint.a], b=self.lying[joint.b])

        layout = Layout(tuple(values), tuple(map(renumbered, joining.joints)))
        matched = np.zeros(len(values))
        for joint in layout.joints:
            matched[joint.a] += 1 if layout.matches(joint) else -0.5

        def merit(part: list[int]) -> float:
            return float(matched[part].sum() + 0.1 * any(map(layout.is_double, part)) + 0.01 * len(part))

        chain, *others = sorted(
            (p for p in layout.components() if p[0] in self.lying), key=merit, reverse=True
        )
        rest = [n for n in self.lying if n not in chain]
        played = merit(chain) >= max(4, 0.85 * (len(chain) - 1))
        if subject == "round":
            return self._round(racks, chain if played else [], layout.joints)
        if subject == "table":
            hands = [Group("hand", tuple(c)) for c in clusters(self.gaps, rest, BETWEEN_HANDS) if len(c) > 1]
        elif played and (not rest or self._gap(chain, rest) > TOUCHING):
            hands = self._hands(rest)
        elif racks and self._chances.max() < SURELY_STANDING:
            # A guess at which tiles stand is no reason to part one hand.
            return Arrangement(tuple(self._hands(list(range(len(values))))))
        else:
            return Arrangement((*racks, *self._hands(self.lying)))
        hub = None if joining.hub is None else self.lying[joining.hub]
        risks = {renumbered(joint): risk for joint, risk in joining.risks.items()}
        pieces = [part for part in others if merit(part) >= max(1, 0.7 * (len(part) - 1))]

        def carries_on(part: list[int]) -> bool:
            """Two tiles of a hand often match by chance, so a short piece must also fit the layout."""
            mine, theirs = self._nearest(part, chain)
            return self.gaps[mine, theirs] < BETWEEN_HANDS and bool({*values[mine]} & {*values[theirs]})

        return Arrangement(
            groups=(Group("layout", tuple(chain)), *racks, *hands),
            joints=tuple(j for j in layout.joints if j.a in chain),
            centre=hub if hub in chain else None,
            risks={j: risk for j, risk in risks.items() if j.a in chain or j.b in chain},
            unclear=tuple(
                self._nearest(chain, list(hand.tiles))
                for hand in hands
                # A row that is mostly not played is more likely all a hand than a layout.
                if len(hand.tiles) > len(chain) and self._gap(chain, list(hand.tiles)) < TOUCHING
            ),
            in_pieces=any(merit(part) >= 3 or carries_on(part) for part in pieces),
        )

    def _gap(self, these: list[int], those: list[int]) -> float:
        return float(self.gaps[np.ix_(these, those)].min())

    def _hands(self, tiles: list[int]) -> list[Group]:
        """A hand may be spread out, so gaps part it only if they are wide beside those within it."""
        if len(tiles) < 3:
            return [Group("hand", tuple(tiles))] if tiles else []
        nearest = (self.gaps[np.ix_(tiles, tiles)] + np.eye(len(tiles)) * 1e3).min(1)
        reach = BETWEEN_HANDS + 3 * float(np.median(nearest))
        return [Group("hand", tuple(cluster)) for cluster in clusters(self.gaps, tiles, reach)]

    def _round(self, racks: list[Group], chain: list[int], joints: tuple[Joint, ...]) -> Arrangement:
        """Every cluster beside the layout is somebody's hand, clockwise from the one nearest the camera."""
        loose = [n for n in self.lying if n not in chain]
        parts = clusters(self.gaps, loose, BETWEEN_HANDS)
        # What touches the layout is a part of it whose joint was missed, or else a hand put down too close.
        touching = [part for part in parts if chain and self._gap(chain, part) < TOUCHING]
        hands = [Group("hand", tuple(part)) for part in parts if part not in touching] + racks
        unclear = [
            self._nearest(part, chain) for part in parts if chain and self._gap(chain, part) < BETWEEN_HANDS
        ]
        for part in clusters(self.gaps, loose, BETWEEN_HANDS - UNCLEAR_GAP):
            beyond = [n for n in loose if n not in part]
            if beyond and self._gap(part, beyond) < BETWEEN_HANDS + UNCLEAR_GAP:
                unclear.append(self._nearest(part, beyond))
        centres = self._outlines.mean(1) @ np.array([1, 1j])
        seats = np.array([centres[list(hand.tiles)].mean() for hand in hands])
        middle = centres[chain].mean() if chain else seats.mean()
        # Rows run down the picture, so a growing angle is clockwise.
        turns = np.angle((seats - middle) / 1j)
        order = np.argsort((turns - min(turns, key=abs, default=0)) % (2 * np.pi))
        laid = tuple(sorted(chain + [n for part in touching for n in part]))
        return Arrangement(
            groups=(*([Group("layout", laid)] if chain else []), *(hands[n] for n in order)),
            joints=tuple(j for j in joints if j.a in chain),
            unclear=tuple(dict.fromkeys((min(pair), max(pair)) for pair in unclear)),
        )

    def _nearest(self, these: list[int], those: list[int]) -> tuple[int, int]:
        a, b = divmod(int(self.gaps[np.ix_(these, those)].argmin()), len(those))
        return these[a], those[b]
