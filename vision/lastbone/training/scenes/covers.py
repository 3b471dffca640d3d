"""Things that hide part of a tile: another tile, a finger, paper or a train marker."""

from dataclasses import replace

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes import props
from lastbone.training.scenes.arms import arm, capsule, skin
from lastbone.training.scenes.chance import Rng, colour, filled, lit, noise, pick, sign
from lastbone.training.scenes.solids import Solid, disc, flat_tile, lying, rounded
from lastbone.training.scenes.stage import Stage

KINDS = {"tile": 4.0, "finger": 1.6, "arm": 0.8, "paper": 3.0, "marker": 1.5}


def cover(stage: Stage, under: Solid, kind: str, end: int = 0) -> None:
    """Hides some of one half of a lying tile, and usually all of it. The first half is `end` 1."""
    rng, end = stage.rng, end or sign(stage.rng)
    half = under.points(np.array([0, end * 0.5]))
    outward = np.arctan2(*under.axes[1, 1::-1] * end)
    at = half[:2] + rng.normal(0, pick(rng, (0.04, 0.15, 0.35)), 2)
    bearing = (
        outward
        + pick(rng, (0, sign(rng) * np.pi / 2, rng.uniform(-1.8, 1.8)), (1, 1, 3))
        + rng.normal(0, 0.06)
    )
    way = lying(bearing)[0, :2]
    if kind == "tile":
        for style, values, face_up in stage.deal(1, rng.random() < 0.9):
            stage.things.piled.append(
                _on(rng, flat_tile(style, values, at + way / 2, bearing, face_up), half[2])
            )
    elif kind == "arm":
        stage.things.above += arm(rng, at - way / 2, bearing)
    elif kind == "finger":
        stage.things.piled.append(_finger(rng, at - way / 2, bearing, half[2]))
    elif kind == "paper":
        stage.things.piled.append(_paper(rng, at, bearing, half[2], under.colour))
    else:
        stage.things.piled += train_marker(rng, at, half[2])


def leave_a_blank(stage: Stage, under: Solid) -> None:
    """Changes a lying tile for one with a blank, and hides its other half."""
    free = [n for n in range(stage.top + 1) if frozenset((n, 0)) not in stage.used]
    if free and under.values and under.face_up:
        values = pick(stage.rng, free), 0
        stage.used ^= {frozenset(under.values), frozenset(values)}
        stage.things.flat = [replace(s, values=values) if s is under else s for s in stage.things.flat]
    cover(stage, under, pick(stage.rng, list(KINDS), list(KINDS.values())), 1)


def _on(rng: Rng, solid: Solid, height: float) -> Solid:
    """Flat on top, or with its far end down on the table."""
    slope = pick(rng, (0, rng.uniform(0, 0.25)))
    c, s = np.cos(slope), np.sin(slope)
    tipped = np.array([[1, 0, 0], [0, c, s], [0, -s, c]]) @ solid.axes
    return replace(solid, origin=solid.origin + np.array([0, 0, height]), axes=tipped)


def _finger(rng: Rng, tip: Floats, bearing: float, height: float) -> Solid:
    flesh = skin(rng)
    width, length = rng.uniform(0.6, 1.15), rng.uniform(2.5, 6)
    round_ = (1.1 - np.linspace(-1, 1, 24, dtype=np.float32) ** 2) ** rng.uniform(0.1, 0.5)
    top = lit(filled((96, 24, 3), flesh), round_ + noise(rng, (24, 96), (3, 20)) * rng.uniform(0, 0.05))
    if rng.random() < 0.5:
        top[-int(70 / length) : -2, 6:18] = pick(rng, (flesh * 0.6 + 90, colour(rng)), (4, 1))
    origin = np.array([0, length / 2, height + 0.3])
    finger = Solid(capsule(width, length), origin, lying(0), 0.15, flesh * 0.7, top, matter="arm")
    return finger.moved(bearing - np.pi / 2, tip)


def _paper(rng: Rng, at: Floats, bearing: float, height: float, plastic: Floats) -> Solid:
    """Some is just the colour of the tiles, which is the hard case."""
    pale = colour(rng, saturation=(0, 0.12), value=(0.8, 1))
    rgb = pick(rng, (plastic * rng.uniform(0.95, 1.06), pale, colour(rng)), (3, 3, 2))
    width, length = pick(rng, (rng.uniform(1.05, 2, 2), rng.uniform(2, 7, 2)), (3, 2))
    page = props.score_pad(rng, rgb) if width > 2 and rng.random() < 0.4 else None
    origin = np.array([rng.uniform(-0.5, 0.5) * (width - 1), length / 2 - 0.5, height + 0.02])
    return Solid(rounded(width, length), origin, lying(0), 0.01, rgb, page).moved(bearing - np.pi / 2, at)


def train_marker(rng: Rng, at: Floats, height: float = 0) -> list[Solid]:
    """A little locomotive, a peg or a coin."""
    kind = pick(rng, ("locomotive", "peg", "coin"), (5, 1, 2))
    if kind == "peg":
        return [props.marker(rng, at, height)]
    if kind == "coin":
        coin = props.prop(rng, at, "coin")
        return [replace(coin, origin=coin.origin + np.array([0, 0, height]))]
    rgb = pick(rng, (colour(rng, saturation=(0.6, 1), value=(0.5, 1)), colour(rng)), (3, 1))
    width, length, tall = rng.uniform(0.3, 0.55), rng.uniform(0.65, 1.2), rng.uniform(0.2, 0.45)
    top = lit(filled((24, 12, 3), rgb), 1 + noise(rng, (12, 24), (4, 8)) * rng.uniform(0, 0.2))

    def part(outline: Floats, y: float, foot: float, depth: float) -> Solid:
        origin = np.array([0, y * length, height + foot + depth])
        return Solid(outline, origin, lying(0), depth, rgb * rng.uniform(0.8, 1), top)

    wheels = [part(rounded(width * 1.25, length / 4, 0.05), y, 0, tall / 2) for y in (-0.28, 0.28)]
    body = replace(part(rounded(width, length, 0.1), 0, 0, tall), marker=True)
    cab, funnel = (
        part(rounded(width, length / 3), -0.3, tall, tall * 0.7),
        part(disc(0.09, 8), 0.3, tall, tall * 0.6),
    )
    angle = rng.uniform(0, 7)
    return [solid.moved(angle, at) for solid in (*wheels, body, cab, funnel)]
