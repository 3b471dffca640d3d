"""Ornament of no particular kind, so that the networks learn to look past whatever is not the number."""

from collections.abc import Callable

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, log_uniform, noise, pick
from lastbone.training.scenes.ornaments import Sheet

# None that looks like a digit, since a person could not tell either.
LETTERS = "ACDEFHKLMNPRTUVWXYacdefhkmnprtuvwxy&#*+"
_REPEATS: list[list[Callable[[Floats], Floats]]] = [[], [np.fliplr], [np.flip], [np.flip, np.rot90]]


def doodle(rng: Rng, side: int, clear: Floats) -> Floats:
    """A mask of a half. It may be mirrored or turned into a repeat, and keeps off the polygon `clear`."""
    draw = pick(rng, (_strokes, _hatching, _solids, _letters, _blotches), (3, 2, 1.5, 3, 2))
    mask = draw(rng, side)
    for copy in () if draw is _letters else pick(rng, _REPEATS, (2, 2, 1, 3)):
        mask = np.maximum(mask, copy(mask))
    return np.asarray(mask * (1 - Sheet(side).fill(clear).mask()))


def _near_the_edge(rng: Rng) -> complex:
    return complex(pick(rng, (1, 1j, -1, -1j)) * complex(rng.uniform(0.25, 0.44), rng.uniform(-0.44, 0.44)))


def _strokes(rng: Rng, side: int) -> Floats:
    sheet, width = Sheet(side), log_uniform(rng, 0.012, 0.07)
    for _ in range(int(rng.integers(1, 4))):
        curved = rng.random() < 0.5
        count = int(rng.integers(6, 24) if curved else rng.integers(1, 5))
        bends = (
            rng.normal(rng.normal(0, 0.3), 0.15, count) if curved else rng.integers(-3, 4, count) * np.pi / 4
        )
        steps = np.exp(1j * (bends.cumsum() + rng.integers(4) * np.pi / 2))
        steps *= 0.025 if curved else rng.uniform(0.06, 0.25)
        sheet.line(_near_the_edge(rng) + np.append(0, steps).cumsum(), width)
    return sheet.mask()


def _hatching(rng: Rng, side: int) -> Floats:
    sheet, at, count = Sheet(side), _near_the_edge(rng), int(rng.integers(2, 12))
    along = (1 if abs(at.imag) > abs(at.real) else 1j) * rng.uniform(0.04, 0.12)
    across = along / abs(along) * np.exp(1j * rng.uniform(0.7, 2.4)) * rng.uniform(0.04, 0.14)
    ends = at + (np.arange(count) - count / 2)[:, None] * along + np.array([-across, across])
    width = abs(along) * rng.uniform(0.2, 0.5)
    for line in [ends.ravel()] if rng.random() < 0.3 else ends:
        sheet.line(line, width)
    return sheet.mask()


def _solids(rng: Rng, side: int) -> Floats:
    sheet = Sheet(side)
    for _ in range(int(rng.integers(1, 4))):
        round_about = np.exp(1j * np.sort(rng.uniform(0, 2 * np.pi, int(rng.integers(3, 9)))))
        sheet.fill(_near_the_edge(rng) + round_about * log_uniform(rng, 0.05, 0.25))
    return sheet.mask()


def _letters(rng: Rng, side: int) -> Floats:
    word = "".join(pick(rng, LETTERS) for _ in range(int(rng.integers(1, 7))))
    tall = rng.uniform(0.05, 0.16)
    at = complex(0, pick(rng, (-1, 1)) * (0.45 - tall))
    return Sheet(side).text(word, at, complex(0.42, tall), int(rng.integers(2, 7))).mask()


def _blotches(rng: Rng, side: int) -> Floats:
    across, down = rng.integers(4, 16, 2).tolist()
    field = noise(rng, (side, side), (across, down))
    level = rng.uniform(0.4, 1.2)
    return np.asarray(((field - level if rng.random() < 0.6 else 0.2 - np.abs(field - level)) * 8).clip(0, 1))
