"""The second generated test set: whole photos of what goes wrong on real tables, in held-out fonts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lastbone.training.dataset import Scene
from lastbone.training.scenes import covers, hands, tables
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.decoys import decoys
from lastbone.training.scenes.effects import burnt
from lastbone.training.scenes.exam import misplay
from lastbone.training.scenes.makers import any_style, seamless_style
from lastbone.training.scenes.rooms import any_room
from lastbone.training.scenes.shots import framed, narrowest, shoot
from lastbone.training.scenes.solids import Things, View
from lastbone.training.scenes.stage import Stage

STREAM = 3
HOME = "long-beach-bones"
SMALLEST_WIDTH = 26


def untidy_scene(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, STREAM])
    kind = ORDER[number % len(ORDER)]
    while True:
        picture, row = KINDS[kind](rng)
        # A tile that is wholly out of sight leaves no trace, and only some kinds may hide a part of one.
        seen, laid = np.array(row["visible"] or [(0, 0)]), row.pop("laid")
        hides = kind in ("covered", "cut")
        fair = (
            seen.sum(1).min() >= (0.4 if kind == "cut" else 0.7) and seen.min() < 0.6
            if hides
            else seen.min() >= 0.8
        )
        if not laid or (fair and len(seen) == laid and narrowest(row) >= SMALLEST_WIDTH):
            return picture, {"kind": kind, **row}


def _stage(rng: Rng, top: int | None = None, numerals: bool | None = None) -> Stage:
    return Stage(
        rng, any_style(rng, True, numerals), top or pick(rng, (6, 9, 12, 15, 18), (1, 1, 1.5, 5, 1.5))
    )


def _hand(stage: Stage, count: int) -> Things:
    rng = stage.rng
    return pick(rng, (hands.scattered, hands.rows))(rng, stage.deal(count), rng.random() < 0.6)


def _view(stage: Stage, widths: tuple[int, int], tilts: tuple[int, int], yaw: float | None = None) -> View:
    rng = stage.rng
    yaw = rng.uniform(0, 7) if yaw is None else yaw
    return framed(
        stage.subject, log_uniform(rng, *widths), np.radians(rng.uniform(*tilts)), yaw, rng.uniform(1, 3)
    )


def _shot(stage: Stage, view: View, game: str | None = None) -> Scene:
    rng, room = stage.rng, any_room(stage.rng, stage.style.body)
    picture, row = shoot(stage, view, "layout" if game else "hand", game, rng.random() < 0.2, room)
    return picture, row | {"laid": len(stage.used)}


def _covered(rng: Rng) -> Scene:
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(2, 13))))
    under = pick(rng, stage.things.flat)
    if rng.random() < 0.3:
        stage.put(_hand(stage, 1), rng.uniform(0, 7), stage.beside(rng.uniform(2, 8)))
        under = stage.things.flat[-1]
    covers.cover(stage, under, pick(rng, list(covers.KINDS), list(covers.KINDS.values())))
    return _shot(stage, _view(stage, (34, 70), (0, 40)))


def _cut(rng: Rng) -> Scene:
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(2, 13))))
    view = _view(stage, (34, 70), (0, 40))
    right = view.project(np.vstack(stage.subject))[:, 0].max() - rng.uniform(0.5, 1.2) * view.scale
    return _shot(stage, replace(view, size=(max(99, int(2 * right - view.size[0])), view.size[1])))


def _glare(rng: Rng) -> Scene:
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(2, 13))))
    picture, row = _shot(stage, view := _view(stage, (34, 70), (0, 40)))
    half = np.average(pick(rng, row["corners"] or [np.zeros((4, 2))]), 0, (3, 3, 1, 1))
    return burnt(rng, picture, half.tolist(), view.scale), row


def _steep(rng: Rng) -> Scene:
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(1, 13))))
    stage.clutter(int(rng.integers(3)), pick(rng, (0, 8)))
    return _shot(stage, _view(stage, (50, 80), (45, 65)))


def _far(rng: Rng) -> Scene:
    """A few tiles, small in the frame, among another game's pieces."""
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(1, 7))))
    stage.things.add(Things(under=decoys(rng)), rng.uniform(0, 7), stage.beside(8))
    view = _view(stage, (32, 44), (0, 40))
    side = int(view.scale * rng.uniform(30, 60))
    target = view.target + np.append(rng.uniform(-6, 6, 2), 0)
    return _shot(stage, replace(view, size=(side, side * 3 // 4), focal=side * 0.9, target=target))


def _empty(rng: Rng) -> Scene:
    """No face-up tile at all, only what else lies on a table."""
    stage = _stage(rng)
    stage.clutter(int(rng.integers(3, 8)), pick(rng, (0, 5), (4, 1)))
    stage.subject = [solid.points(solid.outline) for solid in stage.things.under]
    return _shot(stage, _view(stage, (30, 60), (0, 45)))


def _mirrored(rng: Rng) -> Scene:
    stage = _stage(rng, numerals=True)
    stage.put(_hand(stage, int(rng.integers(1, 11))))
    picture, row = _shot(stage, _view(stage, (34, 70), (0, 40)))
    corners = np.array(row["corners"]).reshape(-1, 4, 2)[:, [1, 0, 3, 2]] * (-1, 1) + (picture.shape[1], 0)
    return np.ascontiguousarray(picture[:, ::-1]), row | {"corners": corners.round(1).tolist()}


def _copies(rng: Rng) -> Scene:
    stage = _stage(rng)
    dealt = stage.deal(int(rng.integers(1, 6))) * int(rng.integers(2, 7))
    stage.put(hands.scattered(rng, dealt, False))
    picture, row = _shot(stage, _view(stage, (34, 60), (0, 35)))
    return picture, row | {"laid": len(dealt)}


def _seamless(rng: Rng) -> Scene:
    stage = Stage(rng, seamless_style(rng), 6)
    if rng.random() < 0.3:
        stage.put(hands.scattered(rng, stage.deal(int(rng.integers(2, 13))), rng.random() < 0.5))
        return _shot(stage, _view(stage, (30, 60), (0, 35)))
    tables.play_out(stage, "block", int(rng.integers(2, 26)))
    return _shot(stage, _view(stage, (30, 50), (0, 35)), "block")


def _table(rng: Rng, game: str, tiles: tuple[int, int]) -> Stage:
    stage = _stage(rng, 15 if game == HOME else 12)
    tables.play_out(stage, game, int(rng.integers(*tiles)))
    return stage


def _late(rng: Rng) -> Scene:
    stage = _table(rng, HOME, (60, 111))
    if rng.random() < 0.15:
        misplay(stage)
    stage.clutter(int(rng.integers(3)), 8)
    return _shot(stage, _view(stage, (40, 50), (15, 55)), HOME)


def _trains(rng: Rng) -> Scene:
    stage = _table(rng, "mexican-train", (15, 60))
    assert stage.layout is not None
    marked = [stage.layout.tiles[end] for end in tables.mark_trains(stage, on_tiles=False)]
    picture, row = _shot(stage, _view(stage, (36, 48), (5, 50)), "mexican-train")
    return picture, row | {"marked": marked}


def _seat(rng: Rng) -> Scene:
    """My rack, the table behind it, and the backs of the racks opposite."""
    stage = _table(rng, HOME, (10, 50))
    mine = stage.deal(int(rng.integers(2, 9)))
    tables.seat(stage, hands.rack(rng, mine, True), -np.pi / 2, rng.uniform(2.5, 5))
    tables.others_racks(stage, int(rng.integers(3)), 0)
    view = _view(stage, (48, 58), (42, 58), 0)
    picture, row = _shot(stage, view, HOME)
    return picture, row | {"hands": [[values for _, values, _ in mine]]}


def _showdown(rng: Rng) -> Scene:
    stage = _table(rng, HOME, (25, 80))
    players, held = int(rng.integers(3, 10)), []
    for bearing in (np.arange(players) + rng.normal(0, 0.1, players)) * 2 * np.pi / players:
        hand = _hand(stage, int(rng.integers(1, 7)))
        tables.seat(stage, hand, bearing, rng.uniform(2.3, 5.5))
        held.append([solid.values for solid in hand.flat])
    stage.clutter(int(rng.integers(2)), pick(rng, (0, 8)))
    picture, row = _shot(stage, _view(stage, (36, 44), (5, 40)), HOME)
    return picture, row | {"hands": held}


KINDS: dict[str, Callable[[Rng], Scene]] = {
    "covered": _covered,
    "cut": _cut,
    "glare": _glare,
    "steep": _steep,
    "far": _far,
    "empty": _empty,
    "mirrored": _mirrored,
    "copies": _copies,
    "seamless": _seamless,
    "late": _late,
    "trains": _trains,
    "seat": _seat,
    "showdown": _showdown,
}
ORDER = (*KINDS, "covered", "covered", "covered", "covered", "cut", "steep", "seamless")
