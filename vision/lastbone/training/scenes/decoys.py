"""Other games' pieces, and lids and labels, which the detector must not take for dominoes."""

from dataclasses import replace

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import props
from lastbone.training.scenes.chance import Rng, colour, filled, pick
from lastbone.training.scenes.solids import Solid, disc, rounded

LETTERS = "ABCDEFGHKMNOPRSTUWY"
# Width, length and height, in tile widths.
SIZES = {
    "card": (2.5, 3.5, 0.02),
    "letter": (0.75, 0.8, 0.16),
    "rummy": (1.05, 1.5, 0.18),
    "lid": (1.7, 5.5, 0.1),
}


def decoys(rng: Rng) -> list[Solid]:
    """A few pieces of one game, in a row or strewn about the origin."""
    kind = pick(rng, (*SIZES, "die", "counter"))
    pale = colour(rng, (0.08, 0.15), (0, 0.35), (0.8, 1))
    in_a_row, step = rng.random() < 0.5, SIZES.get(kind, (0.9,))[0] * rng.uniform(1, 1.15)
    count = 1 if kind == "lid" else int(rng.integers(1, 4 if kind == "card" else 7))
    pieces = []
    for n in range(count):
        at = np.array([(n - count / 2) * step, 0]) if in_a_row else rng.normal(0, step, 2)
        angle = rng.normal(0, 0.03) if in_a_row else rng.uniform(0, 7)
        if kind == "die":
            pieces.append(props.prop(rng, at, "die"))
        elif kind == "counter":
            pieces.append(props.block(disc(rng.uniform(0.65, 0.85)), at, angle, 0.15, colour(rng)))
        else:
            width, length, height = SIZES[kind]
            outline = rounded(width, length, 0.08)
            pieces.append(props.block(outline, at, angle, height, pale, _print(rng, kind, pale)))
    return pieces


def _print(rng: Rng, kind: str, pale: Floats) -> Floats:
    width, length, _ = SIZES[kind]
    page = filled((int(64 * length / width), 64, 3), pale).astype(np.uint8)
    ink = pick(rng, ([25, 25, 25], [200, 30, 30], colour(rng, value=(0.2, 0.8)).tolist()))
    if kind == "card":
        cv2.putText(page, pick(rng, "A23456789JQK"), (2, 12), 0, 0.4, ink, 1, cv2.LINE_AA)
        for spot in rng.permutation(12)[: rng.integers(1, 11)].tolist():
            cv2.ellipse(page, ((18 + spot % 3 * 14, 18 + spot // 3 * 18), (9, 13), 0), ink, -1, cv2.LINE_AA)
    elif kind == "letter":
        cv2.putText(page, pick(rng, LETTERS), (12, 50), 0, 1.6, ink, 3, cv2.LINE_AA)
        cv2.putText(page, str(rng.integers(1, 9)), (50, 62), 0, 0.45, ink, 1, cv2.LINE_AA)
    elif kind == "rummy":
        number = str(rng.integers(1, 14))
        cv2.putText(page, number, (32 - 13 * len(number), 42), 0, 1.3, ink, 4, cv2.LINE_AA)
        cv2.circle(page, (32, 66), 12, (pale * 0.88).tolist(), -1, cv2.LINE_AA)
    else:
        page = np.ascontiguousarray(np.rot90(page))
        word = "".join(pick(rng, LETTERS) for _ in range(6))
        cv2.putText(page, word, (25, 45), 0, 1.2, ink, int(rng.integers(2, 6)), cv2.LINE_AA)
        page = np.ascontiguousarray(np.rot90(page))
    return page.astype(np.float32)


def lookalikes(rng: Rng, plastic: Floats, size: float) -> list[Solid]:
    """What gets taken for a double blank: a few draughts, buttons, knobs or scraps, about `size` across."""
    kind = pick(rng, ("draught", "button", "knob", "scrap", "key"), (4, 1.5, 2, 2.5, 1.5))
    rgb = pick(
        rng, (plastic * rng.uniform(0.85, 1.1), colour(rng, value=(0.03, 0.2)), colour(rng)), (5, 2, 2)
    )
    page = filled((64, 64, 3), rgb).clip(0, 255).astype(np.uint8)
    groove, glint = (rgb * rng.uniform(0.4, 0.85)).tolist(), (rgb * 0.8 + rng.uniform(10, 90)).tolist()
    outline, height = disc(size / 2, 28), rng.uniform(0.1, 0.4)
    if kind in ("draught", "button"):
        for radius in np.linspace(27, 6, int(rng.integers(1, 5)))[: rng.integers(5)].astype(int).tolist():
            cv2.circle(page, (32, 32), radius, groove, int(rng.integers(1, 4)), cv2.LINE_AA)
            cv2.ellipse(page, (32, 32), (radius + 2,) * 2, 0, 180, 300, glint, 1, cv2.LINE_AA)
    if kind == "button":
        for x, y in pick(rng, (((26, 32), (38, 32)), ((26, 26), (38, 26), (26, 38), (38, 38)))):
            cv2.circle(page, (x, y), 3, (rgb * 0.3).tolist(), -1, cv2.LINE_AA)
    elif kind == "knob":
        cv2.circle(page, (32, 32), int(rng.integers(4, 20)), pick(rng, (groove, glint)), -1, cv2.LINE_AA)
        outline, height = pick(rng, (disc(size / 2, 8), rounded(size, size * 1.7, size * 0.45))), size * 0.8
    elif kind == "scrap":
        # Any shape but a tile's.
        long = pick(rng, (rng.uniform(0.7, 1.45), rng.uniform(2.8, 5)))
        outline = rounded(size, size * long, rng.uniform(0, 0.15)) + rng.normal(0, 0.04, 2)
        height = pick(rng, (0.02, height))
    elif kind == "key":
        page = np.ascontiguousarray(np.rot90(page))
        word = "".join(pick(rng, LETTERS) for _ in range(int(rng.integers(1, 6))))
        cv2.putText(page, word, (32 - 5 * len(word), 38), 0, 0.5, (255 - rgb).tolist(), 1, cv2.LINE_AA)
        page = np.ascontiguousarray(np.rot90(page))
        outline, height = rounded(size, size * rng.uniform(1, 2.6), size * rng.uniform(0.05, 0.45)), 0.01
    count = pick(rng, (1, 2, 3), (2, 4, 1)) if kind in ("draught", "button", "key") else 1
    step = np.ptp(outline[:, 0]) * pick(rng, (1, rng.uniform(1, 1.3)))
    places = [np.array([(n - (count - 1) / 2) * step, 0]) for n in range(count)]
    pieces = [props.block(outline, at, 0, height, rgb, page.astype(np.float32)) for at in places]
    return [replace(piece, matter="lookalike") for piece in pieces]
