"""Tables for fitting the joints, and what a photo shows. Only outlines are needed, so nothing is drawn."""

from dataclasses import replace

import numpy as np

from lastbone.camera.arrange import plane
from lastbone.camera.arrange.contacts import Contacts, find_contacts
from lastbone.camera.arrange.groups import Grouping
from lastbone.camera.arrange.positions import Positions
from lastbone.camera.arrange.subject import subject_evidence
from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Evidence, Fitted
from lastbone.camera.reading import Subject
from lastbone.game.tiles import Values
from lastbone.training.scenes import hands, tables
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.render import BOX
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.solids import Things, flat_tile
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Style

GAMES = {"long-beach-bones": 4.0, "mexican-train": 4.0, "block": 3.0, "chicken-foot": 0.7, "all-fives": 0.7}


def joint_case(rng: Rng, style: Style) -> tuple[Contacts, Floats, Floats]:
    """A table's contacts, which of them are joints, and which to learn from."""
    stage = _table(rng, replace(style, length=rng.uniform(1.92, 2.08)))
    assert stage.layout is not None
    played = len(stage.layout.tiles)
    _put_spares(stage, pick(rng, (0, 1, 3, 6), (4, 2, 2, 1)), 2.5)
    outlines, values, _ = _as_seen(stage, rng.uniform(0, 60), rng.uniform(0, 7))
    contacts = find_contacts(plane.flatten(outlines), values)

    def place(tile: int, half: int) -> int:
        return 2 * tile + half * (values[tile][0] != values[tile][1])

    true = {frozenset((place(j.a, j.a_half), place(j.b, j.b_half))) for j in stage.layout.joints}
    joined = np.array([frozenset(pair) in true for pair in contacts.places.tolist()], bool)
    # Tiles of a hand lie end to end just as played ones do, so nothing is learnt from them.
    return contacts, joined, contacts.tiles.min(1) < played


def subject_case(rng: Rng, style: Style, fitted: Fitted) -> tuple[Evidence, Subject]:
    subject: Subject = pick(rng, ("hand", "table", "round"), (4, 4, 2.5))
    players, tilt = pick(rng, range(2, 11), (2, 2, 4, 1, 1.5, 1, 1.5, 1, 1)), rng.uniform(0, 58)
    known = pick(rng, (players, None))
    stage = Stage(rng, style, pick(rng, (6, 9, 12, 15)))
    if subject == "hand":
        held = _hand(stage, int(rng.integers(1, pick(rng, (8, 16, 29)))), standing=rng.random() < 0.25)
        # Tiles set out to be photographed may lie far apart.
        spread = pick(rng, (1, rng.uniform(1, 3)), (2, 1))
        stage.put(replace(held, flat=[replace(s, origin=s.origin * (spread, spread, 1)) for s in held.flat]))
        if not held.upright and rng.random() < 0.15:
            _put_spares(stage, int(rng.integers(1, 3)), 4)
    elif subject == "table":
        stage = _table(rng, style)
        _put_spares(stage, pick(rng, (0, 1, 2, 3, 5), (10, 2, 1.5, 1, 0.5)), 4)
        if (
            rng.random() < 0.3
            and (mine := _hand(stage, int(rng.integers(1, 14)), rng.random() < 0.65)).solids()
        ):
            tables.seat(stage, mine, -np.pi / 2, rng.uniform(1.5, 6))
    else:
        while stage.layout is None or len(stage.layout.tiles) < min(25, 3 * players + 4):
            stage = _table(rng, style)
        layout, reach = len(stage.things.flat), rng.uniform(2, 7)
        bearings = (np.arange(players) + rng.normal(0, 0.12, players)) * 2 * np.pi / players + rng.uniform(
            0, 7
        )
        # With most of the hands still to come up, it is not the end yet, if one knows how many to expect.
        early = bool(known) and players > 4 and rng.random() < 0.2
        for bearing in (
            rng.permutation(bearings)[: (players - 1) // 3] if early else bearings[int(rng.random() < 0.8) :]
        ):
            if (hand := _hand(stage, int(rng.integers(1, pick(rng, (4, 7, 12)))), False)).flat:
                tables.seat(stage, hand, bearing, reach * rng.uniform(0.8, 1.3))
        if len(stage.things.flat) == layout or early:
            subject = "table"
        elif players > 3 and rng.random() < 0.2:
            del stage.things.flat[:layout]
    outlines, values, standing = _as_seen(stage, max(tilt, 35 * bool(stage.things.upright)), 0)
    grouping = Grouping(Positions(outlines, standing), values, fitted)
    return subject_evidence(grouping, known), subject


def _hand(stage: Stage, count: int, standing: bool) -> Things:
    ways = (hands.rack, hands.standing, hands.stood_about) if standing else (hands.scattered, hands.rows)
    dealt = stage.deal(count)
    return pick(stage.rng, ways)(stage.rng, dealt, stage.rng.random() < 0.6) if dealt else Things()


def _put_spares(stage: Stage, count: int, furthest: float) -> None:
    rng = stage.rng
    for _ in range(count):
        if dealt := stage.deal(pick(rng, (1, int(rng.integers(2, 7))), (3, 1))):
            loose = pick(rng, (hands.scattered, hands.rows))(rng, dealt, True)
            bearing = rng.uniform(0, 7)
            if len(dealt) == 1:
                # A spare tile is as often put down square with the played ones as not.
                square = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.06) - bearing
                angle = pick(rng, (square, rng.uniform(0, 7)))
                loose.flat[:] = [flat_tile(stage.style, dealt[0][1], np.zeros(2), angle)]
            tables.seat(stage, loose, bearing, log_uniform(rng, 0.25, furthest))


