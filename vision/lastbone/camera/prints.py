"""Halves in a form in which they can be compared: by shape, by the reader's features and by ink."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lastbone.camera.arrays import Columns, Floats, Image
from lastbone.camera.shapes import CROP

# The printed square of a half's crop, which is its own half turn, and how far an outline may be off.
TOP, LEFT, SIDE, SLACK = 8, 9, 29, 4
# Shadows and reflections change brightness more than hue, so hue counts for more.
VIVID = np.eye(3, dtype=np.float32) * 2.5 - 0.5
INK_SPREAD = 0.09


def _blur(sigma: float, start: int) -> Floats:
    """The matrix that blurs a crop's rows or columns, and cuts out the printed square with its slack."""
    ways = np.arange(start - SLACK, start + SIDE + SLACK)[:, None] - np.arange(CROP)
    weights = np.exp(-0.5 * (ways / sigma) ** 2, dtype=np.float32)
    return np.asarray(weights / weights.sum(1, keepdims=True))


_BLURS = [(_blur(sigma, TOP), _blur(sigma, LEFT).T) for sigma in (0.8, 2.5)]


@dataclass(frozen=True, eq=False)
class Prints(Columns):
    """`shape` is the print without the light that falls on it, and `ink` its colour against its ground."""

    shape: Floats
    features: Floats
    ink: Floats
    value: Floats

    @classmethod
    def of(cls, crops: Image, features: Floats, values: Floats) -> "Prints":
        vivid = np.ascontiguousarray(np.moveaxis(crops @ VIVID, 3, 1))
        fine, coarse = (down @ vivid @ across for down, across in _BLURS)
        pixels = np.log(crops[:, 8:36:2, 9:40:2].reshape(len(crops), 14 * 16, 3) + np.float32(12))
        ranked = np.take_along_axis(pixels, np.argsort(pixels.sum(2), 1)[..., None], 1)
        ink = ranked[:, :28].mean(1) - ranked[:, -56:].mean(1)
        return cls(
            fine - coarse, _unit(features), ink / (np.linalg.norm(ink, axis=1, keepdims=True) + 0.15), values
        )

    def alike(self, others: "Prints") -> tuple[Floats, Floats, Floats]:
        """How like each of the others each is: in shape, in features and in ink."""
        shape = self.alike_in_shape(others, np.ones((len(self), len(others)), bool))
        return shape, -np.log(1.01 - self.features @ others.features.T), self.alike_in_ink(others)

    def alike_in_shape(self, others: "Prints", asked: Floats) -> Floats:
        """Either way up, from 0 for no likeness to 3.5 for a copy. Pairs that are not `asked` about get 0."""
        middles = others.shape[..., SLACK:-SLACK:2, SLACK:-SLACK:2]
        length = int(np.prod(middles.shape[1:]))
        patterns = _unit(np.array([middles, middles[..., ::-1, ::-1]]).reshape(2, len(others), length))
        shape = np.zeros(asked.shape)
        for n, mine in enumerate(self.shape):
            shifted = sliding_window_view(mine, (3, SIDE, SIDE))[..., ::2, ::2].reshape(-1, length)
            shape[n, asked[n]] = (patterns[:, asked[n]] @ _unit(shifted).T).max((0, 2))
        return np.asarray(-np.log(1.03 - shape))

    def alike_in_ink(self, others: "Prints") -> Floats:
        return np.asarray(np.exp(-((self.ink[:, None] - others.ink) ** 2).sum(2) / (2 * INK_SPREAD**2)))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-3))
