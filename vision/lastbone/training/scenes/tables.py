"""Whole tables as an evening leaves them: long crowded arms, trains and their markers, racks and hands."""

from dataclasses import replace

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.game.layout import Joint, Layout
from lastbone.training.scenes import covers, hands, props
from lastbone.training.scenes.chance import Rng, colour, pick
from lastbone.training.scenes.laying import Habits, Layer, Pose
from lastbone.training.scenes.solids import Things, disc, lying
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.surfaces import wood

TOES = 3


def play_out(stage: Stage, game: str, count: int, careless: bool = False) -> None:
    """Lays up to `count` tiles of a legal table, playing wherever there is still room."""
    rng, trains = stage.rng, game == "mexican-train"
    start = pick(rng, ("touching", "hub", "clear"), (2, 3, 2) if trains else (3, 2 * (stage.top > 9), 0))
    if game not in ("mexican-train", "long-beach-bones"):
        start = "touching"
    radius = {
        "touching": 0,
        "hub": rng.uniform(1.25, 2.3 if trains else 1.8),
        "clear": rng.uniform(1.5, 4.5),
    }[start]
    habits = Habits(
        bricks=pick(rng, (0, 0.15, 0.9), (5, 1, 2) if trains else (14, 1, game == "block")),
        clearance=pick(rng, (0, 0.05, 0.16)),
        slots=int(rng.integers(6, 11)) if start == "clear" else 8,
        askew=0.15 * (start == "clear"),
        off_centre=complex(*rng.normal(0, 0.15 * radius, 2)),
        careless=careless,
    )
    layer = Layer(rng, game, stage.top, stage.style.length, radius, habits)
    spokes = int(rng.integers(3, min(8, stage.top) + 1)) if trains else layer.spokes
    layout, poses = grown(rng, layer, stage.top, min(spokes, stage.top), count)
    under = [props.hub(rng, radius)] if start == "hub" else []
    if under and rng.random() < 0.5:
        top = pick(rng, (wood(rng, np.zeros(3))[:96, :96], None))
        under = [replace(under[0], picture=top, colour=stage.style.body * rng.uniform(0.85, 1))]
    if start == "clear" and rng.random() < 0.4:
        under = [props.block(disc(radius + 1, 32), np.zeros(2), 0, 0.03, colour(rng))]
    stage.lay(layout, poses, under)
    stage.hub = start == "hub"


def grown(rng: Rng, layer: Layer, top: int, spokes: int, count: int) -> tuple[Layout, list[Pose]]:
    opening = int(rng.integers(top + 1))
    layout = Layout(((opening, opening),))
    poses = layer.lay(layout)
    owed, ends = [0] * spokes, list[int]()
    before_double = layout, list(ends)
    while len(poses) < count and (owed or ends):
        parent = owed.pop() if (forced := bool(owed)) else ends.pop(int(rng.integers(len(ends))))
        half = 1
        if layer.habits.careless and not forced and rng.random() < 0.15:
            ends.append(parent)
            parent, half = int(rng.integers(len(poses))), int(rng.integers(2))
        value, used = layout.tiles[parent][half], set(map(frozenset, layout.tiles))
        others = [other for other in range(top + 1) if frozenset((value, other)) not in used]
        if layer.feet and len(others) <= TOES:
            others = [other for other in others if other != value]
        pose = None
        if others:
            tile = value, pick(rng, others, [2.5 if other == value else 1 for other in others])
            longer = Layout((*layout.tiles, tile), (*layout.joints, Joint(parent, half, len(poses), 0)))
            pose = layer.next_pose(longer, poses)
        if pose is None:
            if forced and layer.feet and parent == 0:
                break
            if forced and layer.feet:
                # A foot with no room for its toes would have been laid elsewhere.
                (layout, ends), owed = before_double, []
                del poses[len(layout.tiles) :]
            continue
        if layer.feet and tile[0] == tile[1]:
            before_double, owed = (layout, list(ends)), [len(poses)] * TOES
        else:
            ends.append(len(poses))
        layout = longer
        poses.append(pose)
    return layout, poses


def mark_trains(stage: Stage, on_tiles: bool) -> list[int]:
    """Stands a marker at the end of some trains, and returns each one's last tile."""
    rng, layout = stage.rng, stage.layout
    assert layout is not None
    ends = {joint.b for joint in layout.joints} - {joint.a for joint in layout.joints}
    marked = [end for end in sorted(ends) if rng.random() < 0.4]
    for end in marked:
        tile = stage.things.flat[end]
        beside = pick(rng, ((0, -1.7), (1.15, -0.5), (-1.15, -0.5)))
        if layout.is_double(end):
            beside = (1.15, 0)
        at = tile.points(np.array((0, pick(rng, (-0.5, 0, 0.5))) if on_tiles else beside))
        stage.things.piled += covers.train_marker(rng, at[:2] + rng.normal(0, 0.06, 2), at[2] * on_tiles)
    return marked


def seat(stage: Stage, things: Things, bearing: float, clearance: float) -> None:
    """Puts a player's things, which face -y, at the seat on `bearing`, `clearance` from all the rest."""
    others = np.vstack([s.points(s.outline)[:, :2] for s in stage.things.solids()])
    turn = bearing + np.pi / 2
    mine = np.vstack([s.points(s.outline[::3])[:, :2] for s in things.solids()]) @ lying(turn)[:2, :2]
    way = lying(bearing)[0, :2]
    at: Floats = others.mean(0) + way * 60
    while (gap := np.linalg.norm(others[::3, None] - mine - at, axis=2).min()) > clearance + 0.3:
        if (at - others.mean(0)) @ way < 4:
            break
        at = at - way * max(0.3, gap - clearance)
    stage.put(things, turn, at)


def others_racks(stage: Stage, count: int, facing: float) -> None:
    """Racks whose backs show to a camera with yaw `facing`. They are no part of the subject."""
    rng, subject = stage.rng, list(stage.subject)
    for bearing in facing + np.pi / 2 + (np.arange(count) - (count - 1) / 2) * 0.6:
        dealt = stage.deal(int(rng.integers(2, 8)), face_up=False)
        if dealt:
            hold = pick(rng, (hands.rack, hands.standing), (2, 1))
            seat(stage, hold(rng, [(style, values, True) for style, values, _ in dealt], True), bearing, 2.5)
    stage.subject = subject
