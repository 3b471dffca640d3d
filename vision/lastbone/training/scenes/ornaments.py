"""The shapes, frames, patterns and small pictures of a design, drawn on a half in its own widths."""

from collections.abc import Callable

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import pips
from lastbone.training.scenes.chance import Rng, log_uniform, noise, pick

WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen"
)
ROMAN = "- I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII"
_TURN = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_FINE = 16  # OpenCV draws at sixteenths of a pixel with shift=4.


def outline(rng: Rng, shape: str) -> tuple[Floats, complex]:
    """Points within 1 of the origin, as complex numbers, and the corner of the box for a numeral."""
    x, y = np.cos(_TURN), np.sin(_TURN)
    ring, room = x + 1j * y, 0.72 + 0.56j
    if shape in ("square", "squircle", "diamond"):
        power = {"square": 30, "squircle": rng.uniform(3, 8), "diamond": rng.uniform(1, 1.25)}[shape]
        room = 0.56 + 0.44j if shape == "diamond" else 0.78 + 0.66j
        return ring / (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power), room
    if shape in ("polygon", "hexagon"):
        step = 2 * np.pi / (6 if shape == "hexagon" else pick(rng, (5, 8, 10)))
        turned = _TURN + np.pi / 2 + pick(rng, (0, step / 2))
        return ring * np.cos(step / 2) / np.cos(turned % step - step / 2), room * 0.9
    if shape == "star":
        points, dip = int(rng.integers(5, 13)), rng.uniform(0.2, 0.4)
        wave = np.abs((_TURN + np.pi / 2) * points / np.pi % 2 - 1)
        return ring * 1.08 * (1 - dip + dip * wave), room * (1.15 - dip)
    if shape == "scallop":
        return ring * (0.82 + 0.2 * np.abs(np.sin(_TURN * int(rng.integers(5, 15)) / 2))), room * 0.9
    if shape == "blob":
        lumps = sum(rng.normal(0, 0.045) * np.sin(n * _TURN + rng.uniform(0, 7)) for n in range(2, 7))
        return ring * (0.93 + lumps), room * 0.85
    if shape == "heart":
        down = 13 * x - 5 * np.cos(2 * _TURN) - 2 * np.cos(3 * _TURN) - np.cos(4 * _TURN)
        return y**3 * 1.05 - 1j * (down + 0.5) / 15.5, room * 0.8
    if shape == "shield":
        return np.where(
            y < 0, (ring * 3).real.clip(-0.88, 0.88) + 1j * (y * 3).clip(-0.9), ring - 0.12 * x
        ), room
    if shape == "band":
        return (x * 9).clip(-3, 3) + 1j * (y * 9).clip(-0.8, 0.8), 0.9 + 0.62j
    return (x + 0.8j * y, 0.72 + 0.48j) if shape == "oval" else (ring, room)


