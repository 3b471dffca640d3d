"""What the halves' crops show besides their numbers."""

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.camera.read.halves import Sight


def plastic_of(sights: list[Sight]) -> tuple[Floats, Floats]:
    """Each half's plastic as a log colour, and each tile's divider as its contrast with that plastic.

    The contrast is a share of the ink's, in the photo's better-inked halves.
    """
    crops = np.concatenate([sight.crops for sight in sights])
    faces = _ordered(crops[:, 6:38:4, 8:40:4].reshape(len(crops), -1, 3))
    body = faces[:, faces.shape[1] // 2]
    lines = _ordered(crops[:, 39:46, 14:35:5].swapaxes(1, 2))[:, 2]
    ink = np.percentile(np.abs(faces[:, [0, -1]] - body[:, None]).max((1, 2)), 75)
    dividers = np.abs(lines - body[:, None]).max((1, 2)).reshape(-1, 2).mean(1) / (ink + 8)
    return np.log(body + 25).reshape(-1, 2, 3), dividers.clip(0, 0.8)


def _ordered(pixels: Floats) -> Floats:
    ordered: Floats = np.sort(pixels.astype(np.float32), 1)
    return ordered
