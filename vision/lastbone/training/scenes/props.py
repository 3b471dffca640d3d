"""What else is on a games table: hubs, markers, coins, dice, paper and cups."""

from dataclasses import replace

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import pips
from lastbone.training.scenes.chance import Rng, colour, filled, lit, noise, pick
from lastbone.training.scenes.solids import Solid, disc, lying, rounded

NAMES = ("Ann", "Joe", "Kit", "Pa", "Us", "Them")
KINDS = ("coin", "die", "paper", "paper", "paper", "pencil", "cup", "box", "marker")


def block(
    outline: Floats, at: Floats, angle: float, height: float, rgb: Floats, top: Floats | None = None
) -> Solid:
    return Solid(outline, np.array([*at, height]), lying(angle), height, rgb, top)


def hub(rng: Rng, spokes_from: float) -> Solid:
    outline = disc(spokes_from + rng.uniform(0.4, 1), pick(rng, (8, 28)))
    return block(outline, np.zeros(2), 0, 0.12, colour(rng))


def marker(rng: Rng, at: Floats, base: float = 0) -> Solid:
    outline = pick(rng, (rounded(0.45, rng.uniform(0.7, 1.1), 0.15), disc(rng.uniform(0.25, 0.45))))
    tall = rng.uniform(0.1, 0.7)
    origin, axes = np.array([*at, base + tall]), lying(rng.uniform(0, 7))
    return Solid(outline, origin, axes, tall, colour(rng, saturation=(0.5, 1)), marker=True)


def prop(rng: Rng, at: Floats, kind: str | None = None) -> Solid:
    kind, angle = kind or pick(rng, KINDS), rng.uniform(0, 2 * np.pi)
    if kind == "marker":
        return marker(rng, at)
    if kind == "pencil":
        return block(rounded(0.3, rng.uniform(4, 7), 0.14), at, angle, 0.25, colour(rng))
    if kind == "coin":
        metal = colour(rng, (0.03, 0.14), (0, 0.7), (0.4, 0.85))
        top = lit(filled((48, 48, 3), metal), 1 + noise(rng, (48, 48), (12, 12)) * 0.2)
        return replace(block(disc(rng.uniform(0.35, 0.6)), at, angle, 0.07, metal, top), marker=True)
    rgb = (
        colour(rng, saturation=(0, 0.2), value=(0.7, 1))
        if kind != "cup" and rng.random() < 0.6
        else colour(rng)
    )
    page, ink = filled((128, 128, 3), rgb).astype(np.uint8), colour(rng, value=(0, 0.5)).tolist()
    if kind == "die":
        for x, y in pips.pattern(rng, int(rng.integers(1, 7))) * 34 + 64:
            cv2.circle(page, (int(x), int(y)), 12, ink, -1, cv2.LINE_AA)
        side = rng.uniform(0.55, 0.8)
        return block(rounded(side, side, 0.1), at, angle, side, rgb, page.astype(np.float32))
    if kind == "cup":
        cv2.circle(page, (64, 64), 55, ink, -1, cv2.LINE_AA)
        return block(disc(rng.uniform(1.1, 1.7)), at, angle, rng.uniform(1, 3), rgb, page.astype(np.float32))
    if kind == "paper":
        outline = rounded(width := rng.uniform(2.5, 7), width * rng.uniform(1, 1.5))
        return block(outline, at, angle, rng.uniform(0.02, 0.3), rgb, score_pad(rng, rgb))
    step = int(rng.integers(14, 40))
    for y in range(step, 128, step):
        words = " ".join(pick(rng, (str(rng.integers(120)), *NAMES)) for _ in range(5))
        cv2.putText(page, words, (int(rng.integers(20)), y - 2), 0, step / 40, ink, 1, cv2.LINE_AA)
    outline = rounded(width := rng.uniform(1.6, 3.5), width * rng.uniform(1, 2.2), rng.uniform(0.02, 0.3))
    return block(outline, at, angle, rng.uniform(0.2, 1), rgb, page.astype(np.float32))


def score_pad(rng: Rng, paper: Floats) -> Floats:
    """Ruled columns of numbers, which look a lot like a block of numeral tiles."""
    page = filled((320, 256, 3), paper).astype(np.uint8)
    pen, rule = colour(rng, value=(0, 0.45)).tolist(), (paper * rng.uniform(0.4, 0.85)).tolist()
    across, down = 256 // int(rng.integers(2, 7)), int(rng.integers(18, 60))
    written, size = rng.uniform(60, 400), min(down / 40, across / 60) * rng.uniform(0.7, 1.1)
    ruled = rng.random(2) < 0.8
    for x in range(0, 256, across):
        if ruled[0]:
            cv2.line(page, (x, 0), (x, 320), rule, 1 + int(size))
        for y in range(down, 320, down):
            if ruled[1]:
                cv2.line(page, (x, y), (x + across, y), rule)
            if y < written:
                word = pick(rng, NAMES) if y == down else str(rng.integers(pick(rng, (19, 100))))
                cv2.putText(
                    page,
                    word,
                    (x + int(rng.integers(3, 10)), y - 4),
                    0,
                    size,
                    pen,
                    1 + int(size),
                    cv2.LINE_AA,
                )
    if rng.random() < 0.4:
        page[: int(rng.integers(8, 25))] = pen
    return page.astype(np.float32)
