"""Finds burnt-out patches in which a whole tile could be lost, since neither network would see one there."""

import cv2
import numpy as np

from lastbone.camera import motion, shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.photo import Photo

BURNT = 250
WIDTH = 8
# In tile widths: how far from the other tiles a tile of a hand, or of a layout, may lie.
HAND_REACH, TABLE_REACH = 2.5, 0.5
LARGEST_IN_TILES = 10


def burnt_patches(photo: Photo, outlines: Floats, table: bool) -> list[Floats]:
    """Their outlines. Anything much larger than a tile is a white table or a window, and is left out."""
    width = float(np.median(shapes.widths(outlines)))
    points = outlines.reshape(-1, 2)
    image, factor, offset = photo.part(points.min(0) - 5 * width, points.max(0) + 5 * width, WIDTH / width)
    burnt = cv2.inRange(image, np.full(3, BURNT), np.full(3, 255))
    if cv2.countNonZero(burnt) < WIDTH**2:
        return []
    tiles = list((outlines - offset) / factor)
    burnt[motion.covering(tiles, burnt.shape, 1, 0.15 * WIDTH) > 0] = 0
    near = motion.covering(tiles, burnt.shape, 1, (TABLE_REACH if table else HAND_REACH) * WIDTH)
    thick = cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((WIDTH // 2,) * 2, np.uint8))
    patches = []
    for contour in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y = contour[:, 0].T
        if 0.4 < cv2.contourArea(contour) / (2 * WIDTH**2) < LARGEST_IN_TILES and near[y, x].any():
            patches.append((cv2.boxPoints(cv2.minAreaRect(contour)) + 0.5) * factor + offset)
    return patches
