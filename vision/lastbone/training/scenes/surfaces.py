"""Table tops: wood, stone, felt and patterned cloth."""

from collections.abc import Callable

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, colour, filled, lit, log_uniform, mix, noise, pick

SIDE = 384
SIZE = (SIDE, SIDE)


def surface(rng: Rng, tile_colour: Floats) -> Floats:
    """A square of table top, sometimes with the edge of a mat, a box or the table itself."""
    picture = _material(rng, tile_colour)
    if rng.random() < 0.2:
        edge = int(rng.integers(40, SIDE - 40))
        picture[:edge] = _material(rng, tile_colour)[:edge]
        for _ in range(int(rng.integers(4))):
            edge += int(rng.integers(-14, 6))
            picture[max(0, edge) : max(0, edge) + int(rng.integers(1, 7))] = colour(rng, saturation=(0, 0.4))
    return picture


def _material(rng: Rng, tile_colour: Floats) -> Floats:
    """Some are the colour of the tiles, which is the hard case."""
    base = pick(
        rng,
        (
            colour(rng, saturation=(0, 0.4), value=(0.02, 0.25)),
            colour(rng, saturation=(0, 0.12), value=(0.4, 0.95)),
            colour(rng, saturation=(0.2, 0.9), value=(0.15, 0.8)),
            tile_colour * rng.uniform(0.7, 1.02),
        ),
        (3, 2.5, 3, 1.5),
    )
    painter = pick(rng, PAINTERS, (6, 3, 1.5, 2, 1.5, 2.2, 1.2, 1.5, 1.5, 1.5, 1.8, 0.8))
    fine = noise(rng, SIZE, pick(rng, (SIZE, (190, 190), (120, 300)))) * log_uniform(rng, 0.005, 0.1)
    return lit(painter(rng, base), 1 + fine + noise(rng, SIZE, (5, 5)) * rng.uniform(0, 0.06))


def wood(rng: Rng, _: Floats) -> Floats:
    rings = np.sin(noise(rng, SIZE, (2, int(rng.integers(4, 14)))) * rng.uniform(4, 16))
    grain = rings * rng.uniform(0.02, 0.14) + noise(rng, SIZE, (8, 200)) * rng.uniform(0.02, 0.12)
    if rng.random() < 0.3:
        grain[:: int(rng.integers(40, 150))] -= 0.5
    return lit(_plain(rng, colour(rng, (0.02, 0.11), (0.3, 0.75), (0.15, 0.85))), 1 + grain)


def _plain(_: Rng, base: Floats) -> Floats:
    return filled((*SIZE, 3), base)


def _other(rng: Rng) -> Floats:
    return pick(rng, (colour(rng), colour(rng, saturation=(0, 0.2), value=(0.6, 1))))


def _marble(rng: Rng, base: Floats) -> Floats:
    field = noise(rng, SIZE, (4, 5)) + noise(rng, SIZE, (16, 16)) * 0.25 + noise(rng, SIZE, (70, 70)) * 0.06
    return mix(base, colour(rng, saturation=(0, 0.5)), np.exp(-np.abs(field) * rng.uniform(3, 20)) * 0.8)


def _bands(rng: Rng) -> Floats:
    wave = np.sin(np.arange(SIDE) * 2 * np.pi / log_uniform(rng, 8, 110)) + rng.uniform(-0.7, 0.3)
    return np.tile(np.clip(wave * 6, 0, 1).astype(np.float32), (SIDE, 1))


def _checks(rng: Rng, base: Floats) -> Floats:
    bands = _bands(rng)
    return mix(_other(rng), base, (bands + bands.T) / 2 if rng.random() < 0.8 else np.abs(bands - bands.T))


def _stripes(rng: Rng, base: Floats) -> Floats:
    picture = mix(_other(rng), base, _bands(rng))
    return mix(picture, colour(rng), _bands(rng)) if rng.random() < 0.3 else picture


def _flowers(rng: Rng, base: Floats) -> Floats:
    picture = _plain(rng, base).clip(0, 255).astype(np.uint8)
    inks, size = [_other(rng).tolist() for _ in range(3)], log_uniform(rng, 3, 20)
    for centre in rng.random((int(rng.integers(15, 60)), 2)) * SIDE:
        ink, petals = pick(rng, inks), int(rng.integers(1, 8))
        for angle in np.arange(petals) * 360 / petals + rng.uniform(0, 360):
            x, y = centre + size * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
            cv2.ellipse(picture, ((x, y), (size * 1.7, size * 0.8), angle), ink, -1, cv2.LINE_AA)
        cv2.circle(picture, (int(centre[0]), int(centre[1])), int(size / 3), inks[0], -1, cv2.LINE_AA)
    return picture.astype(np.float32)