class Sheet:
    """A mask of a half, on which points are complex numbers of tile widths from its middle."""

    def __init__(self, side: int) -> None:
        self.side, self._pixels = side, np.zeros((2 * side, 2 * side), np.uint8)

    def mask(self) -> Floats:
        return cv2.resize(self._pixels, (self.side,) * 2, interpolation=cv2.INTER_AREA) / np.float32(255)

    def _fixed(self, points: Floats) -> Floats:
        pixels = (np.column_stack([points.real, points.imag]) + 0.5) * 2 * self.side - 0.5
        return np.asarray(np.rint(pixels * _FINE))

    def fill(self, points: Floats) -> "Sheet":
        cv2.fillPoly(self._pixels, [self._fixed(points).astype(np.int32)], 255, cv2.LINE_AA, 4)
        return self

    def line(self, points: Floats, width: float, closed: bool = False) -> "Sheet":
        thick = max(1, round(width * 2 * self.side))
        cv2.polylines(
            self._pixels, [self._fixed(points).astype(np.int32)], closed, 255, thick, cv2.LINE_AA, 4
        )
        return self

    def dots(self, centres: Floats, radius: float) -> "Sheet":
        for centre in centres:
            self.fill(centre + radius * np.exp(1j * _TURN[::8]))
        return self

    def text(self, words: str, at: complex, room: complex, weight: int) -> "Sheet":
        page = np.zeros((60, 40 * len(words)), np.uint8)
        cv2.putText(page, words, (4, 42), 0, 1.3, 255, weight, cv2.LINE_AA)
        x, y, width, height = cv2.boundingRect(page)
        tall = min(room.imag, 1.6 * room.real * height / width)
        wide = min(room.real, tall * width / height)
        corners = at + np.array([-wide - 1j * tall, wide - 1j * tall, -wide + 1j * tall])
        size = max(2, round(4 * wide * self.side)), max(2, round(4 * tall * self.side))
        small = cv2.resize(page[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA)
        place = np.column_stack([np.eye(2), self._fixed(corners)[0] / _FINE])
        self._pixels = np.maximum(self._pixels, cv2.warpAffine(small, place, self._pixels.shape[::-1]))
        return self


def frame(rng: Rng, sheet: Sheet, kind: str, points: Floats) -> Sheet:
    """Along `points`, or else at the half's own edge."""
    width, edge = log_uniform(rng, 0.012, 0.055), rng.uniform(0.39, 0.47)
    if kind == "border":
        return sheet.line(outline(rng, pick(rng, ("square", "squircle")))[0] * edge, width, True)
    if kind == "brackets":
        arm = rng.uniform(0.1, 0.22)
        for turn in 1j ** np.arange(4):
            sheet.line(turn * (edge * (1 + 1j) - np.array([arm, 0, arm * 1j])), width)
    elif kind == "beads":
        sheet.dots(points[:: pick(rng, (4, 5, 6, 8, 10))], rng.uniform(0.015, 0.035))
    elif kind == "dashes":
        for dash in np.array_split(points, pick(rng, (2, 3, 4, 8, 12, 20))):
            sheet.line(dash[: max(2, len(dash) * 2 // 3)], width)
    elif kind == "double":
        sheet.line(points, width / 2, True).line(points * 0.87 + points.mean() * 0.13, 0.012, True)
    else:
        sheet.line(points, width, True)
    return sheet


def pattern(rng: Rng, kind: str, side: int) -> Floats:
    """How much of a second colour each pixel of the ground takes."""
    y, x = (np.mgrid[:side, :side].astype(np.float32) + 0.5) / side - 0.5
    angle, step = pick(rng, (0, np.pi / 2, np.pi / 4, rng.uniform(0, 7))), log_uniform(rng, 0.09, 0.4)
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    size, cells = (side, side), int(rng.integers(10, 36))
    waves = np.sin(2 * np.pi * np.array([along, across]) / step)
    fields: dict[str, Callable[[], Floats]] = {
        "stripes": lambda: waves[0] * 4 + rng.uniform(-2, 1),
        "dots": lambda: (waves[0] + waves[1] - 1) * 5,
        "checks": lambda: waves[0] * waves[1] * 9 + 0.5,
        "rays": lambda: np.sin(np.arctan2(y, x) * (cells // 2)) * 4 + 0.5,
        "marble": lambda: 1.2 - np.abs(noise(rng, size, (3, 4)) + noise(rng, size, (9, 9)) * 0.3) * cells / 6,
        "grain": lambda: noise(rng, size, (2, cells)) * 0.4 + 0.4,
        "speckle": lambda: noise(rng, size, (cells, cells)) * 2 - 1.8,
        "fade": lambda: along * 1.2 + 0.5,
        "wedge": lambda: (along - rng.uniform(0, 0.45)) * side,
    }
    return fields[kind]().clip(0, 1).astype(np.float32)


def counted(rng: Rng, sheet: Sheet, kind: str, value: int, at: complex, room: complex) -> Sheet:
    """The number again, in pips, strokes or words, within `room` of `at`."""
    if kind in ("word", "roman"):
        words = (WORDS if kind == "word" else ROMAN).split()[value]
        return sheet.text(pick(rng, (words, words.upper())), at, room, int(rng.integers(2, 5)))
    if kind == "tally":
        step = min(0.06, 2 * room.real / (value + value // 5 + 1))
        for n in range(value):
            x = at + (n - value / 2) * step
            ends = (-4.5 * step + 0.03j, -0.03j) if n % 5 == 4 else np.array([-1j, 1j]) * min(0.08, room.imag)
            sheet.line(x + np.array(ends), 0.012)
        return sheet
    if not value:
        return sheet
    if 0.6 < room.real / room.imag < 1.7:
        points = pips.pattern(rng, value) @ np.array([room.real, room.imag * 1j]) * 0.72
    else:
        long, short = sorted((room.real, room.imag), reverse=True)
        across = min(value, int(rng.integers(5, 10)))
        row, column = np.divmod(np.arange(value), across)
        step = min(2 * long / max(across, 5), 2 * short / (row.max() + 1))
        points = (column - (across - 1) / 2 + 1j * (row - row.max() / 2)) * step
        points *= 1 if room.real > room.imag else 1j
    gaps = np.abs(points[:, None] - points) + np.eye(value)
    return sheet.dots(at + points, min(gaps.min() * 0.38, 0.3 * min(room.real, room.imag) + 0.015))


def picture(rng: Rng, side: int, at: complex, radius: float) -> list[Floats]:
    """The layers of a creature, a fruit or a badge. The last is its dark lines."""
    body, _ = outline(rng, pick(rng, ("blob", "blob", "oval", "star", "heart", "scallop", "polygon", "disc")))
    layers, lines = [Sheet(side).fill(at + body * radius * rng.uniform(0.55, 1))], Sheet(side)
    for _ in range(int(rng.integers(4))):
        part = outline(rng, pick(rng, ("oval", "diamond", "blob")))[0] * np.exp(7j * rng.random())
        way = np.exp(7j * rng.random()) * rng.uniform(0.3, 0.75)
        layers.append(Sheet(side).fill(at + (way + part * rng.uniform(0.15, 0.4)) * radius))
    if rng.random() < 0.5:
        lines.dots(at + np.array([-0.28, 0.28]) * radius - 0.15j * radius, 0.09 * radius)
        lines.line(at + 0.35 * radius * np.exp(1j * _TURN[10:50]), 0.012)
    if rng.random() < 0.35:
        lines.line(at + body * radius * 0.9, 0.02, True)
    return [sheet.mask() for sheet in (*layers, lines)]
