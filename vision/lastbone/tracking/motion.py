"""Cheap comparisons between frames, on thumbnails."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.photo import Photo

SIDE = 320
LEAST_CHANGE = 14
_SPECK = np.ones((2, 2), np.uint8)


def thumbnail(photo: Photo) -> Image:
    return cv2.blur(photo.view(SIDE), (3, 3))


def relit(before: Image, now: Image) -> Image:
    """`before` at the exposure of `now`."""
    gain = np.median((now[::6, ::6] + 8.0) / (before[::6, ::6] + 8.0), axis=(0, 1))
    return before if np.abs(gain - 1).max() < 0.01 else cv2.transform(before, np.diag(gain))


def changed(before: Image, now: Image) -> Image:
    """A mask of what differs, whatever the lamp or the camera's exposure did to all of it."""
    red, green, blue = cv2.split(cv2.absdiff(relit(before, now), now))
    difference = cv2.max(cv2.max(red, green), blue)
    least = np.clip(float(now[::6, ::6].max()) / 14, 6, LEAST_CHANGE)
    return cv2.morphologyEx((difference > least).astype(np.uint8), cv2.MORPH_OPEN, _SPECK)


def touching(mask: Image, place: Image) -> Image:
    """The connected parts of `mask` that reach into `place`."""
    parts = cv2.connectedComponents(mask)[1]
    return np.isin(parts, parts[(mask & place) > 0]).astype(np.uint8)


def share(mask: Image, within: Image) -> float:
    return cv2.countNonZero(cv2.bitwise_and(mask, within)) / max(1, cv2.countNonZero(within))


def covering(outlines: list[Floats], shape: tuple[int, ...], scale: float, grow: float = 0) -> Image:
    """A mask of these outlines, widened by `grow` and then drawn at `scale`."""
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        points = np.rint(outline * scale - 0.5).astype(np.int32)
        cv2.fillConvexPoly(mask, points, 1)
        if grow:
            cv2.polylines(mask, [points], True, 1, max(1, round(2 * grow * scale)))
    return mask


def shared_area(a: Floats, b: Floats) -> float:
    """How much of the smaller outline the other covers."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    return float(cv2.intersectConvexConvex(a, b)[0] / max(1e-6, min(cv2.contourArea(a), cv2.contourArea(b))))
