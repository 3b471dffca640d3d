"""Which played tiles have a train marker on them or beside them."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats
from lastbone.camera.reading import SURE_MARKER
from lastbone.camera.seen import Places

# In tile widths: how far from a tile's centre its train's marker may stand.
REACH = 2.6
# Most markers stand at a train's end, so any other tile counts as this much further off.
NOT_AN_END = 1.4


def marker_chances(markers: Places, outlines: Floats, arrangement: Arrangement) -> list[float]:
    """For each tile. A faint marker counts only at a train's end, and none counts at the centre."""
    chances = np.zeros(len(outlines))
    joined = np.array([tile for joint in arrangement.joints for tile in (joint.a, joint.b)], int)
    played, joints = np.unique(joined, return_counts=True)
    if not len(played) or not markers:
        return [0] * len(outlines)
    ways = markers.outline.mean(1)[:, None] - outlines[played].mean(1)
    apart = np.linalg.norm(
        np.einsum("mti,tij->mtj", ways, np.linalg.inv(shapes.axes(outlines[played]))), axis=2
    )
    nearest = np.where(apart < REACH, apart * np.where(joints == 1, 1, NOT_AN_END), np.inf).argmin(1)
    counts = (apart.min(1) < REACH) & ((joints[nearest] == 1) | (markers.chance > SURE_MARKER))
    # The detector understates a marker. But on a tile, print can pass for one.
    surer = np.where(apart.min(1) > 1, markers.chance**0.5, markers.chance)
    np.maximum.at(chances, played[nearest[counts]], surer[counts])
    return [round(chance, 2) * (n != arrangement.centre) for n, chance in enumerate(chances.tolist())]
