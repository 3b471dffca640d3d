"""Stands in for camera/imaging.py. The two operations that touch every pixel are in assets/pixels.js."""

from collections.abc import Iterator

import browser
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lastbone.camera.arrays import Floats, Image

Point = tuple[float, float]


def resized(pixels: Image, size: tuple[int, int]) -> Image:
    while pixels.shape[1] >= 1.7 * size[0] and pixels.shape[0] >= 1.7 * size[1]:
        pixels = _interpolated(pixels, (max(1, pixels.shape[1] // 2), max(1, pixels.shape[0] // 2)))
    return pixels.copy() if pixels.shape[1::-1] == size else _interpolated(pixels, size)


def warped(image: Image, to_image: Floats, side: int) -> Image:
    square = np.zeros((side, side, *image.shape[2:]), image.dtype)
    browser.warp(image, np.ascontiguousarray(to_image, np.float64), square)
    return square


def amplified(image: Image, gain: float) -> Image:
    levels = np.rint(np.arange(256, dtype=np.float32) * np.float32(gain)).clip(0, 255).astype(np.uint8)
    return np.frombuffer(bytearray(image).translate(levels.tobytes()), np.uint8).reshape(image.shape)


def box_blurred(image: Floats, side: int) -> Floats:
    return _filtered(image, np.full(side, 1 / side))


def gaussian_blurred(image: Floats, sigma: float) -> Floats:
    reach = (round(sigma * (6 if image.dtype == np.uint8 else 8) + 1) | 1) // 2
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    return _filtered(image, weights / weights.sum())


def patches(mask: Image, thinnest: int) -> list[tuple[Floats, float, Floats]]:
    thick = _grown(~_grown(mask == 0, thinnest), thinnest)
    # A part includes its holes, and whatever lies in them.
    solid = ~next(_parts(~np.pad(thick, 1), corners=False))
    found = []
    for part in _parts(solid, corners=True):
        inner = part[:-2, 1:-1] & part[2:, 1:-1] & part[1:-1, :-2] & part[1:-1, 2:]
        edge = np.argwhere(part[1:-1, 1:-1] & ~inner)[:, ::-1]
        # The area is measured between the centres of the edge's pixels.
        filled = part[:-1, :-1].astype(np.uint8) + part[1:, :-1] + part[:-1, 1:] + part[1:, 1:]
        found.append((edge, float((filled == 4).sum() + (filled == 3).sum() / 2), _least_box(edge)))
    return found


def covering(outlines: list[Floats], shape: tuple[int, ...], scale: float, grow: float = 0) -> Image:
    mask = np.zeros(shape[:2], np.uint8)
    # As OpenCV draws it: a thick line is rounded up to an odd width, and a thin one is a pixel wide.
    width = max(1, round(2 * grow * scale))
    reach = 0.45 if width == 1 else (width + 1) // 2 + 0.3
    for outline in outlines:
        points = np.rint(outline * scale - 0.5)
        low = np.maximum(np.ceil(points.min(0) - reach), 0).astype(int)
        high = np.minimum(np.floor(points.max(0) + reach) + 1, mask.shape[::-1]).astype(int)
        if (high <= low).any():
            continue
        along = np.roll(points, -1, 0) - points
        dx, dy = along[:, 0, None, None], along[:, 1, None, None]
        x = np.arange(low[0], high[0]) - points[:, 0, None, None]
        y = np.arange(low[1], high[1])[:, None] - points[:, 1, None, None]
        side = dx * y - dy * x
        share = ((x * dx + y * dy) / np.maximum(dx**2 + dy**2, 1e-9)).clip(0, 1)
        near = ((x - share * dx) ** 2 + (y - share * dy) ** 2 <= reach**2).any(0)
        mask[low[1] : high[1], low[0] : high[0]] |= near | (side > 0).all(0) | (side < 0).all(0)
    return mask


def shared_area(a: Floats, b: Floats) -> float:
    common, window = [(x, y) for x, y in a.tolist()], [(x, y) for x, y in b.tolist()]
    smaller = min(abs(_area(common)), abs(_area(window)))
    if _area(window) < 0:
        window.reverse()
    for start, end in _sides(window):
        kept = []
        for p, q in _sides(common):
            before, after = _turn(start, end, p), _turn(start, end, q)
            if before >= 0:
                kept.append(p)
            if before * after < 0:
                share = before / (before - after)
                kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
        common = kept
    return abs(_area(common)) / max(1e-6, smaller)


def _interpolated(pixels: Image, size: tuple[int, int]) -> Image:
    result = np.empty((size[1], size[0], *pixels.shape[2:]), pixels.dtype)
    browser.resize(pixels, result)
    return result


def _filtered(image: Floats, weights: Floats) -> Floats:
    """Down, and then across, with the edges mirrored."""
    result, side = image.astype(np.float64), len(weights)
    for _ in range(2):
        length = len(result)
        padded = result[np.pad(np.arange(length), (side // 2, (side - 1) // 2), "reflect")]
        result = np.asarray(sum(weight * padded[n : n + length] for n, weight in enumerate(weights)))
        result = result.swapaxes(0, 1)
    return (np.rint(result) if image.dtype == np.uint8 else result).astype(image.dtype)


def _grown(mask: Image, side: int) -> Image:
    for _ in range(2):
        padded = np.pad(mask, ((side // 2, (side - 1) // 2), (0, 0)))
        mask = np.asarray(sliding_window_view(padded, len(mask), axis=0).any(0))
    return mask


def _parts(mask: Image, corners: bool) -> Iterator[Image]:
    """A mask of each connected part, topmost first. `corners` joins pixels that touch only there."""
    runs = [np.flatnonzero(row).reshape(-1, 2).tolist() for row in np.diff(np.pad(mask, ((0, 0), (1, 1))))]
    for top, row in enumerate(runs):
        while row:
            part, waiting = np.zeros(mask.shape, bool), [(top, row.pop(0))]
            while waiting:
                y, (start, stop) = waiting.pop()
                part[y, start:stop] = True
                for beside in (n for n in (y - 1, y + 1) if 0 <= n < len(runs)):
                    for run in [r for r in runs[beside] if r[0] < stop + corners and start < r[1] + corners]:
                        runs[beside].remove(run)
                        waiting.append((beside, run))
            yield part


def _least_box(points: Floats) -> Floats:
    """One of its sides lies along a side of the points' convex hull."""
    ordered = sorted((x, y) for x, y in points.tolist())
    hull: list[Point] = []
    for half in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in half:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain
    angles = np.array([np.arctan2(q[1] - p[1], q[0] - p[0]) for p, q in _sides(hull)])
    turns = np.array([[np.cos(angles), -np.sin(angles)], [np.sin(angles), np.cos(angles)]]).transpose(2, 0, 1)
    turned = np.array(hull) @ turns
    best = np.ptp(turned, axis=1).prod(1).argmin()
    (left, top), (right, bottom) = turned[best].min(0), turned[best].max(0)
    box: Floats = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) @ turns[best].T
    return box


def _sides(polygon: list[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _area(polygon: list[Point]) -> float:
    return sum(p[0] * q[1] - p[1] * q[0] for p, q in _sides(polygon)) / 2
