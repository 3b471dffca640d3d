"""What is wrong with the picture itself, which a person can put right by taking another."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Image
from lastbone.camera.doubts import Doubt, DoubtKind
from lastbone.camera.imaging import box_blurred
from lastbone.camera.read.halves import Sight, sight_outlines
from lastbone.camera.review.risks import burnt_share

# For each fault: the measure below which it is named as a likely cause of other doubts, and that below which
# the picture is worse than nearly all that the doubts were fitted on, so that it is a doubt by itself.
LIMITS: dict[DoubtKind, tuple[float, float]] = {
    "small": (27, 16),
    "blurred": (0.3, 0.15),
    "dark": (70, 26),
    "glare": (0.7, -1),
}
ENOUGH_TILES = 16


def picture_doubts(sights: list[Sight], other_doubts: bool) -> list[Doubt]:
    crops = np.concatenate([sight.crops for sight in sights[:: len(sights) // ENOUGH_TILES + 1]])
    measures: dict[DoubtKind, float] = {
        "small": float(np.median(shapes.widths(sight_outlines(sights)))),
        "blurred": sharpness(crops),
        "dark": float(np.median(np.percentile(crops[:, ::2, ::2].max(3), 98, axis=(1, 2)))),
        "glare": 1 - float(burnt_share(crops).max()),
    }
    if measures["small"] < LIMITS["small"][0]:
        # Small tiles are blurred by being enlarged.
        del measures["blurred"]
    return [
        Doubt(kind, advice=measure >= LIMITS[kind][1])
        for kind, measure in measures.items()
        if measure < LIMITS[kind][not other_doubts]
    ]


def sharpness(crops: Image) -> float:
    """The steepest step between neighbouring pixels as a share of the contrast, in the blurrier direction."""
    stacked = crops.min(3).reshape(-1, shapes.CROP).astype(np.float32)
    grey = box_blurred(stacked, 2).reshape(crops.shape[:3])[:, 2:]
    contrast = np.ptp(grey, axis=(1, 2)) + 4
    steps = [np.abs(np.diff(grey, axis=axis)).max((1, 2)) for axis in (1, 2)]
    return float(np.median(np.minimum(*steps) / contrast))
