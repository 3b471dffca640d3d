"""How fast a photo is read: `python benchmarks/speed.py`. Needs the `train` extra for its baseline.

Every time is the median of warm runs on a generated JPEG, from the file to the answer.
"""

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
from lastbone.training.scenes import hands
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.showcase import HOME, clear_room, clear_stage
from lastbone.training.scenes.solids import Things, flat_tile
from lastbone.training.scenes.stage import Stage

PHONE, LARGE = (4032, 3024), (8160, 6120)
COMMAND = "from lastbone.cli import main; main()"
# Linux's count of a process's peak memory. The one in `resource` is inherited from the parent.
PEAK = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1]))"


def photo(stage: Stage, path: Path, size: tuple[int, int] = PHONE, margin: float = 1.5) -> Path:
    view = framed(stage.subject, 60, np.radians(15), margin=margin)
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
    for path, read in zip(files, (lastbone.score_photo, lastbone.check_table), strict=True):
        ours, decoding = milliseconds(
            partial(read, path), partial(cv2.imread, path, cv2.IMREAD_REDUCED_COLOR_2)
        )
        print(
            f"12 MP {path.stem}, {path.stat().st_size / 1e6:.1f} MB, {len(read(path).tiles)} tiles: "
            f"{ours:.0f} ms; reduced decoding alone {decoding:.0f} ms; ratio {ours / decoding:.1f}"
        )
    for tiles in (24, 48, 95, 190):
        read_block = partial(lastbone.score_photo, photo(block_of(tiles), folder / "block.jpg"), top=18)
        (took,) = milliseconds(read_block, runs=7)
        print(f"{len(read_block().tiles)} of {tiles} tiles: {took:.0f} ms, {took / tiles:.1f} ms a tile")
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
