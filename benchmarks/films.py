"""Whole games, scored from video with no tap: `python benchmarks/films.py [--games 0:6] [--harsh]`.

Twenty-five generated games have four rounds each, in any style and in fonts never trained on. They are
played on felt or wood in good light, or with `--harsh` on any cloth in any light. Their videos are kept
between runs. A round is right if it is sure and right before its shuffle, and saved wrong if it is ever sure
and wrong. Fails under 95% right, or with any saved wrong.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from time import process_time
from zlib import crc32

import cv2
import numpy as np

import lastbone
from lastbone.game import rules_for
from lastbone.training.scenes import filmed_games
from lastbone.training.scenes.filmed_games import FRAMES_A_SECOND, FilmedGame
from lastbone.training.scenes.render import Room
from lastbone.training.scenes.showcase import plain_room
from lastbone.training.scenes.style import random_style

GAMES, ROUNDS, FULL_HD = 25, 4, (1920, 1080)
# The share of full brightness in the picture's darkest part.
GOOD_LIGHT = 0.6
# The game, its set, its players and its house rules.
TABLES = [
    ("long-beach-bones", 9, 4, {}),
    ("block", 6, 4, {"partners": "yes"}),
    ("chicken-foot", 9, 3, {}),
    ("all-fives", 6, 3, {}),
    ("mexican-train", 12, 4, {}),
    ("draw", 6, 2, {}),
    ("long-beach-bones", 15, 6, {}),
    ("block", 6, 3, {}),
    ("chicken-foot", 12, 5, {}),
    ("all-fives", 6, 4, {"partners": "yes"}),
    ("mexican-train", 9, 3, {}),
    ("draw", 9, 4, {}),
    ("long-beach-bones", 6, 2, {}),
]
KEPT = Path(tempfile.gettempdir(), f"lastbone-films-{crc32(Path(filmed_games.__file__).read_bytes()):08x}")


def filmed(number: int, seed: int, harsh: bool) -> tuple[Path, dict]:
    """Every third camera sends each frame twice, as in dim light. Every other game has a blocked round."""
    video, truth = (KEPT / f"{seed}-{number}{'-harsh' * harsh}.{ending}" for ending in ("mp4", "json"))
    if not truth.exists():
        rng, (name, top, players, options) = (
            np.random.default_rng([seed, number]),
            TABLES[number % len(TABLES)],
        )
        style, rules, repeats = (
            random_style(rng, held_out=True),
            rules_for(name, top, options),
            1 + (number % 3 == 2),
        )
        scale = rng.uniform(25, 28) if top > 9 else rng.uniform(28, 34)
        room = Room(rng, style.body) if harsh else plain_room(rng, style.body, felt=number % 2 == 0)
        games = (
            FilmedGame(rng, style, room, rules, players, FULL_HD, scale, number % 3 != 1) for _ in count()
        )
        game = next(game for game in games if harsh or game.dimmest > GOOD_LIGHT)
        most = 5 if rules.usually_draws else 7
        rounds = [game.add_round((n == 1 and number % 2 == 1) or None, most) for n in range(ROUNDS)]
        KEPT.mkdir(exist_ok=True)
        writer = cv2.VideoWriter(
            str(video), cv2.VideoWriter.fourcc(*"mp4v"), FRAMES_A_SECOND * repeats, FULL_HD
        )
        moments = []
        for frame in game.frames():
            for _ in range(repeats):
                writer.write(cv2.cvtColor(frame.picture, cv2.COLOR_RGB2BGR))
                moments.append((frame.moment, frame.scored))
        writer.release()
        ends = [{"opening": r.opening, "points": r.points, "blocked": all(r.end.hands)} for r in rounds]
        truth.write_text(json.dumps({"rounds": ends, "moments": moments}))
    return video, json.loads(truth.read_text())


def verdicts(number: int, seed: int, harsh: bool) -> list[str]:
    """Each round is judged by what is added to the list while it is on the table."""
    (video, truth), (name, top, players, options) = filmed(number, seed, harsh), TABLES[number % len(TABLES)]
    states = lastbone.watch(video, players=players, game=name, top=top, options=options)
    found, on_table, before, was = ["missed"] * ROUNDS, 0, 0, "play"
    for state, (moment, scored) in zip(states, truth["moments"], strict=True):
        if moment == "play" and was == "shuffle":
            on_table, before = scored, len(state.rounds)
        right, was = truth["rounds"][on_table], moment
        for told in state.rounds[before:]:
            agrees = (told.opening, list(told.points)) == (right["opening"], right["points"])
            if not (told.needs_review or agrees):
                found[on_table] = "saved wrong"
            elif found[on_table] != "saved wrong" and moment in ("hands up", "shuffle"):
                found[on_table] = (
                    "right" if not told.needs_review else "asked, right" if agrees else "asked, wrong"
                )
    return [verdict + " (blocked)" * r["blocked"] for verdict, r in zip(found, truth["rounds"], strict=True)]


def main(games: range, seed: int, harsh: bool) -> bool:
    tally: Counter[str] = Counter()
    for number in games:
        began, found = process_time(), verdicts(number, seed, harsh)
        tally.update(verdict.removesuffix(" (blocked)") for verdict in found)
        name, top, players, _ = TABLES[number % len(TABLES)]
        print(
            f"{number}: {name}, double-{top}, {players} players, {process_time() - began:.0f} s:",
            found,
            flush=True,
        )
    print(f"Of {tally.total()} rounds:", dict(tally))
    return tally["right"] >= 0.95 * tally.total() and not tally["saved wrong"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default=f"0:{GAMES}", metavar="FIRST:BEYOND")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--harsh", action="store_true")
    asked = parser.parse_args()
    sys.exit(not main(range(*map(int, asked.games.split(":"))), asked.seed, asked.harsh))
