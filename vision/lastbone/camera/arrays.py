"""Names for the arrays that the vision code passes around, and chances from logits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs return loosely typed arrays, so these name a role and leave the dtype open.
Image = NDArray[Any]
Floats = NDArray[Any]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def softmax(logits: Floats) -> Floats:
    """Over everything but the first axis."""
    rest = tuple(range(1, logits.ndim))
    raised = np.exp(logits.astype(np.float64) - logits.max(rest, keepdims=True))
    chances: Floats = raised / raised.sum(rest, keepdims=True)
    return chances


def linked(links: Floats, members: list[int]) -> list[list[int]]:
    """The sets of these members that are joined, directly or through each other, by a matrix of links."""
    left, found = np.zeros(len(links), bool), []
    left[members] = True
    for start in members:
        if left[start]:
            part = newest = np.arange(len(links)) == start
            while newest.any():
                left &= ~newest
                newest = left & links[newest].any(0)
                part = part | newest
            found.append(np.flatnonzero(part).tolist())
    return found
