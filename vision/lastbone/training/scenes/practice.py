"""Training scenes: close crops, as varied and as awkward as a camera could meet."""

from dataclasses import replace

import numpy as np

from lastbone.training.dataset import Scene
from lastbone.training.labels import to_row
from lastbone.training.scenes import hands, props
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.render import Room, render
from lastbone.training.scenes.solids import View
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Lettering, random_style

SIDE = 416
KINDS = {"scattered": 16, "rows": 18, "standing": 20, "rack": 10, "layout": 28, "empty": 10}


def practice_scene(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number])
    style = random_style(rng)
    weights = (0.5, 0.7, 1, 4, 4) if isinstance(style.face, Lettering) else (4, 1.5, 2, 4, 3.5)
    stage = Stage(rng, style, pick(rng, (6, 9, 12, 15, 18), weights))
    kind = pick(rng, list(KINDS), list(KINDS.values()))
    if style.body.max() < 52 and rng.random() < 0.35:
        # Chains of black tiles show no seams, and take the longest to learn.
        kind = "layout"
    tilt, yaw = _arrange(rng, stage, kind)
    stage.clutter(
        int(rng.integers(3, 8) if kind == "empty" else rng.integers(3)),
        pick(rng, (0, 9), (1, 1) if kind == "empty" else (4, 1)),
    )
    target = np.zeros(3)
    if stage.subject:
        target = (pick(rng, stage.subject).mean(0) + np.vstack(stage.subject).mean(0)) / 2
        if kind == "layout":
            target = pick(rng, stage.subject).mean(0) * rng.uniform(0.6, 1)
    if (kind == "empty" or rng.random() < 0.1) and stage.things.under:
        target = (target * (kind != "empty") + pick(rng, stage.things.under).origin) / (1 + (kind != "empty"))
    if kind == "empty" and stage.things.flat:
        target = pick(rng, stage.things.flat).origin * rng.uniform(0.7, 1)
    if rng.random() < 0.08:
        bearing = rng.uniform(0, 2 * np.pi)
        stage.things.above += props.arm(rng, target[:2] + rng.normal(0, 2, 2), bearing)
    if stage.things.flat and rng.random() < 0.15:
        on = pick(rng, stage.things.flat).origin
        stage.things.above.append(props.marker(rng, on[:2] + rng.normal(0, 0.4, 2), on[2]))
    scale = log_uniform(rng, 27, 60) if rng.random() < 0.88 else log_uniform(rng, 60, 220)
    focal = scale * log_uniform(rng, 7.5, 36)
    # Past the horizon the cloth is drawn wrongly, which matters little behind a rack.
    tilt = min(tilt, np.radians(94 if kind == "rack" else 84) - np.arctan(SIDE * 0.71 / focal))
    view = View((SIDE, SIDE), target, scale, focal, tilt, yaw, rng.normal(0, 0.2))
    picture, labels = render(Room(rng, style.body), stage.things, view)
    return photograph(rng, picture, scale, rng.random() < 0.33), to_row(labels)


def _arrange(rng: Rng, stage: Stage, kind: str) -> tuple[float, float]:
    """Puts the tiles down and returns the camera's tilt and yaw."""
    from_above = np.radians(pick(rng, (rng.uniform(0, 25), rng.uniform(20, 68)))), rng.uniform(0, 2 * np.pi)
    if kind == "empty":
        return from_above
    if kind == "layout":
        game = pick(
            rng, ("long-beach-bones", "block"), (3, 2) if isinstance(stage.style.face, Lettering) else (1, 2)
        )
        stage.play(game, int(rng.integers(4, 34)), game != "block" and stage.top > 9 and rng.random() < 0.35)
        return from_above
    dealt = stage.deal(int(rng.integers(5, 21)) if rng.random() < 0.92 else int(rng.integers(1, 4)))
    if kind == "standing":
        dealt = dealt[:12]
    if rng.random() < 0.25:
        # A fair deal seldom shows the double blank, which is the tile most like a back.
        dealt[int(rng.integers(len(dealt)))] = (stage.style, (0, 0), True)
    if rng.random() < 0.25:
        dealt = [(style, values, rng.random() < 0.65) for style, values, _ in dealt]
    if rng.random() < 0.4:
        # Several makers' faces in one picture teach the reader more for the same drawing time.
        faces = [random_style(rng) for _ in range(2)]
        styles = [
            stage.style,
            *(replace(s, thickness=stage.style.thickness, length=stage.style.length) for s in faces),
        ]
        dealt = [(pick(rng, styles), values, face_up) for _, values, face_up in dealt]
    arrange = {
        "scattered": hands.scattered,
        "rows": hands.rows,
        "standing": pick(rng, (hands.standing, hands.stood_about)),
        "rack": hands.rack,
    }
    stage.put(arrange[kind](rng, dealt, rng.random() < (0.8 if kind in ("rows", "rack") else 0.5)))
    if kind == "rack":
        return np.radians(rng.uniform(30, 76)), rng.normal(0, 0.25)
    if kind != "standing":
        return from_above
    if rng.random() < 0.5:
        mixed = [(style, values, rng.random() < 0.4) for style, values, _ in stage.deal(8)]
        stage.things.add(hands.scattered(rng, mixed, True), 0, stage.beside(4.5))
    return np.radians(rng.uniform(24, 68)), pick(
        rng, (rng.normal(0, 0.3), rng.uniform(-1.3, 1.3), rng.uniform(1, 5)), (5, 4, 0.5)
    )
