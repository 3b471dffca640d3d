"""Digits that no font has: drawn with a pen or a router, or lit like a clock's."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, pick
from lastbone.training.scenes.fonts import HEIGHT

# For each digit, the ways that people write it. A stroke is pairs of digits, x then y, on a grid of 7 by 9.
PENS = (
    ("30 01 04 07 38 67 64 61 30", "30 01 04 07 38 67 64 61 30, 17 51"),
    ("30 38", "12 30, 30 38", "12 30, 30 38, 18 58"),
    ("02 10 50 62 53 08, 08 68", "01 20 60 63 06 08, 08 68"),
    ("01 20 60 63 24, 24 65 68 28 07", "00 60, 60 23, 23 64 68 28 07"),
    ("40 06, 06 66, 40 48", "10 05, 05 65, 52 58"),
    ("60 10, 10 04, 04 33 64 68 28 07",),
    ("50 10 04 08 48 67 64 33 05", "40 13 05 08 48 67 64 33 05"),
    ("00 60, 60 28", "00 60, 60 33 28", "00 60, 60 28, 24 64"),
    ("34 03 00 30 60 63 34 05 08 38 68 65 34",),
    ("18 58 64 60 20 01 04 35 63", "63 35 04 01 20 60 63, 61 58", "28 55 63 60 20 01 04 35 63"),
)
SEGMENTS = ("abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abcdfg")
_ENDS = {"a": "00 60", "b": "60 64", "c": "64 68", "d": "08 68", "e": "04 08", "f": "00 04", "g": "04 64"}


def pen_digits(rng: Rng) -> tuple[Floats, ...]:
    shake, width, bends = rng.uniform(0, 0.35), int(rng.integers(6, 17)), pick(rng, (1, 3), (1, 4))

    def stroke(text: str) -> Floats:
        points = _points(text)
        points += rng.normal(0, shake, points.shape)
        for _ in range(bends):
            # Cutting every corner again and again leaves a curve.
            cut = np.stack(
                [points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], 1
            )
            points = np.vstack([points[:1], cut.reshape(-1, 2), points[-1:]])
        return points

    return tuple(_drawn([stroke(text) for text in pick(rng, ways).split(",")], width) for ways in PENS)


def segment_digits(rng: Rng) -> tuple[Floats, ...]:
    width, gap = int(rng.integers(7, 15)), pick(rng, (0, rng.uniform(0.1, 0.26)))
    bars = {name: _points(ends) for name, ends in _ENDS.items()}
    bars = {name: ends + (ends[::-1] - ends) * gap for name, ends in bars.items()}
    return tuple(_drawn([bars[name] for name in lit], width) for lit in SEGMENTS)


def _points(text: str) -> Floats:
    return np.array([divmod(int(point), 10) for point in text.split()], float)


def _drawn(strokes: list[Floats], width: int) -> Floats:
    page = np.zeros((130, 100), np.uint8)
    cv2.polylines(
        page, [np.rint(s * (7, 9) + 25).astype(np.int32) for s in strokes], False, 255, width, cv2.LINE_AA
    )
    x, y, across, down = cv2.boundingRect(page)
    size = max(4, round(across * HEIGHT / down)), HEIGHT
    return cv2.resize(
        page[y : y + down, x : x + across] / np.float32(255), size, interpolation=cv2.INTER_AREA
    )
