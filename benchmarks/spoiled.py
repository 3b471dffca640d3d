"""Is a worse photo still right, or flagged? `python benchmarks/spoiled.py LABELLED_FOLDER`."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from lastbone.camera.arrays import Image
from lastbone.native.photo_files import load_photo
from lastbone.training.dataset import jpeg
from lastbone.training.evaluation import figures, judge
from lastbone.training.folders import labelled_rows
from lastbone.training.scenes.effects import streak


def dimmed(picture: Image) -> bytes:
    """Three tenths of the light, from a warm lamp, with sensor noise."""
    noise = np.random.default_rng(0).normal(0, 3, picture.shape)
    return jpeg((picture * (0.33, 0.3, 0.24) + noise).clip(0, 255).astype(np.uint8), 85)


def slanted(picture: Image) -> bytes:
    """As if from about 35 degrees further over."""
    height, width = picture.shape[:2]
    before = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width, height)
    after = np.array([(0.13, 0.14), (0.87, 0.14), (1, 0.86), (0, 0.86)]) * (width, height)
    warp = cv2.getPerspectiveTransform(before.astype(np.float32), after.astype(np.float32))
    return jpeg(cv2.warpPerspective(picture, warp, (width, height), borderValue=cv2.mean(picture)), 90)


def shaken(picture: Image) -> bytes:
    """The camera moved by 0.6% of the picture's long side."""
    return jpeg(cv2.filter2D(picture, -1, streak(0.006 * max(picture.shape), 0.5)), 90)


def recompressed(picture: Image) -> bytes:
    """As a messaging app might: 1024 pixels at most, and quality 25."""
    scale = min(1, 1024 / max(picture.shape))
    return jpeg(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), 25)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    rows = labelled_rows(folder)
    for spoil in (dimmed, slanted, shaken, recompressed):
        verdicts = [
            judge(load_photo(spoil(load_photo(folder / row["image"]).view(2400))), row) for row in rows
        ]
        print(
            "{}: exact {exact}/{photos}, flagged {flagged}, silent {silent}".format(
                spoil.__name__, **figures(verdicts)
            )
        )
        for verdict in verdicts:
            if verdict.silent:
                print(f"  {verdict.row['image']}: {'; '.join(verdict.faults)}")
