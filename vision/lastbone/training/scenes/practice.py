"""Training scenes: close crops, as varied and as awkward as a camera could meet.

They are stored clean. Blur, glare and noise are added afresh each time that one is loaded.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.dataset import Scene
from lastbone.training.labels import to_row
from lastbone.training.scenes import arms, covers, hands, tables
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.decoys import decoys
from lastbone.training.scenes.makers import practice_style, seamless_style
from lastbone.training.scenes.render import markers_seen, render
from lastbone.training.scenes.rooms import any_room
from lastbone.training.scenes.solids import Things, View
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Lettering

SIDE = 416
KINDS = {
    "scattered": 18, "rows": 20, "heap": 4, "standing": 9, "rack": 15, "seat": 10, "layout": 24, "empty": 6,
}  # fmt: skip
SEAMLESS_KINDS = {"scattered": 1.5, "rows": 1.5, "standing": 0.3, "layout": 7}


def practice_scene(seed: int, number: int, backgrounds: Sequence[Path] = ()) -> Scene:
    rng = np.random.default_rng([seed, number])
    seamless = rng.random() < 0.07
    style = seamless_style(rng) if seamless else practice_style(rng)
    weights = (0.5, 0.7, 1, 4, 4) if isinstance(style.face, Lettering) else (3, 1.5, 2, 4, 4.5)
    stage = Stage(rng, style, pick(rng, (6, 9, 12, 15, 18), (9, 1, 0.3, 0.3, 0.3) if seamless else weights))
    kinds = SEAMLESS_KINDS if seamless else KINDS
    kind = pick(rng, list(kinds), list(kinds.values()))
    tilt, yaw = _arrange(rng, stage, kind, seamless)
    target = _clutter(rng, stage, kind, yaw)
    _hide_some(rng, stage, target)
    low, high = pick(
        rng, ((21, 30), (28, 56), (54, 220)), (30 if kind == "seat" else 2, 20, 1 + 6 * (kind == "heap"))
    )
    scale = log_uniform(rng, low, high)
    focal = scale * log_uniform(rng, 7.5, 40)
    # Past the horizon the cloth is drawn wrongly, which matters little behind a rack.
    tilt = min(tilt, np.radians(94 if kind == "rack" else 86) - np.arctan(SIDE * 0.71 / focal))
    view = View((SIDE, SIDE), target, scale, focal, tilt, yaw, rng.normal(0, 0.2))
    picture, labels, areas = render(any_room(rng, style.body, backgrounds), stage.things, view)
    row = {**to_row(labels), "markers": markers_seen(stage.things, view), "areas": areas, "clean": True}
    return cv2.convertScaleAbs(picture), row


def _arrange(rng: Rng, stage: Stage, kind: str, seamless: bool) -> tuple[float, float]:
    """Puts the tiles down and returns the camera's tilt and yaw."""
    tilt = pick(rng, (rng.uniform(0, 25), rng.uniform(20, 55), rng.uniform(50, 73)), (4, 4, 2))
    from_above = np.radians(tilt), rng.uniform(0, 2 * np.pi)
    if kind == "empty":
        return from_above
    if kind == "layout":
        weights = (0.1, 3, 0.2) if seamless else (4, 1, 1.5) if stage.top > 9 else (1, 3, 1)
        game = pick(rng, ("long-beach-bones", "block", "mexican-train"), weights)
        tables.play_out(stage, game, int(rng.integers(6, 20 if game == "block" else 40)))
        if game == "mexican-train":
            tables.mark_trains(stage, rng.random() < 0.5)
        return from_above
    if kind == "seat":
        return _seat(rng, stage)
    dealt = stage.deal(int(rng.integers(6, 25)) if rng.random() < 0.94 else int(rng.integers(1, 4)))
    if kind == "standing":
        dealt = dealt[:12]
    if rng.random() < 0.25:
        # A fair deal seldom shows the double blank, which is the tile most like a back.
        dealt[int(rng.integers(len(dealt)))] = (stage.style, (0, 0), True)
    if rng.random() < (0.7 if kind == "heap" else 0.18):
        up = pick(rng, (0.65, 0.1), (3, 1 + 3 * (kind == "heap")))
        dealt = [(style, values, rng.random() < up) for style, values, _ in dealt]
    if not seamless and rng.random() < 0.38:
        # Several makers' faces in one picture teach the reader more for the same drawing time.
        like = stage.style
        styles = [
            like,
            *(replace(practice_style(rng), thickness=like.thickness, length=like.length) for _ in range(5)),
        ]
        dealt = [(pick(rng, styles), values, face_up) for _, values, face_up in dealt]
    arrange = {
        "scattered": hands.scattered,
        "rows": hands.rows,
        "heap": hands.heap,
        "standing": pick(rng, (hands.standing, hands.stood_about)),
        "rack": hands.rack,
    }
    stage.put(arrange[kind](rng, dealt, rng.random() < (0.8 if kind in ("rows", "rack") else 0.55)))
    if kind == "rack":
        # One in eight is the rack opposite.
        return np.radians(rng.uniform(30, 76)), rng.normal(np.pi * (rng.random() < 0.125), 0.3)
    if kind != "standing":
        return from_above
    if rng.random() < 0.5:
        mixed = [(style, values, rng.random() < 0.5) for style, values, _ in stage.deal(8)]
        stage.things.add(hands.scattered(rng, mixed, True), 0, stage.beside(4.5))
    yaw = pick(rng, (rng.normal(0, 0.3), rng.uniform(-1.3, 1.3), rng.uniform(1, 5)), (5, 4, 1))
    return np.radians(rng.uniform(24, 68)), yaw


