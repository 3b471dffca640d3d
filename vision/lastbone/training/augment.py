"""Changes that make one stored scene into many training pictures."""

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.detect import BEST_SIZE
from lastbone.native.photo import NativePhoto
from lastbone.training.dataset import jpeg
from lastbone.training.labels import Example
from lastbone.training.scenes.chance import Rng, log_uniform, pick, sign
from lastbone.training.scenes.effects import photograph, under_blinds
from lastbone.training.scenes.solids import lying


def outlines_of(example: Example) -> Floats:
    return np.array([label.corners for label in example.labels], np.float64).reshape(-1, 4, 2)


def window(rng: Rng, example: Example, side: int) -> tuple[Image, Floats]:
    """A turned, squashed or mirrored square of the photo, and the affine map that takes its points there.

    Its tiles are mostly of the size that the detector looks at them. Past the photo it is one flat colour.
    """
    picture, outlines = example.pixels(), outlines_of(example)
    size = np.array(picture.shape[1::-1])
    native = float(np.median(shapes.sizes(outlines))) if len(outlines) else 35
    span = min(side * native / (BEST_SIZE * rng.lognormal(-0.07, 0.33)), 1.1 * size.min())
    if side <= 128 and rng.random() < 0.3:
        # As small as they are in a glance at a whole table, where it is their size that matters.
        span = side * native / log_uniform(rng, 5.5, 12)
    centre = size / 2 + rng.uniform(-0.5, 0.5, 2) * np.abs(size - span)
    if len(outlines) and span < 0.7 * size.min():
        centre = pick(rng, list(outlines)).mean(0) + span * rng.uniform(-0.35, 0.35, 2)
        centre = centre.clip(span * 0.4, size - span * 0.4)
    angle = pick(rng, (0, rng.normal(0, 0.2), rng.integers(4) * np.pi / 2, rng.uniform(0, 7)), (2, 3, 2, 2))
    squash = np.diag([sign(rng), np.exp(rng.normal(0, 0.08))])
    linear = lying(angle)[:2, :2] @ squash * side / span
    move = np.column_stack([linear, side / 2 - linear @ centre])
    # Shrinking first keeps the warp from aliasing. OpenCV counts from the middles of pixels.
    small = NativePhoto.resized(
        picture, tuple(np.ceil(size * min(1, 1.25 * side / span)).astype(int).tolist())
    )
    from_small = linear * size / small.shape[1::-1]
    warp = np.column_stack([from_small, move[:, 2] + from_small.sum(1) / 2 - 0.5])
    beyond = pick(rng, (np.median(small[::8, ::8], (0, 1)), rng.uniform(0, 255, 3), np.zeros(3)), (4, 1, 1))
    return cv2.warpAffine(small, warp, (side, side), borderValue=beyond.tolist()), move


def photographed(rng: Rng, picture: Image, width: float, clean: bool, shrunk: float = 1) -> Image:
    """In other colours and, if it is clean, through some lens. `width` is pixels to a tile's width."""
    picture = _recoloured(rng, picture)
    if not clean or rng.random() < 0.1:
        return picture
    if rng.random() < 0.07:
        picture = under_blinds(rng, picture, width)
    picture = photograph(rng, picture.astype(np.float32), width, rng.random() < 0.4, shrunk)
    if shrunk == 1 and rng.random() < 0.5:
        packed = np.frombuffer(jpeg(picture, int(rng.integers(45, 95))), np.uint8)
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))
    return picture


def _recoloured(rng: Rng, picture: Image) -> Image:
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.95 else 0
    colours = np.eye(3) * saturation + (1 - saturation) / 3
    if rng.random() < 0.3:
        colours = colours[rng.permutation(3)]
    picture = cv2.transform(picture, colours * rng.uniform(0.9, 1.1, (3, 1)))
    return cv2.LUT(picture, (np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.45) * 255).astype(np.uint8))
