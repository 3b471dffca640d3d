"""Cheap comparisons between frames, on thumbnails. A mask is an array of booleans."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.photo import Photo

SIDE = 320
LEAST_CHANGE = 14


def thumbnail(photo: Photo) -> Floats:
    """Blurred, and with its colours first, which is quicker to compare."""
    small = np.pad(np.moveaxis(photo.view(SIDE), 2, 0), ((0, 0), (1, 1), (1, 1)), "edge").astype(
        np.int16, "C"
    )
    small = small[:, 2:] + small[:, 1:-1] + small[:, :-2]
    return np.asarray((small[..., 2:] + small[..., 1:-1] + small[..., :-2]) * np.float32(1 / 9))


def relit(before: Floats, now: Floats) -> Floats:
    """`before` at the exposure of `now`."""
    gain = np.median((now[:, ::6, ::6] + 8) / (before[:, ::6, ::6] + 8), axis=(1, 2), keepdims=True)
    return np.asarray(before * gain)


def changed(before: Floats, now: Floats) -> Floats:
    """A mask of what differs, whatever the lamp or the camera's exposure did to all of it. No specks."""
    differs = np.abs(relit(before, now) - now).max(0) > np.clip(now[:, ::6, ::6].max() / 14, 6, LEAST_CHANGE)
    square = differs[1:, 1:] & differs[1:, :-1] & differs[:-1, 1:] & differs[:-1, :-1]
    return np.asarray(grown(np.pad(square, ((0, 1), (0, 1))), 1) & differs)


def grown(mask: Floats, cells: int) -> Floats:
    mask = mask.copy()
    for _ in range(cells):
        for view in (mask, mask.T):
            before = view.copy()
            view[1:] |= before[:-1]
            view[:-1] |= before[1:]
    return mask


def reaches(mask: Floats, place: Floats, beyond: Floats, cells: int) -> bool:
    """Whether the parts of `mask` that touch `place` take in more than so many cells of `beyond`."""
    part = mask & place
    while (part & beyond).sum() <= cells:
        if (wider := grown(part, 1) & mask).sum() == part.sum():
            return False
        part = wider
    return True


def is_cloth(now: Floats, place: Floats, cloth: Floats) -> bool:
    """Whether a place is plain, and of a colour that a good part of the cloth has."""
    if not place.any() or not cloth.any():
        return False
    colour = np.median(now[:, place], 1, keepdims=True)
    like = np.abs(now - colour[..., None]).max(0) < LEAST_CHANGE
    return share(like, place) > 0.9 and share(like, cloth) > 0.3


def share(mask: Floats, within: Floats) -> float:
    return int((mask & within).sum()) / max(1, int(within.sum()))


def covering(outlines: Floats, shape: tuple[int, ...], grow: float = 0) -> Floats:
    """A mask of these outlines, each widened by `grow` tile widths."""
    mask = np.zeros(shape, bool)
    for middle, axes in zip(outlines.mean(1), shapes.axes(outlines), strict=True):
        reach = np.array([0.5 + grow, 1 + grow])
        low, high = np.clip(middle + np.outer((-1, 1), reach @ np.abs(axes)), 0, shape[::-1]).astype(int)
        x, y = np.meshgrid(np.arange(low[0], high[0]) + 0.5, np.arange(low[1], high[1]) + 0.5)
        within = (np.stack([x, y], -1) - middle) @ np.linalg.pinv(axes)
        mask[low[1] : high[1], low[0] : high[0]] |= (np.abs(within) < reach).all(-1)
    return mask
