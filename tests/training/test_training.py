"""A tiny run of the real commands. Each is its own process, since importing Ultralytics patches Pillow."""

import json
import os
import subprocess
import sys
from pathlib import Path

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
        assert "validation" in more
        lastbone("export", model, checkpoint, *(["--int8", scenes] if model == "reader" else []))
    answer = json.loads(lastbone("score", samples()[0].path, "--json", LASTBONE_MODELS=str(tmp_path)))
    assert answer["needs_review"], "seconds of training cannot be sure of anything"


@pytest.mark.parametrize(("model", "part", "steps"), [("reader", "value", 40), ("detector", "heat", 60)])
def test_a_new_network_learns_what_it_is_shown(scenes, model, part, steps):
    learn = f"""
import numpy as np, torch
from pathlib import Path
from lastbone.training import checkpoints, examples, train
torch.manual_seed(0)
torch.set_num_threads(1)
batches, loss = train.TEACHING[{model!r}]
batch = next(batches(np.random.default_rng(0), examples.load_examples(Path({str(scenes)!r}))))
batch = [part[: len(part) // 6] for part in batch]
network = checkpoints.NETWORKS[{model!r}]()
learner = train.Learner(network, loss)
for steps in (1, {steps}):
    for _ in range(steps):
        learner.step(batch, 0.01)
    print(loss(network.train(), list(map(torch.from_numpy, batch)))[{part!r}].item())
"""
    before, after = map(float, python("-c", learn).split()[-2:])
    assert after < before / 2


def test_a_checkpoint_of_the_first_networks_loads_with_every_weight_in_place(tmp_path):
    shapes = Path(__file__).with_name("checkpoint-version-1.json").read_text()
    load = f"""
import torch
from pathlib import Path
from lastbone.training.checkpoints import load_checkpoint
for model, shapes in {shapes}.items():
    old = {{key: torch.rand(shape) if shape else torch.tensor(5) for key, shape in shapes.items()}}
    path = Path({str(tmp_path)!r}, model + ".pt")
    torch.save(dict(format=1, model=model, weights=old, progress=dict(seconds=1, steps=2, views=3)), path)
    loaded = load_checkpoint(model, path)
    new = loaded.best.state_dict()
    kept = [torch.equal(new[key][: len(old[key])] if shapes[key] else new[key], old[key]) for key in old]
    silent = [not weight.any() for key, weight in new.items() if key.endswith("norm.weight")]
    print(all(kept + silent), loaded.progress.views)
"""
    assert python("-c", load).split()[-4:] == ["True", "3"] * 2


def test_calibrating_fits_what_it_is_shown_and_asks_what_the_shipped_fit_asks(tmp_path):
    fit = """
import numpy as np
from lastbone.training.fitting import fit
rng = np.random.default_rng(0)
cause, comfort = rng.normal(3, 2, (2, 20000))
wrong = rng.logistic(size=20000) < 1.5 * cause - comfort - 2
evidence = {"cause": cause, "comfort": comfort}
asked = {"cause": np.array([3, 4, 3]), "comfort": np.array([3, 3, 4])}
for rising in (False, True):
    print(*fit([(evidence, wrong)], (8,), rising).odds(asked))
"""
    *free, usual, more_cause, more_comfort = map(float, python("-c", fit).split())
    assert free == pytest.approx([-0.5, 1, -1.5], abs=0.2)
    assert usual <= more_comfort < usual + 0.1 < more_cause
    lastbone("generate", tmp_path / "untidy", "--kind", "untidy", "--count", 20)
    lastbone("generate", tmp_path / "close", "--count", 160)
    lastbone(
        "calibrate",
        tmp_path / "untidy",
        tmp_path / "close",
        "--tables",
        40,
        "--out",
        tmp_path / "fitted.json",
    )
    fitted, shipped = (
        json.loads((folder / "fitted.json").read_text()) for folder in (tmp_path, bundled("models"))
    )
    assert fitted != shipped
    assert {name: model["inputs"] for name, model in fitted["models"].items()} == {
        name: model["inputs"] for name, model in shipped["models"].items()
    }


def test_the_shipped_checkpoints_export_to_the_shipped_weights(tmp_path):
    for model in ("detector", "reader"):
        lastbone("export", model, bundled("models") / f"{model}.pt", "--out", tmp_path / f"{model}.onnx")
    shipped, fresh = (
        json.loads(lastbone("score", samples()[0].path, "--json", LASTBONE_MODELS=folder))["tiles"]
        for folder in ("", str(tmp_path))
    )
    assert [tile["values"] for tile in fresh] == [tile["values"] for tile in shipped]
    for new, old in zip(fresh, shipped, strict=True):
        # The shipped reader works in int8, and this one does not.
        assert new["corners"] == [pytest.approx(corner, abs=0.6) for corner in old["corners"]]


def test_ultralytics_loads_the_dataset(scenes):
    load = f"""
from ultralytics.data.dataset import YOLODataset
about = {{"names": {{0: "face", 1: "back"}}, "channels": 3}}
data = YOLODataset({str(scenes / "images/train")!r}, task="obb", data=about, augment=False)
print(len(data), sum(len(label["cls"]) for label in data.labels))
"""
    lines = sum(len(file.read_text().splitlines()) for file in (scenes / "labels/train").glob("*.txt"))
    assert python("-c", load, YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false").split()[-2:] == ["15", str(lines)]
