"""How fast a photo is read: `python benchmarks/speed.py`. Needs the `train` extra for its baseline.

Every time is the median of warm runs on a generated JPEG, from the file to the answer, by the path that the
app's button takes. `--beside CHECKOUT PHOTO...` instead times this checkout and another in turns, on a
generated hand and on those photos.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import cv2
import numpy as np

import lastbone
from lastbone.training.dataset import jpeg
from lastbone.training.scenes import hands, tables
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.showcase import HOME, clear_room, clear_stage
from lastbone.training.scenes.solids import Things, flat_tile
from lastbone.training.scenes.stage import Stage

PHONE, LARGE = (4032, 3024), (8160, 6120)
COMMAND = "from lastbone.cli import main; main()"
# Reads each photo that it is sent, and answers with the seconds that it took. Version 0.1.0 had no `look`.
BUTTON = """
import sys, time
from lastbone.api import photos
press = getattr(photos, "look", None) or photos.guess_and_read
for path in sys.stdin:
    began = time.perf_counter()
    press(path.strip(), top=15)
    print(time.perf_counter() - began, flush=True)
"""
# Linux's count of a process's peak memory. The one in `resource` is inherited from the parent.
PEAK = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1]))"


def photo(stage: Stage, path: Path, size: tuple[int, int] = PHONE, tilt: float = 15) -> Path:
    view = framed(stage.subject, 60, np.radians(tilt))
    fit = min(size[0] / view.size[0], size[1] / view.size[1])
    view = replace(view, size=size, scale=view.scale * fit, focal=view.focal * fit)
    picture = render(clear_room(stage, False), stage.things, view)[0]
    path.write_bytes(jpeg(photograph(np.random.default_rng(0), picture, view.scale, False), 92))
    return path


def hand() -> Stage:
    stage = clear_stage(1, 15, True)
    stage.put(hands.scattered(stage.rng, stage.deal(14), False))
    return stage


def table(tiles: int = 60) -> Stage:
    for seed in range(100):
        stage = clear_stage(seed, 15, True)
        stage.play(HOME, tiles, True)
        if len(stage.things.flat) == tiles:
            return stage
    raise RuntimeError(f"No round of {tiles} tiles fitted on the table.")


def late_table(seed: int) -> Stage:
    """A long round, with its boneyard and the racks opposite."""
    stage = clear_stage(seed, 15, seed % 2 == 0)
    tables.play_out(stage, HOME, 95)
    tables.others_racks(stage, 2, 0)
    stage.clutter(2, 10)
    return stage


def block_of(tiles: int) -> Stage:
    stage, across = clear_stage(1, 18, True), round((tiles * 2.5) ** 0.5)
    laid = [
        flat_tile(style, values, np.array(divmod(n, across)[::-1]) * (1.25, 2.25), np.pi / 2)
        for n, (style, values, _) in enumerate(stage.deal(tiles))
    ]
    stage.put(Things(flat=laid))
    return stage


def milliseconds(*works: Callable[[], object], runs: int = 25) -> list[float]:
    """The works take turns, so that a busy moment costs them all alike."""
    times = [[timed(work) for work in works] for _ in range(runs + 2)]
    return [median(column[2:]) for column in zip(*times, strict=True)]


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return (perf_counter() - began) * 1000


def command(code: str, *arguments: object) -> str:
    return subprocess.check_output([sys.executable, "-c", code, *map(str, arguments)], text=True)


def stock_yolo(path: Path) -> float:
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")
    import torch
    from ultralytics import YOLO

    model = YOLO("yolo11n-obb.yaml")
    model.predict(path, verbose=False)
    # Ultralytics leaves a core idle, which Last Bone does not.
    torch.set_num_threads(os.cpu_count() or 1)
    return milliseconds(partial(model.predict, path, verbose=False))[0]


def main(folder: Path) -> None:
    files = photo(hand(), folder / "hand.jpg"), photo(table(), folder / "table.jpg")
    late = [photo(late_table(seed), folder / f"late table {seed}.jpg", tilt=45) for seed in range(4)]
    for path in (*files, *late):
        ours, decoding = milliseconds(
            partial(lastbone.look, path), partial(cv2.imread, path, cv2.IMREAD_REDUCED_COLOR_2)
        )
        count = len(lastbone.look(path).answer.tiles)
        print(
            f"12 MP {path.stem}, {path.stat().st_size / 1e6:.1f} MB, {count} tiles: "
            f"{ours:.0f} ms; reduced decoding alone {decoding:.0f} ms; ratio {ours / decoding:.1f}"
        )
    for tiles in (24, 48, 95, 190):
        read_block = partial(lastbone.look, photo(block_of(tiles), folder / "block.jpg"), top=18)
        (took,) = milliseconds(read_block, runs=7)
        print(
            f"{len(read_block().answer.tiles)} of {tiles} tiles: {took:.0f} ms, {took / tiles:.1f} ms a tile"
        )
    cold, typed = milliseconds(
        partial(command, COMMAND, "score", files[0]),
        partial(command, COMMAND, "score", "--tiles", "6-2"),
        runs=7,
    )
    print(f"cold `lastbone score`: {cold:.0f} ms for a photo, {typed:.0f} ms for typed tiles")
    if sys.platform == "linux":
        large = photo(table(), folder / "large.jpg", LARGE)
        cv2.imwrite(str(folder / "large.png"), cv2.imread(large))
        for path in (large, folder / "large.png"):
            answer, _, status = command(f"{PEAK}; {COMMAND}", "table", path, "--json").partition("\n")
            print(f"50 MP {path.suffix}, {answer.count('corners')} tiles: {int(status.split()[0]) >> 10} MB")
    print(f"stock yolo11n-obb predict on the hand: {stock_yolo(files[0]):.0f} ms")


def beside(other: Path, paths: list[Path]) -> None:
    def started(checkout: Path) -> subprocess.Popen[str]:
        environment = os.environ | {"PYTHONPATH": str(checkout / "vision")}
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [sys.executable, "-c", BUTTON], stdin=pipe, stdout=pipe, text=True, env=environment
        )

    def pressed(process: subprocess.Popen[str], path: Path) -> None:
        print(path, file=process.stdin, flush=True)
        float(process.stdout.readline())

    with started(Path(__file__).parents[1]) as ours, started(other) as theirs:
        times = [milliseconds(partial(pressed, ours, path), partial(pressed, theirs, path)) for path in paths]
    totals = [("all but the hand", np.sum(times[1:], 0))] if len(paths) > 2 else []
    for name, (now, then) in (*zip((path.stem for path in paths), times, strict=True), *totals):
        print(f"{name}: {now:.0f} ms against {then:.0f} ms, which is {now / then:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", nargs="+", type=Path, metavar="PATH")
    with tempfile.TemporaryDirectory() as scratch:
        if named := parser.parse_args().beside:
            beside(named[0], [photo(hand(), Path(scratch, "12 MP hand.jpg")), *named[1:]])
        else:
            main(Path(scratch))
