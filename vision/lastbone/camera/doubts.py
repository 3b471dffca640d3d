"""Every reason to have a person look at a reading, each with something they can do about it."""

from collections import Counter

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.groups import Arrangement
from lastbone.camera.halves import FACE, Look
from lastbone.camera.reading import SeenTile, Values

SURE = 0.95
SURE_OF_DOUBLE_BLANK = 0.975
SURELY_A_TILE = 1.5
SMALLEST_WIDTH = 17
NO_TILES = "No face-up dominoes were found. Move closer, with the whole of each tile in the picture."
UNREAD = "Something here looks like a tile but could not be read. Check that none is missing."
BURNT_OUT = "A patch of glare could be hiding a tile. Check the marked place, or tilt the camera a little."


def name(values: Values) -> str:
    return f"{max(values)}-{min(values)}"


def tile_doubts(
    look: Look, values: Values, confidence: float, size: tuple[int, int], top: int | None
) -> list[str]:
    tile, doubts = name(values), []
    printed = shapes.transform(shapes.UNIT * (0.62, 0.81), shapes.tile_to_image(look.outline))
    if (printed < 0).any() or (printed > size).any():
        doubts.append(f"The {tile} is cut off by the edge of the photo. Check it, or step back.")
    elif look.covered.max() > 0.6:
        doubts.append(f"Something hides part of the {tile}. Check it, or uncover it.")
    if top is not None and max(values) > top:
        doubts.append(f"The {tile} is not in a double-{top} set. Check the tile, or choose a larger set.")
    if values == (0, 0) and (
        confidence < SURE_OF_DOUBLE_BLANK or look.kinds[:, FACE].min() < 0.9 or _washed_out(look)
    ):
        doubts.append("Is that the double blank? It could be face down, or washed out by the light.")
    elif 0 in values and _washed_out(look, values.index(0)):
        doubts.append(f"Glare may have wiped the blank half of the {tile}. Check it, or tilt the camera.")
    elif confidence < SURE or _overruled(look, values):
        doubts.append(f"Is that the {tile}? It is hard to read.")
    elif look.belief < SURELY_A_TILE:
        doubts.append(f"Is the {tile} really a face-up tile? Remove it if not.")
    return doubts


def _overruled(look: Look, values: Values) -> bool:
    """The other tiles changed a reading that looked clear, which could hide a wrong play."""
    alone = look.values
    turned = {6: 9, 9: 6}
    return any(
        alone[half, v] + (v in turned) * alone[half, turned.get(v, v)] < 0.1 for half, v in enumerate(values)
    )


def _washed_out(look: Look, half: int | None = None) -> bool:
    """Burnt white where ink would be: the whole tile with its divider, or one half beside a darker one."""
    burnt = _burnt_share(look.crops)
    if half is None:
        return bool(burnt.max() > 0.35)
    return bool(burnt[half] > 0.35 and burnt[1 - half] < burnt[half] / 3)


def _burnt_share(crops: Floats) -> Floats:
    """For each half, how much of its printed area is pure white."""
    share: Floats = (crops[:, 8:36, 10:38].min(3) > 246).mean((1, 2))
    return share


def repeats(values: list[Values]) -> list[list[str]]:
    counts = Counter(map(name, values))
    advice = "The {} appears more than once. One may be misread, or from another set."
    return [[advice.format(name(v))] * (counts[name(v)] > 1) for v in values]


def photo_doubts(looks: list[Look], unsure: bool) -> list[str]:
    """Poor pictures. Once some tile is `unsure`, milder faults are named too, as the likely cause."""
    crops = np.concatenate([look.crops for look in looks])
    grey = crops.max(3)
    width = float(np.median(shapes.widths(np.array([look.outline for look in looks]))))
    brightest = float(np.median(np.sort(grey.reshape(len(grey), -1)[:, ::5])[:, -10]))
    doubts = []
    if width < SMALLEST_WIDTH * (1.6 if unsure else 1):
        doubts.append("The tiles are very small in this photo. Move closer.")
    elif sharpness(crops) < (0.3 if unsure else 0.17):
        doubts.append("The photo is blurred. Hold still, tap the tiles to focus, and take it again.")
    if brightest < (70 if unsure else 28):
        doubts.append("The photo is very dark. Turn on a light or the flash.")
    if unsure and _burnt_share(crops).max() > 0.3:
        doubts.append("There is glare on the tiles. Tilt the camera a little, or turn off the flash.")
    return doubts


def sharpness(crops: Floats) -> float:
    """The steepest step between neighbouring pixels as a share of the contrast, in the blurrier direction."""
    grey = cv2.blur(crops.min(3).reshape(-1, shapes.CROP).astype(np.float32), (2, 2)).reshape(
        crops.shape[:3]
    )[:, 2:]
    contrast = np.ptp(grey, axis=(1, 2)) + 4
    steps = [np.abs(np.diff(grey, axis=axis)).max((1, 2)) for axis in (1, 2)]
    return float(np.median(np.minimum(*steps) / contrast))


def layout_doubts(arrangement: Arrangement, tiles: list[SeenTile]) -> list[str]:
    pairs = dict.fromkeys(tuple(sorted((j.a, j.b))) for j in arrangement.doubtful)
    doubts = [
        f"Was the {name(tiles[a].values)} played against the {name(tiles[b].values)}? "
        "Push them together, or apart."
        for a, b in pairs
    ]
    if arrangement.in_pieces:
        doubts.append(
            "Some joined tiles lie apart from the layout and were left out. Close the gap if they belong."
        )
    elif arrangement.crowded:
        doubts.append("Tiles touch the layout but do not seem to be played. Move them away, or join them.")
    return doubts
