"""The second generated test set: whole photos of what goes wrong on real tables, in held-out fonts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.game.layout import Layout
from lastbone.training.dataset import Scene
from lastbone.training.scenes import covers, hands, tables
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.decoys import decoys
from lastbone.training.scenes.designs import any_design
from lastbone.training.scenes.effects import burnt, under_blinds
from lastbone.training.scenes.exam import misplay
from lastbone.training.scenes.laying import Habits, Layer
from lastbone.training.scenes.makers import any_style, seamless_style
from lastbone.training.scenes.rooms import any_room
from lastbone.training.scenes.shots import framed, narrowest, shoot
from lastbone.training.scenes.solids import Things, View
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Lettering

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
        hides = kind in ("covered", "cut", "blank")
        fair = (
            seen.sum(1).min() >= (0.7 if kind == "covered" else 0.25) and seen.min() < 0.6
            if hides
            else seen.min() >= 0.8
        )
        if not laid or (
            fair
            and len(seen) == laid
            and narrowest(row) >= SMALLEST_WIDTH - 6 * (kind in ("overhead", "opening"))
        ):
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
    return _shot(stage, _cutting(stage, _view(stage, (34, 70), (0, 40)), np.vstack(stage.subject)))


def _cutting(stage: Stage, view: View, points: Floats) -> View:
    """Narrowed until its edge takes half a tile or more off these points."""
    reach = (
        np.abs(view.project(points)[:, 0] - view.size[0] / 2).max() - stage.rng.uniform(0.5, 1.6) * view.scale
    )
    return replace(view, size=(max(99, int(2 * reach)), view.size[1]))


def _blank(rng: Rng) -> Scene:
    """One tile shows only its blank half."""
    stage = _stage(rng)
    stage.put(_hand(stage, int(rng.integers(2, 13))))
    covers.leave_a_blank(stage, pick(rng, stage.things.flat))
    return _shot(stage, _view(stage, (34, 70), (0, 40)))


def _hand_perhaps_with_the_double_blank(rng: Rng) -> Stage:
    stage = _stage(rng, numerals=rng.random() < 0.35)
    stage.style = seamless_style(rng) if rng.random() < 0.15 else stage.style
    stage.used.add(frozenset([0]))
    dealt = stage.deal(int(rng.integers(2, 11)))
    dealt += [(stage.style, (0, 0), True)] * (rng.random() < 0.35)
    stage.used = {frozenset(values) for _, values, _ in dealt}
    stage.put(hands.scattered(rng, [dealt[n] for n in rng.permutation(len(dealt))], rng.random() < 0.5))
    return stage


def _lookalikes(rng: Rng) -> Scene:
    """Among draughts, buttons, knobs and scraps."""
    stage = _hand_perhaps_with_the_double_blank(rng)
    stage.subject += [solid.origin[None] for solid in stage.lookalikes(amid=True)]
    return _shot(stage, _view(stage, (30, 80), (0, 40)))


def _backs(rng: Rng) -> Scene:
    """With the last few of a boneyard about, and often one at the picture's edge."""
    stage = _hand_perhaps_with_the_double_blank(rng)
    for _ in range(pick(rng, (0, 1, 2, 3, 5), (2, 1, 2, 2, 1))):
        backs = hands.scattered(rng, stage.deal(pick(rng, (1, 1, 2, 4)), face_up=False), False)
        stage.put(backs, rng.uniform(0, 7), stage.beside(rng.uniform(3, 7)))
    view = _view(stage, (28, 60), (0, 40))
    return _shot(stage, _cutting(stage, view, np.vstack(stage.subject)) if rng.random() < 0.6 else view)


def _striped(rng: Rng) -> Scene:
    """A few tiles, small and far apart, in the shadow of a blind."""
    stage = _stage(rng)
    for _ in range(int(rng.integers(2, 7))):
        stage.put(_hand(stage, pick(rng, (1, 1, 4))), rng.uniform(0, 7), stage.beside(rng.uniform(3, 9)))
    view = framed(
        stage.subject, log_uniform(rng, 32, 48), np.radians(rng.uniform(10, 50)), 0, rng.uniform(2, 10)
    )
    picture, row = _shot(stage, view)
    return under_blinds(rng, picture, view.scale), row


def _designed(rng: Rng) -> Scene:
    """Numerals in a design of the kinds that are trained on."""
    stage = _stage(rng, numerals=True)
    stage.style = replace(stage.style, design=any_design(rng))
    stage.put(_hand(stage, int(rng.integers(2, pick(rng, (13, 13, 31))))))
    return _shot(stage, _view(stage, (40, 80), (0, 40)))


def _unmarked(rng: Rng) -> Scene:
    """Many sixes and nines, in a set that has no line or dot to tell them apart."""
    stage = _stage(rng, numerals=True, top=pick(rng, (9, 12, 15)))
    assert isinstance(stage.style.face, Lettering)
    stage.style = replace(stage.style, face=replace(stage.style.face, mark="none"))
    dealt = sorted(stage.deal(200), key=lambda each: rng.random() * 0.12 ** sum(n in (6, 9) for n in each[1]))
    dealt = dealt[: rng.integers(2, 12)]
    stage.used = {frozenset(values) for _, values, _ in dealt}
    stage.put(hands.scattered(rng, dealt, rng.random() < 0.5))
    return _shot(stage, _view(stage, (40, 70), (0, 40)))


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


def _overhead(rng: Rng) -> Scene:
    """A fixed camera's view: small tiles, racks seen edge-on, and a boneyard that runs out of the frame."""
    return _from_above(_table(rng, HOME, (5, 60)))


def _opening(rng: Rng) -> Scene:
    """That view of a lone double, far from all else. Every game has a round that the double blank opens."""
    stage = _stage(rng)
    value = pick(rng, (0, int(rng.integers(stage.top + 1))))
    layout = Layout(((value, value),))
    stage.lay(layout, Layer(rng, HOME, stage.top, stage.style.length, 0, Habits()).lay(layout), [])
    held = [_hand(stage, int(rng.integers(1, 6))) for _ in range(int(rng.integers(2)))]
    for hand in held:
        tables.seat(stage, hand, rng.uniform(0, 7), rng.uniform(8, 20))
    picture, row = _from_above(stage, rng.uniform(4, 9))
    return picture, row | ({"hands": [[tile.values for tile in held[0].flat]]} if held else {})


def _from_above(stage: Stage, room: float = 0) -> Scene:
    rng = stage.rng
    tables.others_racks(stage, int(rng.integers(3)), rng.uniform(0, 7))
    for _ in range(int(rng.integers(1, 4))):
        tables.seat(stage, hands.rack(rng, [], True, 8), rng.uniform(0, 7), room + rng.uniform(3, 7))
    stage.clutter(0, int(rng.integers(1, 25)))
    view = framed(
        stage.subject,
        rng.uniform(23, 30),
        np.radians(rng.uniform(0, 25)),
        rng.uniform(0, 7),
        room + rng.uniform(5, 9),
    )
    return _shot(stage, replace(view, focal=view.size[0] * 0.8), HOME)


KINDS: dict[str, Callable[[Rng], Scene]] = {
    "covered": _covered,
    "cut": _cut,
    "glare": _glare,
    "blank": _blank,
    "lookalikes": _lookalikes,
    "backs": _backs,
    "striped": _striped,
    "designed": _designed,
    "unmarked": _unmarked,
    "overhead": _overhead,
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
    "opening": _opening,
}
ORDER = (*KINDS, "covered", "cut", "designed", "designed", "lookalikes", "backs", "opening")
