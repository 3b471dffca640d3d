"""Finds burnt-out patches in which a whole tile could be lost, since neither network would see one there."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.imaging import covering, patches
from lastbone.camera.photo import Photo

BURNT = 250
WIDTH = 8
# In tile widths: how far from the other tiles a tile of a hand, or of a layout, may lie.
HAND_REACH, TABLE_REACH = 2.5, 0.5
LARGEST_IN_TILES = 10
# With this share of the table burnt, the patches between the tiles are only the table.
WHITE_TABLE = 0.5


def burnt_patches(photo: Photo, outlines: Floats, table: bool) -> list[Floats]:
    """Their outlines. Anything much larger than a tile is a white table or a window, and is left out."""
    width = float(np.median(shapes.widths(outlines)))
    points = outlines.reshape(-1, 2)
    image, factor, offset = photo.part(points.min(0) - 5 * width, points.max(0) + 5 * width, WIDTH / width)
    burnt = np.minimum(np.minimum(image[..., 0], image[..., 1]), image[..., 2]) >= BURNT
    if burnt.sum() < WIDTH**2:
        return []
    tiles = list((outlines - offset) / factor)
    burnt[covering(tiles, burnt.shape, 1, 0.15 * WIDTH) > 0] = 0
    if burnt.sum() > WHITE_TABLE * (burnt.size - 2 * WIDTH**2 * len(tiles)):
        return []
    near = covering(tiles, burnt.shape, 1, (TABLE_REACH if table else HAND_REACH) * WIDTH)
    return [
        (box + 0.5) * factor + offset
        for edge, area, box in patches(burnt, WIDTH // 2)
        if 0.4 < area / (2 * WIDTH**2) < LARGEST_IN_TILES and near[edge[:, 1], edge[:, 0]].any()
    ]
