"""Small random helpers shared by the generator."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from lastbone.camera.arrays import Floats

Rng = np.random.Generator
T = TypeVar("T")


def pick(rng: Rng, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
    if weights is None:
        return items[int(rng.integers(len(items)))]
    return items[int(np.searchsorted(np.cumsum(weights), rng.random() * sum(weights)))]


def sign(rng: Rng) -> int:
    return pick(rng, (-1, 1))


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(
    rng: Rng,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0.05, 1),
) -> Floats:
    """An RGB colour, 0 to 255."""
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32) * 255


def noise(rng: Rng, size: tuple[int, int], cells: tuple[int, int]) -> Floats:
    """Smooth noise of about unit spread; both arguments are (width, height)."""
    coarse = rng.standard_normal((max(2, cells[1]), max(2, cells[0])), dtype=np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def mix(under: Floats, over: Floats, amount: Floats) -> Floats:
    """`over` laid on `under` by a one-channel mask; either may be a single colour."""
    shape = (*amount.shape, 3)
    under, over = (filled(shape, layer) if layer.ndim == 1 else layer for layer in (under, over))
    weight = amount.astype(np.float32, copy=False)
    return cv2.blendLinear(under, over, 1 - weight, weight)


def filled(shape: tuple[int, ...], rgb: Floats) -> Floats:
    row = np.tile(rgb.astype(np.float32), (1, shape[1], 1))
    return np.repeat(row, shape[0], axis=0)


def lit(picture: Floats, gain: Floats) -> Floats:
    """A colour picture times a one-channel gain."""
    return cv2.multiply(picture, cv2.cvtColor(gain.astype(np.float32, copy=False), cv2.COLOR_GRAY2RGB))
