"""The recipe for the shipped weights and fitted models. Run it again to carry on where it stopped.

Needs the `train` extra. It leaves in FOLDER/models the five files that `models/` holds.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from lastbone.training.checkpoints import blend_checkpoints

SCENES = {
    "train": ("training", 40000, 41),
    "tune": ("test", 1000, 7),
    "untidy-tune": ("untidy", 1680, 8),
}
MINUTES, RATE = 245, 0.001
# Each network has a short run and then a long one, with these shares of the minutes.
RUNS = {"early": 0.18, "late": 0.82}
# The share of the early weights in what is shipped. The long run alone costs the reader some pips.
EARLY_SHARE = {"detector": 0.0, "reader": 0.33}
# From nothing, a network takes larger steps.
FIRST_RATE = 0.004


def lastbone(*arguments: object) -> None:
    print("+ lastbone", *arguments, flush=True)
    if subprocess.call([sys.executable, "-c", "from lastbone.cli import main; main()", *map(str, arguments)]):
        sys.exit(f"Failed: lastbone {arguments[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Where to keep the scenes and the runs.")
    parser.add_argument("--from", dest="start", type=Path, help="A folder with detector.pt and reader.pt.")
    parser.add_argument(
        "--backgrounds", type=Path, help="JPEG photos with no dominoes, to use as table tops."
    )
    parser.add_argument("--minutes", type=float, default=MINUTES, help="Of training, for each network.")
    asked = parser.parse_args()
    folder, made = asked.folder, asked.folder / "models"

    for name, (kind, count, seed) in SCENES.items():
        cloths = ["--backgrounds", asked.backgrounds] if asked.backgrounds and kind == "training" else []
        lastbone("generate", folder / name, "--kind", kind, "--count", count, "--seed", seed, *cloths)
    for model, early_share in EARLY_SHARE.items():
        layers = Path(__file__).parents[1] / f"vision/lastbone/training/{model}.yaml"
        start = asked.start and asked.start / f"{model}.pt"
        for name, share in RUNS.items():
            run = folder / f"{model}-{name}.pt"
            options = ["--from", start, "--rate", RATE] if start else ["--rate", FIRST_RATE]
            options += ["--network", layers, "--minutes", share * asked.minutes]
            lastbone("train", model, folder / "train", "--out", run, *options)
            start = run
        weights = made / f"{model}.pt"
        blend_checkpoints(model, folder / f"{model}-early.pt", run, early_share, weights)
        lastbone("export", model, weights, "--out", made / f"{model}.onnx", "--int8", folder / "train")
    os.environ["LASTBONE_MODELS"] = str(made)
    lastbone("calibrate", folder / "tune", folder / "untidy-tune", "--out", made / "fitted.json")


if __name__ == "__main__":
    main()
