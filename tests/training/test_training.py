"""A tiny run of the real commands. Each is its own process, since importing Ultralytics patches Pillow."""

import json
import os
import subprocess
import sys

import pytest

from lastbone.api.samples import samples
from lastbone.bundled import bundled


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def lastbone(*arguments, **environment):
    return python("-c", "from lastbone.cli import main; main()", *arguments, **environment)


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    lastbone("generate", folder, "--count", 16)
    return folder


def test_train_resume_export_and_read(scenes, tmp_path):
    for model in ("detector", "reader"):
        checkpoint = tmp_path / f"{model}.pt"
        first = lastbone(
            "train", model, scenes, bundled("datasets/samples"), "--out", checkpoint, "--minutes", 0.001
        )
        more = lastbone("train", model, scenes, "--out", checkpoint, "--minutes", 0.15)
        before, after = (int(said.split(" pictures")[0].split()[-1]) for said in (first, more))
        assert 0 < before < after
        lastbone("export", model, checkpoint)
    answer = json.loads(lastbone("score", samples()[0].path, "--json", LASTBONE_MODELS=str(tmp_path)))
    assert answer["needs_review"], "seconds of training cannot be sure of anything"


def test_the_shipped_checkpoints_export_to_the_shipped_weights(tmp_path):
    for model in ("detector", "reader"):
        lastbone("export", model, bundled("models") / f"{model}.pt", "--out", tmp_path / f"{model}.onnx")
    shipped, fresh = (
        json.loads(lastbone("score", samples()[0].path, "--json", LASTBONE_MODELS=folder))["tiles"]
        for folder in ("", str(tmp_path))
    )
    assert [tile["values"] for tile in fresh] == [tile["values"] for tile in shipped]
    for new, old in zip(fresh, shipped, strict=True):
        assert new["corners"] == [pytest.approx(corner, abs=0.25) for corner in old["corners"]]


def test_ultralytics_loads_the_dataset(scenes):
    load = f"""
from ultralytics.data.dataset import YOLODataset
about = {{"names": {{0: "face", 1: "back"}}, "channels": 3}}
data = YOLODataset({str(scenes / "images/train")!r}, task="obb", data=about, augment=False)
print(len(data), sum(len(label["cls"]) for label in data.labels))
"""
    lines = sum(len(file.read_text().splitlines()) for file in (scenes / "labels/train").glob("*.txt"))
    assert python("-c", load, YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false").split()[-2:] == ["15", str(lines)]
