"""Sorts tiles into the layout, racks and hands."""

from dataclasses import dataclass, field, replace

import numpy as np

from lastbone.camera.arrange.joints import Joining, join
from lastbone.camera.arrange.positions import SURELY_STANDING, TOUCHING, Positions
from lastbone.camera.fitted import Fitted
from lastbone.camera.reading import Group
from lastbone.game.layout import Joint, Layout
from lastbone.game.tiles import Values

# Clear space, in tile widths.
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

    @property
    def layout(self) -> tuple[int, ...]:
        return next((group.tiles for group in self.groups if group.kind == "layout"), ())


class Grouping:
    """Finds the joints and the best `chain` once. What they are taken for depends on what the photo shows."""

    def __init__(self, positions: Positions, values: list[Values], fitted: Fitted) -> None:
        self.positions, self.values, lying = positions, values, positions.lying
        self.racks = tuple(
            Group("rack", tuple(c)) for c in positions.clusters(positions.standing, BETWEEN_RACKS)
        )
        self.joining = join(positions.flat, [values[n] for n in lying], lying, fitted) if lying else Joining()
        self.layout = Layout(tuple(values), self.joining.joints)
        self._matched = np.zeros(len(values))
        for joint in self.layout.joints:
            self._matched[joint.a] += 1 if self.layout.matches(joint) else -0.5
        parts = [part for part in self.layout.components() if part[0] in lying]
        self.chain, *self._others = sorted(parts, key=self.merit, reverse=True) or [[]]
        self.rest = [n for n in lying if n not in self.chain]
        self.joints = tuple(joint for joint in self.layout.joints if joint.a in self.chain)

    def merit(self, part: list[int]) -> float:
        return float(
            self._matched[part].sum() + 0.1 * any(map(self.layout.is_double, part)) + 0.01 * len(part)
        )

    def _is_played(self) -> bool:
        return self.merit(self.chain) >= max(4, 0.85 * (len(self.chain) - 1))

    def as_hand(self) -> Arrangement:
        """Only an unmistakable chain is a layout."""
        positions = self.positions
        if self._is_played() and positions.gap(self.chain, self.rest) > TOUCHING:
            return replace(self.as_table(), risks={}, in_pieces=False)
        if self.racks and positions.lying and positions.chance_of_standing.max() < SURELY_STANDING:
            # A guess at which tiles stand is no reason to part one hand.
            return Arrangement(self._spread_hands(list(range(len(self.values)))))
        return Arrangement((*self.racks, *self._spread_hands(positions.lying)))

    def _spread_hands(self, tiles: list[int]) -> tuple[Group, ...]:
        """A hand may be spread out, so gaps part it only if they are wide beside those within it."""
        if len(tiles) < 3:
            return (Group("hand", tuple(tiles)),) * bool(tiles)
        nearest = (self.positions.gaps[np.ix_(tiles, tiles)] + np.eye(len(tiles)) * 1e3).min(1)
        reach = BETWEEN_HANDS + 3 * float(np.median(nearest))
        return tuple(Group("hand", tuple(cluster)) for cluster in self.positions.clusters(tiles, reach))

    def as_table(self) -> Arrangement:
        """The best chain is the layout."""
        positions, chain, values = self.positions, self.chain, self.values
        if not chain:
            return Arrangement(self.racks)
        hands = [cluster for cluster in positions.clusters(self.rest, BETWEEN_HANDS) if len(cluster) > 1]
        pieces = [part for part in self._others if self.merit(part) >= max(1, 0.7 * (len(part) - 1))]

        def carries_on(part: list[int]) -> bool:
            """Two tiles of a hand often match by chance, so a short piece must also fit the layout."""
            mine, theirs = positions.nearest(part, chain)
            return positions.gaps[mine, theirs] < BETWEEN_HANDS and bool({*values[mine]} & {*values[theirs]})

        return Arrangement(
            groups=(
                Group("layout", tuple(chain)),
                *self.racks,
                *(Group("hand", tuple(each)) for each in hands),
            ),
            joints=self.joints,
            centre=self.joining.hub if self.joining.hub in chain else None,
            risks={j: risk for j, risk in self.joining.risks.items() if j.a in chain or j.b in chain},
            # A row that is mostly not played is more likely all a hand than a layout.
            unclear=tuple(
                positions.nearest(chain, hand)
                for hand in hands
                if len(hand) > len(chain) and positions.gap(chain, hand) < TOUCHING
            ),
            in_pieces=any(self.merit(part) >= 3 or carries_on(part) for part in pieces),
        )

    def as_round(self) -> Arrangement:
        """Every cluster beside the layout is somebody's hand, clockwise from the one nearest the camera."""
        positions, chain = self.positions, self.chain if self._is_played() else []
        loose = [n for n in positions.lying if n not in chain]
        parts = positions.clusters(loose, BETWEEN_HANDS)
        # What touches the layout is a part of it whose joint was missed, or else a hand put down too close.
        touching = [part for part in parts if positions.gap(chain, part) < TOUCHING]
        hands = [*(Group("hand", tuple(part)) for part in parts if part not in touching), *self.racks]
        unclear = [
            positions.nearest(part, chain) for part in parts if positions.gap(chain, part) < BETWEEN_HANDS
        ]
        for part in positions.clusters(loose, BETWEEN_HANDS - UNCLEAR_GAP):
            beyond = [n for n in loose if n not in part]
            if positions.gap(part, beyond) < BETWEEN_HANDS + UNCLEAR_GAP:
                unclear.append(positions.nearest(part, beyond))
        seats = np.array([positions.middle(list(hand.tiles)) for hand in hands])
        # Rows run down the picture, so a growing angle is clockwise.
        turns = np.angle((seats - (positions.middle(chain) if chain else seats.mean())) / 1j)
        order = np.argsort((turns - min(turns, key=abs, default=0)) % (2 * np.pi))
        laid = tuple(sorted(chain + [n for part in touching for n in part]))
        return Arrangement(
            groups=(*([Group("layout", laid)] if chain else []), *(hands[n] for n in order)),
            joints=self.joints if chain else (),
            unclear=tuple(dict.fromkeys((min(pair), max(pair)) for pair in unclear)),
        )