def _dots(rng: Rng, base: Floats) -> Floats:
    step = log_uniform(rng, 7, 45)
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) / step
    x += np.floor(y) * pick(rng, (0, 0.5))
    inside = rng.uniform(0.12, 0.38) - np.hypot(x % 1 - 0.5, y % 1 - 0.5)
    return mix(base, _other(rng), np.clip(inside * step + 0.5, 0, 1))


def _weave(rng: Rng, base: Floats) -> Floats:
    cells = int(rng.integers(25, 110))
    threads = np.maximum(noise(rng, SIZE, (cells, cells // 3)), noise(rng, SIZE, (cells // 3, cells)))
    threads += noise(rng, SIZE, (200, 200)) * 0.5
    return mix(base * rng.uniform(0.2, 0.8), _other(rng), np.clip(threads * 0.4 + 0.3, 0, 1))


def _knit(rng: Rng, base: Floats) -> Floats:
    """Rows of lit stitches, or the grid of a textured plastic: regular enough to pass for pips."""
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) * 2 * np.pi / log_uniform(rng, 3, 22)
    wobble = noise(rng, SIZE, (40, 40)) * rng.uniform(0, 0.9)
    stitches = np.sin(x + wobble + y * pick(rng, (0, 0.5))) * np.sin(y * rng.uniform(0.5, 1) - wobble)
    dyed = np.clip(noise(rng, SIZE, (4, 40)) * rng.uniform(0, 0.5), -0.7, 0.2)
    return lit(_plain(rng, base + 15), np.maximum(0.1, 1 + stitches * rng.uniform(0.15, 0.6) + dyed))


def _damask(rng: Rng, base: Floats) -> Floats:
    cells = int(rng.integers(12, 60))
    field = noise(rng, SIZE, (cells, cells)) + noise(rng, SIZE, (cells // 4, cells // 4))
    return mix(base, _other(rng), np.clip(field * 4 - 2, 0, 1) * rng.uniform(0.3, 1))


def _jumble(rng: Rng, base: Floats) -> Floats:
    """Overlapping shapes of every size, which is how the room beyond a table looks."""
    picture = _plain(rng, base).clip(0, 255).astype(np.uint8)
    inks = [_other(rng) for _ in range(4)] + [base * 0.2]
    for size in np.sort(np.exp(rng.uniform(np.log(3), np.log(200), int(rng.integers(30, 160)))))[::-1]:
        box = (rng.random(2) * SIDE).tolist(), (size, size * rng.uniform(0.05, 1)), rng.uniform(0, 180)
        ink = (pick(rng, inks) * rng.uniform(0.5, 1.1)).tolist()
        if rng.random() < 0.5:
            cv2.ellipse(picture, box, ink, pick(rng, (-1, -1, 2)), cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), ink, cv2.LINE_AA)
    soft = cv2.GaussianBlur(picture, (0, 0), log_uniform(rng, 0.3, 2)).astype(np.float32)
    return lit(soft, 1 + noise(rng, SIZE, (24, 24)) * 0.1)


def _keys(rng: Rng, base: Floats) -> Floats:
    """A keyboard, a calendar or a game's board: cells with something printed in them."""
    picture = _plain(rng, base * rng.uniform(0.2, 0.9)).clip(0, 255).astype(np.uint8)
    step, ink = int(rng.integers(14, 40)), (255 - base).tolist()
    signs, gap = pick(rng, ("QWERTYUPASDFGHJKLZXCVBNM", "ABCDEF123456789+=?", " ")), int(rng.integers(2, 5))
    for y in range(0, SIDE, step):
        for x in range(-int(rng.integers(step)), SIDE, step):
            picture[y + gap : y + step, max(0, x + gap) : max(0, x + step)] = base.clip(0, 255)
            at = x + step // 3, y + step * 3 // 4
            cv2.putText(picture, pick(rng, signs), at, 0, step / 60, ink, 1, cv2.LINE_AA)
    return picture.astype(np.float32)


PAINTERS: tuple[Callable[[Rng, Floats], Floats], ...] = (
    _plain, wood, _marble, _checks, _stripes, _flowers, _dots, _weave, _damask, _knit, _jumble, _keys,
)  # fmt: skip
