"""Our detector against stock Ultralytics: `python benchmarks/stock_obb.py TRAINING TEST OUT [MINUTES]`.

Each starts from nothing, and is trained by its own trainer on one core for the same time. Needs the `train`
extra. A model that is already in OUT is not trained again.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.learning import read_at
from lastbone.camera.looks import look_at
from lastbone.camera.photo import Photo
from lastbone.camera.read.halves import HalfReader
from lastbone.native.networks import run_onnx
from lastbone.native.photo_files import load_photo
from lastbone.training.folders import labelled_rows
from lastbone.training.yolo_folders import outline_of

os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")
# Both see tiles of the size that they were trained on: scenes of 416 pixels shown at 256, or thereabouts.
TRAINING_SIDE, TILE_SIZE = 256, 22
# From a photo and the scale to see it at, to outlines and their chances.
Finder = Callable[[Photo, float], tuple[Floats, Floats]]


def stock(training: Path, out: Path, minutes: float) -> Finder:
    import torch
    from ultralytics import YOLO

    weights = out.resolve() / "stock/weights/best.pt"
    if not weights.exists():
        model = YOLO("yolo11n-obb.yaml")
        model.add_callback("on_train_start", lambda _: torch.set_num_threads(1))
        # These are its own choices for a short run, which it does not make when it is given a time.
        short = {"optimizer": "AdamW", "lr0": 0.00167, "momentum": 0.9, "nbs": 16, "warmup_epochs": 0.5}
        model.train(
            data=training / "data.yaml", time=minutes / 60, imgsz=TRAINING_SIDE, degrees=180, close_mosaic=0,
            device="cpu", val=False, plots=False, project=out.resolve(), name="stock", exist_ok=True, **short,
        )  # fmt: skip
    model = YOLO(weights)

    def find(photo: Photo, scale: float) -> tuple[Floats, Floats]:
        pixels, factor, _ = photo.part(np.zeros(2), np.array(photo.size), scale)
        side = -(-max(pixels.shape) // 32) * 32
        boxes = model.predict(pixels[..., ::-1], imgsz=side, conf=0.05, classes=[0], verbose=False)[0].obb
        outlines = np.reshape([outline_of(box) for box in boxes.xyxyxyxy.numpy()], (-1, 4, 2))
        return outlines * factor, boxes.conf.numpy()

    return find


def ours(training: Path, out: Path, minutes: float) -> Finder:
    import torch

    from lastbone.training.checkpoints import load_checkpoint
    from lastbone.training.train import train

    train(
        "detector",
        [training],
        out / "ours.pt",
        minutes=minutes,
        seed=1,
        rate=0.004,
        threads=1,
        workers=0,
        start=None,
        network=None,
    )
    network = torch.no_grad()(load_checkpoint("detector", out / "ours.pt").best.eval())

    def find(photo: Photo, scale: float) -> tuple[Floats, Floats]:
        whole = np.zeros(2), np.array(photo.size, float)
        look = look_at(photo, lambda _, pictures: [network(torch.from_numpy(pictures)).numpy()], whole, scale)
        return look.candidates.outline, look.candidates.face

    return find


def overlap(a: Floats, b: Floats) -> float:
    """Intersection over union."""
    a, b = a.astype(np.float32), b.astype(np.float32)
    shared = cv2.intersectConvexConvex(a, b)[0]
    return shared / (cv2.contourArea(a) + cv2.contourArea(b) - shared + 1e-9)


def matched(overlaps: Floats, least: float) -> Floats:
    """For each outline, likeliest first, the true tile that it is the first to find, or -1."""
    found = np.full(len(overlaps), -1)
    for n, row in enumerate(overlaps):
        if row.max() >= least and row.argmax() not in found:
            found[n] = row.argmax()
    return found


def average_precision(chances: list[float], right: list[bool], tiles: int) -> float:
    hits = np.array(right)[np.argsort(chances)[::-1]]
    precision = hits.cumsum() / np.arange(1, len(hits) + 1)
    return float(np.maximum.accumulate(precision[::-1])[::-1] @ hits / tiles)


def measure(name: str, find: Finder, test: Path) -> None:
    rows = labelled_rows(test)
    chances, right, read_right, seconds = [], {0.5: [], 0.75: []}, 0, []
    for row in rows:
        photo, truth = load_photo(test / row["image"]), np.array(row["corners"])
        began = perf_counter()
        outlines, odds = find(photo, TILE_SIZE / float(np.median(shapes.sizes(truth))))
        seconds.append(perf_counter() - began)
        outlines = outlines[np.argsort(-odds)]
        chances += sorted(odds.tolist(), reverse=True)
        overlaps = np.reshape([overlap(a, b) for a in outlines for b in truth], (-1, len(truth)))
        for least, hits in right.items():
            hits += (matched(overlaps, least) >= 0).tolist()
        found = matched(overlaps, 0.5)
        sights = read_at(HalfReader(photo, run_onnx), outlines[found >= 0])
        for sight, true in zip(sights, found[found >= 0], strict=True):
            read_right += sorted(sight.values.argmax(1)) == sorted(row["tiles"][true])
    tiles = sum(len(row["tiles"]) for row in rows)
    loose, tight = (average_precision(chances, hits, tiles) for hits in right.values())
    print(
        f"{name}: average precision {loose:.1%} at IoU 0.5 and {tight:.1%} at 0.75; {read_right} of {tiles} "
        f"tiles read right from its outlines; {np.median(seconds) * 1000:.0f} ms a photo"
    )


if __name__ == "__main__":
    training, test, out = map(Path, sys.argv[1:4])
    minutes = float(sys.argv[4]) if sys.argv[4:] else 30
    finders = {"yolo11n-obb": stock(training, out, minutes), "ours": ours(training, out, minutes)}
    for name, find in finders.items():
        measure(name, find, test)
