"""Draws the pictures of docs/camera.md: the camera's five steps, run on one generated photo."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from lastbone.api.photos import interpret_photo
from lastbone.api.readings import check_reading
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.detect import candidates_in, survey
from lastbone.camera.infer import either_way
from lastbone.camera.reading import Reading, SeenTile
from lastbone.draw.marks import Mark, hand_marks, table_marks
from lastbone.draw.overlay import overlay
from lastbone.game.games import rules_for
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.dataset import jpeg
from lastbone.training.scenes import covers, hands
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.showcase import HOME, clear_room, clear_stage
from lastbone.training.scenes.solids import Things, flat_tile
from lastbone.training.scenes.style import Lettering

IMAGES = Path(__file__).parents[1] / "docs/images"
SEED, TOP = 5, 15
HAND = ((6, 14), (9, 3), (13, 2))


def untidy_table() -> Image:
    """A set with no mark on its 6 and 9: a few plays, two backs, and a hand with a marker on it."""
    stage = clear_stage(SEED, TOP, True)
    assert isinstance(stage.style.face, Lettering)
    stage.style = style = replace(stage.style, face=replace(stage.style.face, mark="none"))
    stage.play(HOME, 6, False)
    backs = [(style, values, False) for _, values, _ in stage.deal(2)]
    stage.put(hands.scattered(stage.rng, backs, False), 0, (8, 2.6))
    held = [flat_tile(style, tile, np.array([1.9 * n, 0]), 1.4) for n, tile in enumerate(HAND)]
    stage.put(Things(flat=held), 0, (7, -2))
    covers.cover(stage, stage.things.flat[-1], "marker")
    view = framed(stage.subject, 52, np.radians(20), margin=0.8)
    view = replace(view, size=(view.size[0], view.size[0] // 2))
    return render(clear_room(stage, True), stage.things, view)[0].astype(np.uint8)


def main() -> None:
    photo = NativePhoto(untidy_table())

    def save(step: str, reading: Reading, marks: Iterable[Mark]) -> None:
        (IMAGES / f"step-{step}.jpg").write_bytes(jpeg(overlay(photo, reading, marks), 80))

    def labelled(step: str, outlines: Floats, labels: list[str], chances: Iterable[float]) -> None:
        tiles = tuple(SeenTile((0, 0), 1, tuple(map(tuple, outline))) for outline in outlines)
        marks = [
            Mark("read", n, label) if chance > 0.9 else Mark("doubt", n, f"{label} {chance:.0%}")
            for n, (label, chance) in enumerate(zip(labels, chances, strict=True))
        ]
        save(step, Reading(photo.size, tiles), marks)

    offered = candidates_in(survey(photo, run_onnx))
    kinds = ["face" if each.face > each.back else "back" for each in offered]
    labelled("detect", offered.outline, kinds, [1] * len(offered))

    seen = interpret_photo(photo, TOP)
    tiles, named = seen.seen.tiles, "{}-{}".format
    alone = [named(*values) for values in tiles.values.argmax(2)]
    labelled("read", tiles.outline, alone, tiles.values.max(2).prod(1))

    chances, grouping = seen.as_dealt
    labelled(
        "infer",
        tiles.outline,
        [named(*values) for values in grouping.values],
        either_way(chances).max((1, 2)),
    )

    reading = seen.reading("table")
    apart = [Mark("lit", n, g.kind * (n == g.tiles[0])) for g in reading.groups[1:] for n in g.tiles]
    played = [Mark("read", n) for n in reading.groups[0].tiles]
    ends = table_marks(check_reading(reading, rules_for(HOME, TOP), None).status)
    save("arrange", replace(reading, doubts=()), played + apart + ends)
    save("review", reading, hand_marks(reading))


if __name__ == "__main__":
    main()
