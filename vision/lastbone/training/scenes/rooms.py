"""Harder table tops than those of `surfaces`: photographs, grids, print, and a studio's plain white."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, colour, filled, lit, log_uniform, noise, pick
from lastbone.training.scenes.render import Room
from lastbone.training.scenes.surfaces import SIDE, SIZE, surface


def any_room(rng: Rng, plastic: Floats, backgrounds: Sequence[Path] = ()) -> Room:
    """`backgrounds` are photographs with no dominoes in them."""
    kind = pick(rng, ("drawn", "photo", "grid", "print", "bare"), (11, 4 * bool(backgrounds), 1, 0.8, 2.8))
    if kind == "photo":
        cloth = _photograph(rng, pick(rng, backgrounds))
    elif kind == "bare":
        rgb = pick(rng, (plastic * rng.uniform(0.9, 1.05), np.full(3, rng.uniform(235, 275))))
        cloth = filled((*SIZE, 3), rgb)
    else:
        cloth = {"drawn": surface, "grid": _grid, "print": _print}[kind](rng, plastic)
    room = Room(rng, plastic, cloth)
    room.hover = pick(rng, (0, rng.uniform(0, 0.15)))
    if kind == "bare" and rng.random() < 0.6:
        # Even light leaves hardly a shadow to show where a pale tile ends.
        room.shadow, room.ambient, room.flank = (
            rng.uniform(0, 0.2),
            rng.uniform(0.8, 0.97),
            rng.uniform(0, 0.2),
        )
        room.seam = rng.uniform(0.7, 1)
    return room


def _photograph(rng: Rng, path: Path) -> Floats:
    with Pillow.open(path) as photo:
        side = min(photo.size) * rng.uniform(0.45, 1)
        x, y = rng.random(2) * (np.array(photo.size) - side)
        square = photo.convert("RGB").resize(SIZE, box=(x, y, x + side, y + side))
    return np.asarray(square, np.float32) * np.float32(rng.uniform(0.6, 1.2))


def _grid(rng: Rng, plastic: Floats) -> Floats:
    """Squared paper, a cutting mat or a tiled counter. Some cells are twice as long as they are wide."""
    base = pick(rng, (colour(rng), plastic, colour(rng, saturation=(0, 0.1), value=(0.7, 1))))
    picture, ink = filled((*SIZE, 3), base), pick(rng, (colour(rng), base * 0.4))
    step, thick = int(log_uniform(rng, 7, 60)), int(rng.integers(1, 3))
    for line in range(thick):
        picture[line::step] = picture[:, line :: step * pick(rng, (1, 2))] = ink
    return lit(picture, 1 + noise(rng, SIZE, (6, 6)) * 0.04)


def _print(rng: Rng, _: Floats) -> Floats:
    """A newspaper, a place mat or a calendar, with numbers among the words."""
    page = filled((*SIZE, 3), colour(rng, saturation=(0, 0.3), value=(0.6, 1))).astype(np.uint8)
    signs, y = pick(rng, ("0123456789   ", "etaoinshrdlu ETA 0123456789 ")), 0
    while y < SIDE:
        y += (height := int(log_uniform(rng, 6, 40)))
        line = "".join(pick(rng, signs) for _ in range(900 // height))
        ink = colour(rng, value=(0, 0.7)).tolist()
        cv2.putText(
            page, line, (0, y - 2), int(rng.integers(5)), height / 36, ink, 1 + height // 16, cv2.LINE_AA
        )
        if rng.random() < 0.3:
            page[y : y + 1] = ink
    return page.astype(np.float32)
