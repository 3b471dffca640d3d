"""A hand and forearm over the table."""

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, colour, filled, lit, mix, noise, pick, sign
from lastbone.training.scenes.solids import Solid, disc, lying


def skin(rng: Rng) -> Floats:
    return colour(rng, (0.01, 0.09), (0.18, 0.62), (0.25, 0.98))


def capsule(width: float, length: float) -> Floats:
    ring = disc(width / 2, 24)
    outline: Floats = ring + np.sign(ring) * (0, max(0, length - width) / 2)
    return outline


def arm(rng: Rng, fingertip: Floats, bearing: float) -> list[Solid]:
    """Reaches in from `bearing`: a child's or an adult's, open, curled or pointing."""
    flesh, size, thumb = skin(rng), rng.uniform(0.7, 1.3), sign(rng)
    height, roundness, creased = rng.uniform(0.9, 2.2), rng.uniform(0.08, 0.5), rng.uniform(0, 0.25)
    nail = pick(rng, (flesh * 0.65 + 75, colour(rng), None), (5, 1, 2))

    def limb(start: complex, end: complex, width: float, rgb: Floats, finger: bool = False) -> Solid:
        across = (1.08 - np.linspace(-1, 1, 24, dtype=np.float32) ** 2) ** roundness
        shade = across + noise(rng, (24, 64), (5, 12)) * rng.uniform(0, 0.05)
        if finger:
            shade[[20, 21, 40]] *= 1 - creased
        top = lit(filled((64, 24, 3), rgb), shade)
        if finger and nail is not None:
            top[-13:-2, 7:17] = nail
        if rgb is not flesh and rng.random() < 0.5:
            top = mix(top, colour(rng), noise(rng, (24, 64), pick(rng, ((2, 20), (9, 24)))).clip(0, 1))
        middle, way = (start + end) / 2 * size, end - start
        origin, axes = (
            np.array([middle.real * thumb, middle.imag, height]),
            lying(-np.arctan2(way.real * thumb, way.imag)),
        )
        solid = Solid(
            capsule(width * size, (abs(way) + width) * size), origin, axes, 0.3, rgb * 0.75, top, matter="arm"
        )
        return solid.moved(bearing - np.pi / 2, fingertip)

    spread, curl = rng.uniform(0, 0.22), pick(rng, (0, rng.uniform(0, 2.2)))
    pointing, wrist, parts = rng.random() < 0.2, 6.2j, []
    elbow = wrist + 12 * np.exp(1j * rng.normal(np.pi / 2, 0.25))
    for x in (-1.5, -0.5, 0.5, 1.5):
        short = abs(x - 0.4) * 0.45 + (2.2 if pointing and x < 1 else curl) + rng.normal(0, 0.1)
        tip = complex(x * (0.72 + spread * 3), min(2.9, 0.3 + short))
        parts.append(limb(tip, complex(x * 0.7, 3.6), rng.uniform(0.64, 0.8), flesh, True))
    parts.append(limb(complex(rng.uniform(1.6, 3), rng.uniform(2.4, 3.8)), 1 + 5.4j, 0.85, flesh, True))
    parts += [limb(wrist, elbow, 2.3, flesh), limb(4.5j, 5.3j, 3, flesh)]
    if rng.random() < 0.75:
        parts.append(limb(wrist + (elbow - wrist) * rng.uniform(0.15, 0.7), elbow * 1.5, 3, colour(rng)))
    return parts
