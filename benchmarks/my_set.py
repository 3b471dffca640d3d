"""What "Learn my set" gains on unusual styles: `python benchmarks/my_set.py`.

For each imagined set, two photos of 20 tiles are confirmed. Other photos of it, on other tables and in
other light, are then read without the profile and with it.
"""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter

import cv2
import numpy as np

from lastbone.api import profiles
from lastbone.camera.arrays import Floats
from lastbone.camera.photo import Photo
from lastbone.camera.reading import Reading, SeenTile
from lastbone.training.dataset import Scene
from lastbone.training.evaluation import Verdict, figures, judge
from lastbone.training.scenes import hands
from lastbone.training.scenes.chance import Rng
from lastbone.training.scenes.fonts import HEIGHT
from lastbone.training.scenes.shots import framed, shoot
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Style, random_style

SEEDS, PHOTOS, TILES = range(200, 208), 8, 10
SEGMENTS = ("abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abcdfg")
JOINTS = {"a": (0, 1), "b": (1, 3), "c": (3, 5), "d": (4, 5), "e": (2, 4), "f": (0, 2), "g": (2, 3)}


def unseen_font(rng: Rng) -> Style:
    return random_style(rng, held_out=True, numerals=True)


def seven_segment(rng: Rng) -> Style:
    def digit(lit: str) -> Floats:
        mask, ends = np.zeros((HEIGHT, 44), np.float32), [(x, y) for y in (5, 36, 66) for x in (5, 38)]
        for segment in lit:
            cv2.line(mask, *(ends[n] for n in JOINTS[segment]), 1, 9)
        return mask[:, mask.any(0)]

    style = unseen_font(rng)
    return replace(style, face=replace(style.face, digits=tuple(map(digit, SEGMENTS)), weight=0, mark="line"))


def hollow(rng: Rng) -> Style:
    style = unseen_font(rng)
    edges = [cv2.morphologyEx(np.pad(d, 4), cv2.MORPH_GRADIENT, np.ones((6, 6))) for d in style.face.digits]
    return replace(style, face=replace(style.face, digits=tuple(edges), weight=0))


def strewn_pips(rng: Rng) -> Style:
    style = random_style(rng, held_out=True, numerals=False)
    grid = [(x, y) for x in np.linspace(-1, 1, 4) for y in np.linspace(-1, 1, 5)]
    return replace(
        style, face=replace(style.face, patterns=tuple(rng.permutation(grid)[:n] for n in range(19)))
    )


def hand(rng: Rng, style: Style, tiles: int) -> Scene:
    stage = Stage(rng, style, 15)
    stage.put(hands.scattered(rng, stage.deal(tiles), tiles < 20 and rng.random() < 0.5))
    return shoot(stage, framed(stage.subject, 50, np.radians(rng.uniform(0, 35))), "hand")


def trial(make: Callable[[Rng], Style], seed: int) -> tuple[list[Verdict], list[Verdict], float]:
    rng = np.random.default_rng([seed, 3])
    style = make(rng)
    lessons = [hand(rng, style, 20) for _ in range(2)]
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        for picture, row in lessons:
            tiles = tuple(SeenTile(v, 1, tuple(c)) for v, c in zip(row["tiles"], row["corners"], strict=True))
            profiles.teach("set", Path(folder), Photo(picture), Reading(picture.shape[1::-1], tiles))
        profile = profiles.load_profile("set", Path(folder))
        took = perf_counter() - began
    later = [hand(rng, style, TILES) for _ in range(PHOTOS)]
    before, after = ([judge(Photo(p), row, known) for p, row in later] for known in (None, profile))
    return before, after, took


if __name__ == "__main__":
    line = "exact {exact}/{photos}, tiles {tiles_right}/{tiles}, flagged {flagged}, silent {silent}"
    for kind in (unseen_font, seven_segment, hollow, strewn_pips):
        befores, afters, times = zip(*(trial(kind, seed) for seed in SEEDS), strict=True)
        print(f"{kind.__name__}, learnt in {median(times):.2f} s")
        for name, runs in (("before", befores), ("after", afters)):
            print(f"  {name}: {line.format(**figures([verdict for run in runs for verdict in run]))}")
