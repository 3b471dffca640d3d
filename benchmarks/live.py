"""How well and how fast a table is followed: `python benchmarks/live.py rounds` or `speed`.

`rounds` films whole rounds of Long Beach Bones, in sets and fonts never trained on. A false alarm is a
play or take-back that did not happen, a clearing, or a fault called on these legal rounds.
An event that names no tile is right if a play or take-back of its kind is still unreported.
`speed` feeds 1080p JPEG frames of a 60-tile table, as a browser sends them.
"""

import argparse
import resource
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from statistics import median
from time import perf_counter, process_time

import numpy as np

from lastbone.api.live import LiveTable
from lastbone.api.photos import native_camera
from lastbone.game import Tile
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.training.dataset import jpeg
from lastbone.training.evaluation import faults
from lastbone.training.scenes.chance import pick
from lastbone.training.scenes.films import FRAMES_A_SECOND, Film
from lastbone.training.scenes.render import Room
from lastbone.training.scenes.shots import layout_row
from lastbone.training.scenes.showcase import HOME, clear_room, clear_stage
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import random_style

HD, FULL_HD = (1280, 720), (1920, 1080)
SMALLEST_WIDTH = 28


def whole_round(number: int, seed: int, plain: bool) -> Film:
    """A round that fits the picture with its tiles at least 28 pixels wide. It stops at 60 tiles."""
    for attempt in count():
        rng = np.random.default_rng([seed, number, attempt, 4])
        top = (6, 9, 6, 9, 15)[number % 5]
        stage = Stage(rng, random_style(rng, held_out=True, plain=plain), top)
        whole = stage.play(HOME, 60, top == 15 and pick(rng, (True, False)))
        if not whole:
            continue
        stage.clutter(1, boneyard=6)
        room = clear_room(stage, number % 2 == 0) if plain else Room(rng, stage.style.body)
        film = Film(stage, room, FULL_HD if top > 6 else HD)
        if film.view.scale >= SMALLEST_WIDTH:
            return film
    raise AssertionError


def follow(film: Film) -> tuple[list[str], list[str], int]:
    """What is wrong at the end, the false alarms on the way, and how many frames there were."""
    table, alarms = LiveTable(native_camera(), top=film.stage.top), []
    happened: Counter[tuple[bool, Tile | None]] = Counter()
    before: set[Tile] = set()
    for number, frame in enumerate(film.frames()):
        now = set(map(Tile.of, frame.layout.tiles))
        happened.update((tile in now, tile) for tile in now ^ before)
        before = now
        for event in table.see(NativePhoto(frame.picture), number / FRAMES_A_SECOND).events:
            change = event.kind != "taken-back", event.tile
            if event.tile is None:
                change = next((each for each in +happened if each[0] == change[0]), change)
            if event.kind != "joined" and (event.fault or happened[change] < 1):
                alarms.append(f"frame {number}: {event.message}")
            happened[change] = max(0, happened[change] - 1)
    truth = {"tiles": film.played.tiles, **layout_row(film.played, HOME, film.stage.top)}
    return list(faults(truth, table.state.check)), alarms, number + 1


def rounds(total: int, seed: int, plain: bool) -> None:
    right = false_alarms = 0
    for number in range(total):
        film = whole_round(number, seed, plain)
        wrong, alarms, frames = follow(film)
        print(
            f"round {number}: {len(film.played.tiles)} tiles, {frames} frames:", "; ".join(wrong) or "right"
        )
        print("".join(f"  {alarm}\n" for alarm in alarms), end="", flush=True)
        right, false_alarms = right + (not wrong), false_alarms + len(alarms)
    print(
        f"{right} of {total} ended on the right layout, with {false_alarms / total:.2f} false alarms a round"
    )


def sixty_tiles() -> Film:
    for seed in count():
        stage = clear_stage(seed, 15, True)
        stage.play(HOME, 60, True)
        film = Film(stage, clear_room(stage, True), FULL_HD)
        if len(stage.things.flat) == 60 and film.view.scale >= SMALLEST_WIDTH:
            return film
    raise AssertionError


def speed() -> None:
    film, table, clock = sixty_tiles(), LiveTable(native_camera(), top=15), (tenth / 10 for tenth in count())
    film.still(56)
    steps = [(n, n + 1) for n in range(56, 60)] + [(n, n - 1) for n in range(60, 56, -1)]
    plays = [
        [(jpeg(f.picture, 85), f.clear, len(f.layout.tiles)) for f in film.reach(*step)] for step in steps
    ]
    # Each is followed by two seconds of the table at rest.
    plays = [play + play[-4:] * 4 for play in plays]
    idle = [picture for picture, clear, _ in plays[3] if clear]

    def feed(pictures: Iterator[bytes]) -> None:
        for picture in pictures:
            table.see(load_photo(picture), next(clock))

    feed(islice(cycle(plays[-1][-1][:1]), 5))
    delays, began, frames = [], perf_counter(), 0
    for play in plays * 5:
        waited = None
        for picture, clear, tiles in play:
            start = perf_counter()
            state = table.see(load_photo(picture), next(clock))
            took, frames = perf_counter() - start, frames + 1
            if clear and waited is None:
                delays.append(0.0)
                waited = True
            if waited:
                waited = len(state.check.tiles) != tiles
                delays[-1] += max(0.1, took) if waited else took
        delays[-1] += float("inf") if waited else 0
    print(f"during play: {frames / (perf_counter() - began):.0f} frames a second")
    for kind, back in (("plays", 0), ("take-backs", 1)):
        these = [delay for number, delay in enumerate(delays) if number // 4 % 2 == back]
        print(f"{len(these)} {kind} shown after: median {median(these):.2f} s, slowest {max(these):.2f} s")
    feed(picture for play in plays[:4] for picture, _, _ in play)
    began = process_time()
    feed(islice(cycle(idle), 600))
    print(f"idle, {len(table.state.check.tiles)} tiles: {(process_time() - began) / 60:.0%} of a core")
    # One play or take-back every 15 seconds, the last frame held in between.
    evening = cycle(
        [p for play in plays[4:] + plays[:4] for p, _, _ in play + list(islice(cycle(play[-3:]), 126))]
    )
    for minutes in range(10, 61, 10):
        feed(islice(evening, 6000))
        print(f"after {minutes} minutes of frames: {resident_megabytes():.0f} MB", flush=True)


def resident_megabytes() -> float:
    with open("/proc/self/statm") as pages:  # noqa: PTH123
        return int(pages.read().split()[1]) * resource.getpagesize() / 2**20


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["rounds", "speed"])
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--plain", action="store_true", help="only white sets, on felt or wood")
    args = parser.parse_args()
    if args.what == "rounds":
        rounds(args.rounds, args.seed, args.plain)
    else:
        speed()