def _as_seen(stage: Stage, tilt: float, yaw: float) -> tuple[Floats, list[Values], Floats]:
    """The tiles' outlines, numbers and chances of standing, with a camera's usual errors."""
    rng, view = stage.rng, framed(stage.subject, 40, np.radians(tilt), yaw)
    # Some people leave a little gap at every joint.
    spread = pick(rng, (1, rng.uniform(1, 1.14)), (3, 1))
    tiles = [replace(s, origin=s.origin * (spread, spread, 1)) for s in stage.things.solids() if s.values]
    outlines = np.array([view.project(solid.points(BOX * (0.5, stage.style.length / 2))) for solid in tiles])
    noise = pick(rng, (0.4, 1, 2), (2, 2, 1))
    outlines += rng.normal(0, noise, outlines.shape) + rng.normal(0, noise * 0.7, (len(outlines), 1, 2))
    # A rack that fills the picture can pass for tiles lying flat.
    standing = np.array([solid.axes[2, 2] < 0.9 for solid in tiles]) * pick(rng, (0.99, 0.7, 0.3), (6, 1, 1))
    return outlines, [_perhaps_wrong(rng, stage, solid.values or (0, 0)) for solid in tiles], standing


def _table(rng: Rng, style: Style) -> Stage:
    game = pick(rng, list(GAMES), list(GAMES.values()))
    stage = Stage(
        rng, style, pick(rng, (6, 9)) if game in ("block", "all-fives") else pick(rng, (6, 9, 12, 15, 15))
    )
    count = int(pick(rng, (rng.integers(2, 10), rng.integers(10, 40), rng.integers(40, 100)), (3, 4, 1.5)))
    if game == "all-fives" or rng.random() < 0.25:
        stage.play(
            game,
            min(count, 34),
            game in ("long-beach-bones", "mexican-train") and stage.top > 9 and rng.random() < 0.4,
        )
    else:
        tables.play_out(stage, game, count, careless=game == "block" and rng.random() < 0.6)
    return stage


def _perhaps_wrong(rng: Rng, stage: Stage, values: Values) -> Values:
    """Wrong plays, and numbers that were misread."""
    if rng.random() > 0.4 / (len(stage.things.flat) + 4):
        return values
    other = int(rng.integers(stage.top + 1))
    if values[0] == values[1]:
        return other, other
    return pick(rng, ((other, values[1]), (values[0], other), (other, other)), (6, 2, 1))
