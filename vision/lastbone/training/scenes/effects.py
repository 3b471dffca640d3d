"""What the light and the camera do to a picture: shadow, glare, tint, blur and noise."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image
from lastbone.training.scenes.chance import Rng, lit, log_uniform, mix, noise, pick


def photograph(rng: Rng, picture: Floats, scale: float, harsh: bool, shrunk: float = 1) -> Image:
    """`scale` is pixels to a tile's width. A `harsh` picture has glare or blur.

    One that was `shrunk` from a larger photo has that share of the lens's softness and the sensor's noise.
    """
    size = picture.shape[1], picture.shape[0]
    gain = 1 + noise(rng, size, (2, 2)) * rng.uniform(0, 0.13)
    if rng.random() < 0.3:
        cells = int(rng.integers(2, 6))
        edge = noise(rng, size, (cells, cells)) * log_uniform(rng, 1.5, 20)
        sunlit = rng.random() < 0.2
        gain *= (1.5 if sunlit else 1) - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.65) * (1.8 if sunlit else 1)
    picture = lit(picture, gain.clip(0.2, 1.7))
    trouble = pick(rng, ("glare", "blur", "shake"), (3, 2, 1)) if harsh else None
    if trouble == "glare":
        picture = _glare(rng, picture, scale)
    exposure = pick(
        rng, (rng.uniform(0.8, 1.08), rng.uniform(0.2, 0.7), rng.uniform(1.1, 1.35)), (6, 2.5, 0.8)
    )
    exposure = min(exposure, 1.4 / gain.max())
    warmth = pick(rng, (rng.normal(0, 0.04), rng.uniform(-0.12, 0.28)))
    tint = np.array([1 + warmth / 2, 1 + rng.normal(0, 0.025), 1 - warmth]) * exposure
    picture = cv2.transform(picture, np.column_stack([np.diag(tint), np.full(3, rng.uniform(0, 14))]))
    if trouble == "shake":
        picture = cv2.filter2D(picture, -1, streak(rng.uniform(0.04, 0.13) * scale, rng.uniform(0, np.pi)))
    blur = rng.uniform(0.02, 0.045) * scale if trouble == "blur" else rng.uniform(0.3, 0.8) * shrunk
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    if rng.random() < 0.3:
        sharpen = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (0, 0), 1.6), -sharpen, 0)
    grain = noise(rng, size, (size[0] * 2 // 3, size[1] * 2 // 3)) * log_uniform(rng, 0.5, 5) * shrunk
    picture = np.maximum(picture + cv2.cvtColor(grain, cv2.COLOR_GRAY2RGB), 0)
    developed: Image = cv2.convertScaleAbs(picture)
    return developed


def burnt(rng: Rng, picture: Image, at: list[float], scale: float) -> Image:
    """With a lamp's reflection, about the size of half a tile, that leaves nothing to read under it."""
    spot = np.zeros(picture.shape[:2], np.float32)
    cv2.ellipse(spot, (at, (rng.uniform(0.5, 1.4, 2) * scale).tolist(), rng.uniform(0, 180)), 1, -1)
    spot = cv2.GaussianBlur(spot, (0, 0), rng.uniform(0.04, 0.15) * scale) * rng.uniform(1, 1.8)
    return cv2.convertScaleAbs(mix(picture.astype(np.float32), np.full(3, 260, np.float32), spot.clip(0, 1)))


def under_blinds(rng: Rng, picture: Image, scale: float) -> Image:
    """In the striped shadow of a blind, a chair's back or a fan."""
    height, width = picture.shape[:2]
    angle, step = rng.uniform(0, np.pi), log_uniform(rng, 0.7, 9) * scale
    y, x = np.ogrid[:height, :width]
    phase = (x * np.float32(np.cos(angle)) + y * np.float32(np.sin(angle))) / step + rng.random()
    edge = step / (log_uniform(rng, 0.03, 0.5) * scale)
    shade = ((np.abs(phase % 1 - 0.5) - rng.uniform(0.17, 0.33)) * edge + 0.5).clip(0, 1)
    return cv2.convertScaleAbs(lit(picture.astype(np.float32), 1 - shade * rng.uniform(0.25, 0.68)))


def streak(length: float, angle: float) -> Floats:
    """The kernel of a camera that moved `length` pixels."""
    side = int(length) // 2 * 2 + 3
    kernel = np.zeros((side, side), np.float32)
    for step in np.linspace(-length / 2, length / 2, 4 * side):
        kernel[round(side // 2 + step * np.sin(angle)), round(side // 2 + step * np.cos(angle))] += 1
    kernel /= kernel.sum()
    return kernel


def _glare(rng: Rng, picture: Floats, scale: float) -> Floats:
    height, width = picture.shape[:2]
    spots = np.zeros((height // 4, width // 4), np.float32)
    for _ in range(int(rng.integers(1, 4))):
        centre = (rng.uniform(0.15, 0.85, 2) * spots.shape[::-1]).tolist()
        axes = [log_uniform(rng, 0.5, 5) * scale / 4 for _ in "xy"]
        cv2.ellipse(spots, (centre, axes, rng.uniform(0, 180)), rng.uniform(0.25, 0.75), -1)
    spots = cv2.GaussianBlur(spots, (0, 0), log_uniform(rng, 0.1, 0.8) * scale / 4)
    return mix(picture, np.full(3, 275, np.float32), cv2.resize(spots, (width, height)))
