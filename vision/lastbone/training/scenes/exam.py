"""The generated test set: whole photos, in fonts and styles that training never sees."""

from dataclasses import replace

import numpy as np

from lastbone.training.dataset import Scene
from lastbone.training.scenes import hands
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.shots import framed, narrowest, shoot
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import random_style

# Of every ten scenes. A third number in the seed keeps them apart from every training scene.
KINDS = ("hand", "rack", "hand", "layout", "hand", "rack", "hand", "layout", "hand", "rack")
STREAM = 1
SMALLEST_WIDTH = 28


def exam_scene(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, STREAM])
    kind, touching, harsh = KINDS[number % len(KINDS)], number // 10 % 2 == 0, number % 3 == 0
    while True:
        picture, row = _attempt(rng, kind, touching, harsh)
        # A photo that hides a tile has no right answer.
        if np.min(row["visible"]) >= 0.8 and narrowest(row) >= SMALLEST_WIDTH:
            return picture, row


def _attempt(rng: Rng, kind: str, touching: bool, harsh: bool) -> Scene:
    stage = Stage(rng, random_style(rng, held_out=True), pick(rng, (6, 9, 12, 15, 18), (1, 1, 1.5, 5, 1.5)))
    tilt, yaw, game = np.radians(rng.uniform(0, 45)), rng.uniform(0, 2 * np.pi), None
    if kind == "layout":
        game = "long-beach-bones"
        stage.play(game, int(rng.integers(2, 71)), stage.top > 9 and rng.random() < 0.35)
        if rng.random() < 0.15:
            misplay(stage)
    elif kind == "rack":
        stage.put(hands.rack(rng, stage.deal(int(rng.integers(1, 21))), touching))
        # A rack's faces look about 70 degrees from straight up.
        tilt, yaw = np.radians(70) - tilt * 0.9, rng.normal(0, 0.2)
    else:
        stage.put(
            pick(rng, (hands.scattered, hands.rows))(rng, stage.deal(int(rng.integers(1, 21))), touching)
        )
    stage.clutter(int(rng.integers(3)), pick(rng, (0, 8)) if kind != "hand" else 0)
    scale = log_uniform(rng, 30, 48 if kind == "layout" else 80)
    return shoot(stage, framed(stage.subject, scale, tilt, yaw, rng.uniform(1, 3)), kind, game, harsh)


def misplay(stage: Stage) -> None:
    """Swap the last tile laid for one that does not match, if that is no double."""
    layout = stage.layout
    assert layout is not None
    wanted = layout.tiles[-1][0]
    wrong = [v for _, v, _ in stage.deal(12, face_up=False) if wanted not in v and v[0] != v[1]]
    if wrong and layout.joints and not layout.is_double(len(layout.tiles) - 1):
        stage.layout = replace(layout, tiles=(*layout.tiles[:-1], wrong[0]))
        stage.things.flat[-1] = replace(stage.things.flat[-1], values=wrong[0])