def _seat(rng: Rng, stage: Stage) -> tuple[float, float]:
    """One player's place, from a camera over the table: tiles held edge-on, or turned up before the rack."""
    held = stage.deal(pick(rng, (0, 1, int(rng.integers(2, 10))), (4, 2, 5)))
    if held and rng.random() < 0.25:
        stage.put(hands.standing(rng, held[:5], True))
    else:
        stage.put(hands.rack(rng, held, True, int(rng.integers(5, 11))))
    if not held or rng.random() < 0.3:
        lay = pick(rng, (hands.rows, hands.scattered))
        stage.put(
            lay(rng, stage.deal(int(rng.integers(1, 8))), True), rng.normal(0, 0.2), (0, rng.uniform(4, 6))
        )
    stage.subject += [stage.things.upright[0][0][0].origin[None]] * 30
    return np.radians(rng.uniform(0, 42)), rng.uniform(0, 2 * np.pi)


def _clutter(rng: Rng, stage: Stage, kind: str, yaw: float) -> Floats:
    """Adds what else is on the table, and returns the point that the camera looks at."""
    empty, things = kind == "empty", stage.things
    stage.clutter(
        int(rng.integers(3, 8) if empty else rng.integers(3)), pick(rng, (0, 9), (1, 1) if empty else (3, 1))
    )
    sights = [solid.origin for solid in things.under]
    if rng.random() < (0.6 if empty else 0.1):
        at = stage.beside(rng.uniform(2.5, 4))
        things.add(Things(under=decoys(rng)), rng.uniform(0, 7), at)
        sights += [np.array([*at, 0])] * 4
    if rng.random() < (0.6 if empty else 0.16):
        sights += [solid.origin for solid in stage.lookalikes(amid=kind == "scattered")] * 2
    if not things.upright and rng.random() < (0.4 if empty else 0.1):
        # An empty rack, which must not pass for one with tiles in it.
        rack = hands.rack(
            rng, stage.deal(pick(rng, (0, 0, 10)), face_up=False), True, int(rng.integers(5, 11))
        )
        rack.upright[0][:] = [layer for layer in rack.upright[0] if layer and not layer[0].style]
        at = stage.beside(rng.uniform(1.5, 3))
        things.add(rack, np.arctan2(at[1], at[0]) + pick(rng, (-0.5, 0.5)) * np.pi + rng.normal(0, 0.15), at)
        sights += [np.array([*at, 0])] * 3
    if kind == "layout" and rng.random() < 0.07:
        tables.others_racks(stage, 1, yaw)
        sights += [stack[0][0].origin for stack in things.upright] * 9
    target: Floats
    if empty:
        target = pick(rng, sights + [solid.origin for solid in things.flat])
        return target
    target = (pick(rng, stage.subject).mean(0) + np.vstack(stage.subject).mean(0)) / 2
    if kind == "layout":
        target = pick(rng, stage.subject).mean(0) * rng.uniform(0.6, 1)
    if sights and rng.random() < 0.18:
        target = (target + pick(rng, sights)) / 2
    return np.asarray(target)


def _hide_some(rng: Rng, stage: Stage, target: Floats) -> None:
    near = sorted(stage.things.flat, key=lambda solid: float(np.linalg.norm(solid.origin - target)))[:8]
    for n in rng.permutation(len(near))[: pick(rng, (0, 1, 2, 3), (13, 4, 2.5, 0.8))]:
        if rng.random() < 0.15:
            covers.leave_a_blank(stage, near[n])
        else:
            covers.cover(stage, near[n], pick(rng, list(covers.KINDS), list(covers.KINDS.values())))
    if rng.random() < 0.09:
        stage.things.above += arms.arm(rng, target[:2] + rng.normal(0, 2, 2), rng.uniform(0, 2 * np.pi))
