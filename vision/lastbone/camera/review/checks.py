"""The checks on one tile, on the picture, and on the layout."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, DoubtKind
from lastbone.camera.imaging import box_blurred
from lastbone.camera.read.halves import FACE, Sight
from lastbone.game.tiles import Tile, Values

SURE_OF_VALUES = 0.95
SURE_OF_DOUBLE_BLANK = 0.975
SURELY_A_TILE = 1.5
SMALLEST_WIDTH = 17


def tile_doubts(
    sight: Sight, values: Values, confidence: float, size: tuple[int, int], top: int | None
) -> list[DoubtKind]:
    kinds: list[DoubtKind] = []
    printed = shapes.transform(shapes.UNIT * (0.62, 0.81), shapes.tile_to_image(sight.outline))
    if (printed < 0).any() or (printed > size).any():
        kinds.append("cut-off")
    elif sight.covered.max() > 0.6:
        kinds.append("partly-hidden")
    if top is not None and max(values) > top:
        kinds.append("outside-the-set")
    if values == (0, 0) and (
        confidence < SURE_OF_DOUBLE_BLANK or sight.kinds[:, FACE].min() < 0.9 or _washed_out(sight)
    ):
        kinds.append("double-blank")
    elif 0 in values and _washed_out(sight, values.index(0)):
        kinds.append("wiped-blank")
    elif confidence < SURE_OF_VALUES or _overruled(sight, values):
        kinds.append("hard-to-read")
    elif sight.belief < SURELY_A_TILE:
        kinds.append("maybe-no-tile")
    return kinds


def _overruled(sight: Sight, values: Values) -> bool:
    """The other tiles changed a reading that looked clear, which could hide a wrong play."""
    alone = sight.values
    turned = {6: 9, 9: 6}
    return any(
        alone[half, v] + (v in turned) * alone[half, turned.get(v, v)] < 0.1 for half, v in enumerate(values)
    )


def _washed_out(sight: Sight, half: int | None = None) -> bool:
    """Burnt white where ink would be: the whole tile with its divider, or one half beside a darker one."""
    burnt = _burnt_share(sight.crops)
    if half is None:
        return bool(burnt.max() > 0.35)
    return bool(burnt[half] > 0.35 and burnt[1 - half] < burnt[half] / 3)


def _burnt_share(crops: Floats) -> Floats:
    """For each half, how much of its printed area is pure white."""
    share: Floats = (crops[:, 8:36, 10:38].min(3) > 246).mean((1, 2))
    return share


def photo_doubts(sights: list[Sight], unsure: bool) -> list[Doubt]:
    """Poor pictures. Once some tile is `unsure`, milder faults are named too, as the likely cause."""
    crops = np.concatenate([sight.crops for sight in sights])
    grey = crops.max(3)
    width = float(np.median(shapes.widths(np.array([sight.outline for sight in sights]))))
    brightest = float(np.median(np.sort(grey.reshape(len(grey), -1)[:, ::5])[:, -10]))
    doubts = []
    if width < SMALLEST_WIDTH * (1.6 if unsure else 1):
        doubts.append(Doubt("small"))
    elif sharpness(crops) < (0.3 if unsure else 0.17):
        doubts.append(Doubt("blurred"))
    if brightest < (70 if unsure else 28):
        doubts.append(Doubt("dark"))
    if unsure and _burnt_share(crops).max() > 0.3:
        doubts.append(Doubt("glare"))
    return doubts


def sharpness(crops: Floats) -> float:
    """The steepest step between neighbouring pixels as a share of the contrast, in the blurrier direction."""
    stacked = crops.min(3).reshape(-1, shapes.CROP).astype(np.float32)
    grey = box_blurred(stacked, 2).reshape(crops.shape[:3])[:, 2:]
    contrast = np.ptp(grey, axis=(1, 2)) + 4
    steps = [np.abs(np.diff(grey, axis=axis)).max((1, 2)) for axis in (1, 2)]
    return float(np.median(np.minimum(*steps) / contrast))


def layout_doubts(arrangement: Arrangement, values: list[Values]) -> list[Doubt]:
    pairs = dict.fromkeys(tuple(sorted((j.a, j.b))) for j in arrangement.doubtful)
    doubts = [Doubt("joint", (Tile.of(values[a]), Tile.of(values[b]))) for a, b in pairs]
    if arrangement.in_pieces or arrangement.crowded:
        doubts.append(Doubt("in-pieces" if arrangement.in_pieces else "crowded"))
    return doubts
