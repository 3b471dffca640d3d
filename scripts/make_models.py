"""The recipe for the shipped weights and fitted models. Run it again to carry on where it stopped.

Needs the `train` extra. It leaves in FOLDER/models the five files that `models/` holds.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

SCENES = {
    "train": ("training", 32000, 41),
    "tune": ("test", 1000, 7),
    "untidy-tune": ("untidy", 1680, 8),
}
MINUTES, RATE = 300, 0.001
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
    for model in ("detector", "reader"):
        run, layers = (
            folder / f"{model}.pt",
            Path(__file__).parents[1] / f"vision/lastbone/training/{model}.yaml",
        )
        start = ["--from", asked.start / run.name, "--rate", RATE] if asked.start else ["--rate", FIRST_RATE]
        lastbone(
            "train",
            model,
            folder / "train",
            "--out",
            run,
            "--network",
            layers,
            "--minutes",
            asked.minutes,
            *start,
        )
        lastbone("export", model, run, "--out", made / f"{model}.onnx", "--int8", folder / "train")
        shutil.copy(run, made)
    os.environ["LASTBONE_MODELS"] = str(made)
    lastbone("calibrate", folder / "tune", folder / "untidy-tune", "--out", made / "fitted.json")


if __name__ == "__main__":
    main()
