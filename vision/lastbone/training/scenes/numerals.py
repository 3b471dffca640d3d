"""A number set in a maker's lettering, as masks on a half."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import noise
from lastbone.training.scenes.fonts import HEIGHT
from lastbone.training.scenes.style import Lettering


def numeral(
    letters: Lettering, seed: int, value: int, side: int, at: complex = 0j, room: complex | None = None
) -> tuple[Floats, Floats]:
    """The numeral, and the edge or shadow that some cuts print in a second ink.

    It is centred `at` so many tile widths from the half's middle, and keeps within `room` of there.
    """
    if value == 0 and not letters.zero:
        half = np.zeros((side, side), np.float32)
        return half, half
    text = _text(letters, seed, value)
    wanted, widest, tallest = (
        (letters.height, letters.widest, 0.8)
        if room is None
        else (2 * room.imag, 2 * room.real, 2.3 * room.imag)
    )
    scale = wanted / HEIGHT
    width, height = (text.shape[1] - 16) * scale * letters.stretch, (text.shape[0] - 16) * scale
    fit = min(1, widest / width)
    tall = min(1 if letters.squeeze else fit, tallest / height)
    size = np.array(text.shape[::-1]) * scale * side * (letters.stretch * fit, tall)
    text = cv2.resize(text, (max(2, round(size[0])), max(2, round(size[1]))), interpolation=cv2.INTER_AREA)
    x, y = (side - text.shape[1]) / 2 + at.real * side, (side - text.shape[0]) / 2 + at.imag * side
    place = np.array([[1, -letters.slant, x + letters.slant * text.shape[0] / 2], [0, 1, y]])
    mask = cv2.warpAffine(text, place, (side, side))
    if letters.cut == "shadowed":
        place[:, 2] += 0.07 * wanted * side
        return mask, cv2.warpAffine(text, place, (side, side)) * (1 - mask)
    return mask, cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((2 + side // 70,) * 2, np.uint8))


def _text(letters: Lettering, seed: int, value: int) -> Floats:
    gap = letters.spacing + letters.weight
    gap += 6 * (letters.cut == "hollow")
    digits = [letters.digits[int(d)] for d in str(value)]
    if letters.cut == "stencil":
        digits = [_bridged(digit, 2 + letters.weight + seed % 3) for digit in digits]
    parts = [np.pad(digit, ((0, 0), (0, gap))) for digit in digits]
    text = np.pad(np.hstack(parts)[:, :-gap], 8)
    maker = np.random.default_rng(seed)
    if value in (6, 9) and letters.mark == "line":
        drop, thick, inset = (int(maker.integers(*span)) for span in ((5, 12), (5, 11), (4, 16)))
        text = np.pad(text, ((0, drop + thick), (0, 0)))
        text[-8 - thick : -8, inset:-inset] = 1
    elif value in (6, 9) and letters.mark == "dot":
        radius, below = int(maker.integers(6, 10)), maker.random() < 0.15
        room = 2 * radius + int(maker.integers(3, 9))
        text = np.pad(text, ((0, room * below), (0, room * (not below))))
        x = text.shape[1] // 2 if below else text.shape[1] - 8 - radius
        cv2.circle(text, (x, text.shape[0] - 8 - radius), radius, 1, -1)
    if letters.weight and letters.digits[8].mean() < 0.72 - 0.045 * letters.weight:
        text = cv2.dilate(text, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * letters.weight + 1,) * 2))
    if letters.cut == "hollow":
        thick = int(maker.integers(3, 6))
        text = cv2.dilate(text, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * thick + 1,) * 2)) - text
    # A gentle warp turns each font into a family of its own.
    size = text.shape[1], text.shape[0]
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    wobble = maker.uniform(0, 1.8)
    dx, dy = (noise(maker, size, (3, 3)) * wobble for _ in "xy")
    return cv2.remap(text, x + dx, y + dy, cv2.INTER_LINEAR)


def _bridged(digit: Floats, reach: int) -> Floats:
    """A stencil's digit: a gap runs down its middle, unless that is its stem."""
    middle = digit.shape[1] // 2
    if digit[:, middle].mean() > 0.75:
        return digit
    cut = digit.copy()
    cut[:, middle - reach : middle + reach] = 0
    return cut
