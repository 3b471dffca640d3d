"""Where the tiles are, which does not depend on what they show."""

import numpy as np

from lastbone.camera.arrange import plane
from lastbone.camera.arrays import Floats, linked

SURELY_LYING, SURELY_STANDING = 0.1, 0.9
# Clear space, in tile widths.
TOUCHING = 0.5
BETWEEN_TIERS = 1.6


class Positions:
    """`flat` is the `lying` tiles from straight above. `gaps` are between any two, in widths."""

    def __init__(self, outlines: Floats, standing: Floats) -> None:
        self.outlines, self.chance_of_standing = outlines, standing
        self.gaps = plane.gaps(outlines)
        stands = self._stands()
        self.standing, self.lying = np.flatnonzero(stands).tolist(), np.flatnonzero(~stands).tolist()
        self.flat = np.zeros((0, 4, 2))
        if self.lying:
            self.flat = plane.flatten(outlines[self.lying])
            self.gaps[np.ix_(self.lying, self.lying)] = plane.gaps(self.flat)

    def clusters(self, tiles: list[int], reach: float) -> list[list[int]]:
        """The sets of these tiles that are linked by gaps under `reach`."""
        return linked(self.gaps < reach, tiles)

    def gap(self, these: list[int], those: list[int]) -> float:
        return float(self.gaps[np.ix_(these, those)].min(initial=np.inf))

    def nearest(self, these: list[int], those: list[int]) -> tuple[int, int]:
        a, b = divmod(int(self.gaps[np.ix_(these, those)].argmin()), len(those))
        return these[a], those[b]

    def middle(self, tiles: list[int]) -> complex:
        return complex(*self.outlines[tiles].mean((0, 1)))

    def _stands(self) -> Floats:
        """From the front, a tile in a rack looks just like one lying flat, so its neighbours decide."""
        upright, tiles = np.array(self.chance_of_standing, float), list(range(len(self.outlines)))
        if upright.max() > 0.5:
            # Where a line passes behind a rack it seems to stand, but the rest of it plainly lies.
            for line in linked((self.gaps < TOUCHING) & plane.in_line(self.outlines), tiles):
                if (upright[line] < SURELY_LYING).sum() > 1:
                    upright[line], tiles = 0, [n for n in tiles if n not in line]
            for cluster in linked((self.gaps < BETWEEN_TIERS) & plane.face_alike(self.outlines), tiles):
                upright[cluster] = upright[cluster].mean()
            for cluster in self.clusters(tiles, TOUCHING):
                upright[cluster] = 0.35 * upright[cluster] + 0.65 * upright[cluster].mean()
        # A line seen from low down looks like a row on edge. Beside a plain rack, it has to look more so.
        stands: Floats = upright > (0.75 if upright.max() > 0.95 else 0.5)
        return stands
