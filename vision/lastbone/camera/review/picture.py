"""What is wrong with the picture itself, which a person can put right by taking another."""

import numpy as np

from lastbone.camera.doubts import Doubt, DoubtKind
from lastbone.camera.seen import Sights

# For each fault: the measure below which it is named as a likely cause of other doubts, and that below which
# the picture is worse than nearly all that the doubts were fitted on, so that it is a doubt by itself.
LIMITS: dict[DoubtKind, tuple[float, float]] = {
    "small": (20, 15),
    "blurred": (0.3, 0.15),
    "dark": (70, 26),
    "glare": (0.7, -1),
}


def picture_doubts(tiles: Sights, other_doubts: bool) -> list[Doubt]:
    measures = *np.median([tiles.size, tiles.sharpness, tiles.brightness], 1), 1 - tiles.burnt.max()
    return [
        Doubt(kind, advice=bool(measure >= limits[1]))
        for (kind, limits), measure in zip(LIMITS.items(), measures, strict=True)
        if measure < limits[not other_doubts]
    ]
