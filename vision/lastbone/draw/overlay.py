"""Marks drawn on a photo."""

from collections.abc import Iterable
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from lastbone.camera.doubts import Point
from lastbone.camera.photo import Photo
from lastbone.camera.reading import Reading
from lastbone.draw.marks import COLOURS, Mark

Pixels = NDArray[np.uint8]


def overlay(
    photo: Photo, reading: Reading, marks: Iterable[Mark], longest: int = 1600, *, dim: bool = False
) -> Pixels:
    """The photo in RGB with its marks. `dim` darkens all but the marked tiles."""
    picture = Image.fromarray(photo.view(longest))
    scale = picture.width / reading.size[0]
    outlines = {i: _scaled(tile.corners, scale) for i, tile in enumerate(reading.tiles) if tile.corners}
    shown = [mark for mark in marks if mark.tile in outlines]
    if dim:
        picture = _spotlit(picture, [outlines[mark.tile] for mark in shown])
    half = median(abs(corners[0] - corners[1]) for corners in outlines.values()) if outlines else 40
    size = min(max(half * 0.42, picture.width / 60, 11), picture.width / 22)
    pen = ImageDraw.Draw(picture)
    labels = []
    for corners in (_scaled(shape, scale) for shape in reading.unread):
        _ring(pen, corners, COLOURS["doubt"], size)
        labels.append((sum(corners) / len(corners), "?", COLOURS["doubt"]))
    for mark in shown:
        corners, colour = outlines[mark.tile], COLOURS[mark.kind]
        first, second = reading.tiles[mark.tile].values
        if mark.half is None or mark.kind == "target" or first == second:
            _ring(pen, corners, colour, size)
        if mark.label:
            label = f"{mark.label} here" if mark.kind == "target" else mark.label
            labels.append((_label_point(corners, mark, first == second, size), label, colour))
    for at, label, colour in labels:
        _label(pen, at, label, colour, size, picture.size)
    return np.asarray(picture)


def _scaled(corners: Iterable[Point], scale: float) -> list[complex]:
    return [complex(x, y) * scale for x, y in corners]


def _xy(points: Iterable[complex]) -> list[Point]:
    return [(point.real, point.imag) for point in points]


def _spotlit(picture: Image.Image, outlines: list[list[complex]]) -> Image.Image:
    mask = Image.new("L", picture.size, 105)
    for corners in outlines:
        ImageDraw.Draw(mask).polygon(_xy(corners), fill=255)
    return Image.composite(picture, Image.new("RGB", picture.size), mask)


def _ring(pen: ImageDraw.ImageDraw, corners: list[complex], colour: str, size: float) -> None:
    path, width = _xy(corners + corners[:2]), max(2, round(size / 6))
    pen.line(path, fill="white", width=width + 2 + width // 2, joint="curve")
    pen.line(path, fill=colour, width=width, joint="curve")


def _label_point(corners: list[complex], mark: Mark, is_double: bool, size: float) -> complex:
    """Off the tile's face, so that a label never hides what it reports."""
    centre = sum(corners) / 4
    if mark.half is None:
        edges = [(corners[n] + corners[n - 1]) / 2 for n in range(4)]
        edge = min(edges, key=lambda point: point.imag)
    else:
        half = mark.half if not is_double else 1
        edge = (corners[2 * half] + corners[2 * half + 1]) / 2
    return edge + (edge - centre) / (abs(edge - centre) or 1) * size * 0.6


def _label(
    pen: ImageDraw.ImageDraw, at: complex, label: str, colour: str, size: float, frame: tuple[int, int]
) -> None:
    font = ImageFont.load_default(size)
    across, down = pen.textlength(label, font) / 2 + size * 0.3, size * 0.62
    x, y = min(max(at.real, across), frame[0] - across), min(max(at.imag, down), frame[1] - down)
    pen.rounded_rectangle((x - across, y - down, x + across, y + down), down * 0.7, colour, "white", 2)
    pen.text((x, y), label, fill="white", font=font, anchor="mm", stroke_width=size / 40)
