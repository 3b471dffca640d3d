"""Writes generated scenes as a labelled folder that is also an Ultralytics OBB dataset."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from tqdm import tqdm

from lastbone.camera.arrays import Image
from lastbone.training.labels import from_row

Scene = tuple[Image, dict[str, Any]]
VALIDATION_EVERY = 50


def write_scenes(folder: Path, count: int, draw: Callable[[int], Scene]) -> None:
    """Bring the folder up to `count` scenes; those already there are kept, so a stopped run resumes."""
    for part in ("images/train", "images/val", "labels/train", "labels/val"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "data.yaml").write_text("train: images/train\nval: images/val\nnames:\n  0: face\n  1: back\n")
    with (folder / "truth.jsonl").open("a+b") as truth:
        truth.seek(0)
        written = truth.read()
        truth.truncate(written.rfind(b"\n") + 1)
        done = written.count(b"\n")
        for number in tqdm(range(done, count), "Drawing", count, initial=done, unit="scene", mininterval=2):
            picture, row = draw(number)
            name = f"{'train' if number % VALIDATION_EVERY else 'val'}/{number:06}"
            quality = 93 if row.get("clean") else int(np.random.default_rng(number).integers(55, 96))
            (folder / f"images/{name}.jpg").write_bytes(jpeg(picture, quality))
            (folder / f"labels/{name}.txt").write_text(_ultralytics_lines(row, picture.shape[1::-1]))
            truth.write(json.dumps({"format": 1, "image": f"images/{name}.jpg", **row}).encode() + b"\n")
            truth.flush()


def jpeg(picture: Image, quality: int) -> bytes:
    blue_first = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", blue_first, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _ultralytics_lines(row: dict[str, Any], size: tuple[int, ...]) -> str:
    lines = []
    for label in from_row(row):
        if sum(label.visible) >= 1:
            numbers = " ".join(f"{n:.5f}" for n in (label.corners / size).clip(0, 1).ravel())
            lines.append(f"{int(label.values is None)} {numbers}\n")
    return "".join(lines)
