"""The sample photos that ship with the app: clear pictures for someone with no dominoes to try."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.game.games import GAMES
from lastbone.training.dataset import jpeg
from lastbone.training.scenes import hands
from lastbone.training.scenes.chance import Rng, filled, lit, noise
from lastbone.training.scenes.render import Room, render
from lastbone.training.scenes.shots import describe, framed
from lastbone.training.scenes.solids import Things, flat_tile
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Lettering, random_style
from lastbone.training.scenes.surfaces import SIZE, wood

STREAM = 2
HOME = "long-beach-bones"
# Game: the set, numerals or not, how many tiles, and a hub or not.
TABLES = {
    HOME: (15, True, 19, True),
    "chicken-foot": (9, False, 14, False),
    "mexican-train": (12, False, 14, True),
    "block": (6, False, 7, False),
    "draw": (6, False, 9, False),
    "all-fives": (6, False, 8, False),
}
# File name, title, kind of scene, game, and the stage.
Showpiece = tuple[str, str, str, str, Stage]


def clear_stage(seed: int, top: int, numerals: bool) -> Stage:
    """A white set with coloured inks, printed plainly."""
    rng = np.random.default_rng([seed, top, STREAM])
    style = random_style(rng, held_out=True, numerals=numerals, plain=True)
    if isinstance(style.face, Lettering):
        style = replace(style, face=replace(style.face, mark="line", height=0.6, slant=0, turns=(0, 2)))
    inks = tuple(ink * min(1, 110 / ink.mean()) for ink in style.inks)
    return Stage(rng, replace(style, inks=inks, divider=(0.8, 0.05), bevel=0.25, logo=False), top)


def clear_room(stage: Stage, felt: bool) -> Room:
    return plain_room(stage.rng, stage.style.body, felt)


def plain_room(rng: Rng, tile_colour: Floats, felt: bool) -> Room:
    room = Room(rng, tile_colour)
    green = lit(filled((*SIZE, 3), np.array([38, 104, 70])), 1 + noise(rng, SIZE, SIZE) * 0.04)
    room.cloth, room.ambient, room.seam = green if felt else wood(rng, np.zeros(3)), 0.85, 0.4
    return room


def _showpieces(seed: int) -> Iterator[Showpiece]:
    stage = clear_stage(seed, 15, True)
    stage.used.add(frozenset([0]))
    stage.put(hands.scattered(stage.rng, [*stage.deal(5), (stage.style, (0, 0), True)], False))
    yield "hand-numerals", "A hand of numerals", "hand", HOME, stage
    stage = clear_stage(seed + 1, 12, False)
    stage.put(hands.rows(stage.rng, stage.deal(7), True))
    yield "hand-pips", "A hand of pips", "hand", HOME, stage
    stage = clear_stage(seed, 15, True)
    stage.put(hands.rack(stage.rng, stage.deal(10), True))
    yield "rack", "A rack", "rack", HOME, stage
    stage = clear_stage(seed, 15, True)
    for count, place in ((3, (-6, 3)), (4, (6, 3)), (2, (0, -5))):
        stage.put(hands.scattered(stage.rng, stage.deal(count), True), 0, place)
    yield "three-hands", "Three players' hands", "hand", HOME, stage
    for number, (game, (top, numerals, count, hub)) in enumerate(TABLES.items()):
        stage = clear_stage(seed + number, top, numerals)
        stage.play(game, count, hub)
        yield f"table-{game}", f"A table of {GAMES[game].title}", "layout", game, stage
    stage = clear_stage(seed, 15, True)
    stage.play(HOME, 12, False)
    nearest = np.vstack(stage.subject)[:, 1].min()
    stage.put(hands.rack(stage.rng, stage.deal(6), True), 0, (0, nearest - 7))
    yield "rack-and-table", "My rack with the table behind it", "layout", HOME, stage
    stage = clear_stage(seed + 2, 6, False)
    turned_up = {9: (5, 3), 18: (4, 0)}
    spots = [np.array([column * 1.4, row * 2.4]) for row in range(4) for column in range(7)]
    grid = [
        flat_tile(stage.style, turned_up.get(n, (1, 1)), at, np.pi / 2, n in turned_up)
        for n, at in enumerate(spots)
    ]
    stage.put(Things(flat=grid))
    yield "table-concentration", "A table of Concentration", "layout", "concentration", stage
    stage = clear_stage(seed + 2, 6, False)
    pile = [(stage.style, values, True) for values in ((6, 1), (3, 2), (4, 4), (3, 1), (6, 5), (1, 0))]
    stage.put(hands.rows(stage.rng, pile, False))
    yield "pile-concentration", "A Concentration pile", "hand", "concentration", stage


def write_samples(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for number, (name, title, scene, game, stage) in enumerate(_showpieces(seed)):
        tilt = np.radians(48 if stage.things.upright else 18)
        view = framed(stage.subject, 48 if scene == "layout" or name == "three-hands" else 84, tilt)
        picture, labels, _ = render(clear_room(stage, number % 2 == 0), stage.things, view)
        (folder / f"{name}.jpg").write_bytes(jpeg(picture.astype(np.uint8), 82))
        rows.append(
            {"format": 1, "image": f"{name}.jpg", "title": title, **describe(stage, labels, scene, game)}
        )
    (folder / "truth.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
