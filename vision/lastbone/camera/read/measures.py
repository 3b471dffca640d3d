"""What the halves' crops show besides their numbers."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image

WHITE = 246


def measured(crops: Image, sizes: Floats) -> dict[str, Floats]:
    """Of each half, its `plastic` as a log colour and the share that is `burnt` white. Of each tile, how far
    its `divider` and its ink's `contrast` stand out from the plastic, its `sharpness` and its `brightness`.
    """
    count = len(sizes)
    faces = np.sort(crops[:, 6:38:4, 8:40:4].reshape(2 * count, -1, 3).astype(np.float32), 1)
    body = faces[:, faces.shape[1] // 2]
    lines = np.sort(crops[:, 39:46, 14:35:5].astype(np.float32), 2)[:, :, 2]
    darkest = np.minimum(np.minimum(crops[..., 0], crops[..., 1]), crops[..., 2])
    return {
        "plastic": np.log(body + 25).reshape(count, 2, 3),
        "burnt": (darkest[:, 8:36:2, 10:38:2] > WHITE).mean((1, 2)).reshape(count, 2),
        "divider": np.abs(lines - body[:, None]).max((1, 2)).reshape(count, 2).mean(1),
        "contrast": np.abs(faces[:, [0, -1]] - body[:, None]).reshape(count, -1).max(1),
        # A small tile is softened by being enlarged, which is no fault of the lens.
        "sharpness": _sharpness(darkest[::2]) * (shapes.READ_SIZE / sizes).clip(1),
        "brightness": faces[:, -1].reshape(count, -1).max(1),
    }


def _sharpness(grey: Image) -> Floats:
    """The steepest step between neighbouring pixels as a share of the contrast, in the blurrier direction."""
    smooth = grey[:, 1:].astype(np.int16) + grey[:, :-1]
    smooth = smooth[:, :, 1:] + smooth[:, :, :-1]
    steps = [np.abs(np.diff(smooth, axis=axis)).max((1, 2)) for axis in (1, 2)]
    share: Floats = np.minimum(*steps) / (np.ptp(smooth, axis=(1, 2)) + 16)
    return share
