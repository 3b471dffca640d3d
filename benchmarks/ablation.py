"""What each part of the camera earns: `python benchmarks/ablation.py FOLDER... [--every N]`.

Reads labelled photos with one part switched off at a time. The fitted models stay as they are.
"""

import argparse
from collections import defaultdict
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from tqdm import tqdm

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.looks import Networks
from lastbone.camera.seen import Places
from lastbone.native.networks import run_onnx
from lastbone.native.photo_files import load_photo
from lastbone.training.evaluation import figures, judge
from lastbone.training.folders import labelled_rows

# Each part, with the name under `lastbone.camera` that switches it off, and what that is set to.
PARTS: dict[str, tuple[str, object]] = {
    "nothing": ("pipeline.__doc__", ""),
    "a look at the whole photo for small tiles": ("detect.SEEN_SIZE", 0),
    "reading doubtful tiles again": ("read.READ_ONCE", 0),
    "reading a mirrored photo": ("read.MIRRORED", np.inf),
    "reading a back that lies alone": ("read.BONEYARD", np.inf),
    "guessing at missed tiles": ("read.guesses.ROUNDS", 0),
    "preferring outlines that leave no face over": ("read.sifting.COVERING", 0),
    "what is left over": ("read.leftovers", lambda *_: Places()),
    "a number keeps its print and colour": ("read.likeness", lambda _, tiles, __: tiles.likeness),
    "a set turns its numerals one way": ("infer.ANOTHER_SET", 1e3),
    "a tile exists once": ("infer.REPEATED", 1),
    "joints match": ("infer.MISMATCHED", 1e3),
    "arms, glare and racks that could hide a tile": ("review.cover_doubts", lambda *_: []),
    "a poor picture": ("review.picture_doubts", lambda *_: []),
}


def remembering() -> Networks:
    """Most of a photo's network runs are the same whichever part is off."""

    @cache
    def run(name: str, pixels: bytes, shape: tuple[int, ...]) -> list[Floats]:
        return run_onnx(name, np.frombuffer(pixels, np.uint8).reshape(shape))

    def networks(name: str, pictures: Image) -> list[Floats]:
        return run(name, pictures.tobytes(), pictures.shape)

    return networks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Use one photo in this many.")
    arguments = parser.parse_args()
    rows = [(folder, row) for folder in arguments.folders for row in labelled_rows(folder)]
    verdicts = defaultdict(list)
    for folder, row in tqdm(rows[:: arguments.every], "Reading", unit="photo", disable=None):
        networks = remembering()
        for part, (name, value) in PARTS.items():
            with patch(f"lastbone.camera.{name}", value):
                verdicts[part].append(judge(load_photo(folder / row["image"]), row, networks=networks))
    for part, each in verdicts.items():
        counts = "exact {exact}/{photos}, flagged {flagged}, silent {silent}".format(**figures(each))
        print(f"without {part:44} {counts}")
