"""Changes that make one stored scene into many training pictures."""

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.training.labels import Example
from lastbone.training.scenes.chance import Rng, log_uniform, pick


def outlines_of(example: Example) -> Floats:
    return np.array([label.corners for label in example.labels], np.float64).reshape(-1, 4, 2)


def window(rng: Rng, example: Example) -> tuple[Image, Floats]:
    """A square of the photo, at most about fifteen tile widths across, and the outlines in it."""
    picture, outlines = example.pixels(), outlines_of(example)
    size = np.array(picture.shape[1::-1])
    side = int(size.min() * rng.uniform(0.85, 1))
    corner = rng.random(2) * (size - side)
    if len(outlines) and side > 16 * (width := np.median(shapes.widths(outlines))):
        side = int(width * rng.uniform(7, 15))
        corner = np.clip(pick(rng, list(outlines)).mean(0) - side * rng.uniform(0.2, 0.8, 2), 0, size - side)
    x, y = corner.astype(int)
    return picture[y : y + side, x : x + side], outlines - (x, y)


def recoloured(rng: Rng, picture: Image) -> Image:
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.95 else 0
    colours = np.eye(3) * saturation + (1 - saturation) / 3
    if rng.random() < 0.3:
        colours = colours[rng.permutation(3)]
    picture = cv2.transform(picture, colours * rng.uniform(0.9, 1.1, (3, 1)))
    return cv2.LUT(picture, (np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.45) * 255).astype(np.uint8))
