"""Tables for fitting the joints. Only outlines are needed, so nothing is drawn."""

from dataclasses import replace

import numpy as np

from lastbone.camera.arrange import plane
from lastbone.camera.arrange.contacts import Contacts, find_contacts
from lastbone.camera.arrays import Floats
from lastbone.game.tiles import Values
from lastbone.training.scenes import hands, tables
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.render import BOX
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.solids import flat_tile
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Style

GAMES = {"long-beach-bones": 4.0, "mexican-train": 4.0, "block": 3.0, "chicken-foot": 0.7, "all-fives": 0.7}


def joint_case(rng: Rng, style: Style) -> tuple[Contacts, Floats, Floats]:
    """A table's contacts, which of them are joints, and which to learn from."""
    stage = _table(rng, replace(style, length=rng.uniform(1.92, 2.08)))
    assert stage.layout is not None
    played = len(stage.layout.tiles)
    for _ in range(pick(rng, (0, 1, 3, 6), (4, 2, 2, 1))):
        if dealt := stage.deal(pick(rng, (1, int(rng.integers(2, 7))), (3, 1))):
            loose = pick(rng, (hands.scattered, hands.rows))(rng, dealt, True)
            bearing = rng.uniform(0, 7)
            if len(dealt) == 1:
                # A spare tile is as often put down square with the played ones as not.
                square = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.06) - bearing
                angle = pick(rng, (square, rng.uniform(0, 7)))
                loose.flat[:] = [flat_tile(style, dealt[0][1], np.zeros(2), angle)]
            tables.seat(stage, loose, bearing, log_uniform(rng, 0.25, 2.5))
    values = [_perhaps_wrong(rng, stage, solid.values or (0, 0)) for solid in stage.things.flat]
    view = framed(stage.subject, 40, np.radians(rng.uniform(0, 60)), rng.uniform(0, 7))
    # Some people leave a little gap at every joint.
    spread = pick(rng, (1, rng.uniform(1, 1.14)), (3, 1))
    solids = [replace(solid, origin=solid.origin * (spread, spread, 1)) for solid in stage.things.flat]
    outlines = np.array([view.project(solid.points(BOX * (0.5, stage.style.length / 2))) for solid in solids])
    noise = pick(rng, (0.4, 1, 2), (2, 2, 1))
    outlines += rng.normal(0, noise, outlines.shape) + rng.normal(0, noise * 0.7, (len(outlines), 1, 2))
    contacts = find_contacts(plane.flatten(outlines), values)

    def place(tile: int, half: int) -> int:
        return 2 * tile + half * (values[tile][0] != values[tile][1])

    true = {frozenset((place(j.a, j.a_half), place(j.b, j.b_half))) for j in stage.layout.joints}
    joined = np.array([frozenset(pair) in true for pair in contacts.places.tolist()], bool)
    # Tiles of a hand lie end to end just as played ones do, so nothing is learnt from them.
    return contacts, joined, contacts.tiles.min(1) < played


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
