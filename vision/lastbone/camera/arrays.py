"""The arrays that the vision code passes around, tables of them, and chances from logits."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs return loosely typed arrays, so these name a role and leave the dtype open.
Image = NDArray[Any]
Floats = NDArray[Any]


class Columns:
    """A dataclass of arrays with a row for each thing. They are indexed together, as one array is."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(**{name: np.asarray(column)[rows] for name, column in vars(self).items()})

    def __iter__(self) -> Iterator[Self]:
        return (self[n] for n in range(len(self)))

    @classmethod
    def joined(cls, *parts: Self) -> Self:
        rows = [vars(part) for part in parts if len(part)] or [{}]
        return cls(**{name: np.concatenate([each[name] for each in rows]) for name in rows[0]})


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
