"""Every OpenCV operation that a still photo needs. A host without OpenCV replaces this module."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image


def resized(pixels: Image, size: tuple[int, int]) -> Image:
    # Halving has a fast path, and what is left is too little to alias.
    while pixels.shape[1] >= 1.7 * size[0] and pixels.shape[0] >= 1.7 * size[1]:
        even = not (pixels.shape[0] % 2 or pixels.shape[1] % 2)
        half = (max(1, pixels.shape[1] // 2), max(1, pixels.shape[0] // 2))
        pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_AREA if even else cv2.INTER_LINEAR)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)


def warped(image: Image, to_image: Floats, side: int) -> Image:
    """A square whose pixel centres the homography takes into `image`: bilinear, and black outside it."""
    return cv2.warpPerspective(image, to_image, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def amplified(image: Image, gain: float) -> Image:
    """Multiplied, rounded and clipped to bytes."""
    return cv2.convertScaleAbs(image, alpha=gain)


def box_blurred(image: Floats, side: int) -> Floats:
    return cv2.blur(image, (side, side))


def gaussian_blurred(image: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def patches(mask: Image, thinnest: int) -> list[tuple[Floats, float, Floats]]:
    """Each part that is at least this thick: the pixels of its edge, its area, and the least box round it."""
    thick = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((thinnest, thinnest), np.uint8))
    edges = cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return [(edge[:, 0], cv2.contourArea(edge), cv2.boxPoints(cv2.minAreaRect(edge))) for edge in edges]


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
