"""The third generated test set: hands from numeral sets whose designs are left out of training."""

import numpy as np

from lastbone.training.dataset import Scene
from lastbone.training.scenes import hands
from lastbone.training.scenes.chance import log_uniform, pick
from lastbone.training.scenes.makers import unfamiliar_style
from lastbone.training.scenes.shots import framed, narrowest, shoot
from lastbone.training.scenes.stage import Stage

STREAM = 4
# Each set has so many scenes in a row. The first shows enough tiles to teach it from.
SCENES_A_SET, TO_TEACH_FROM = 6, 30
SMALLEST_WIDTH = 44


def unfamiliar_scene(seed: int, number: int) -> Scene:
    maker, place = divmod(number, SCENES_A_SET)
    style = unfamiliar_style(np.random.default_rng([seed, maker, STREAM]))
    rng = np.random.default_rng([seed, maker, STREAM, 1 + place])
    while True:
        stage = Stage(rng, style, 15)
        dealt = stage.deal(int(rng.integers(3, 13)) if place else TO_TEACH_FROM)
        lay = pick(rng, (hands.scattered, hands.rows)) if place else hands.scattered
        stage.put(lay(rng, dealt, bool(place) and rng.random() < 0.5))
        view = framed(
            stage.subject, log_uniform(rng, 50, 100), np.radians(rng.uniform(0, 35)), rng.uniform(0, 7)
        )
        picture, row = shoot(stage, view, "hand")
        if narrowest(row) >= SMALLEST_WIDTH:
            return picture, {"kind": "hand" if place else "to teach from", "maker": maker, **row}
