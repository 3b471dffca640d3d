"""A tiny run of the real commands. It is in other processes, since Ultralytics patches Pillow."""

import json
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from lastbone.api.samples import samples
from lastbone.bundled import bundled
from lastbone.training.dataset import write_scenes
from lastbone.training.scenes.practice import practice_scene


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def commands(*lines, **environment):
    """All in one process, since torch is slow to load."""
    lines = [list(map(str, line)) for line in lines]
    return python(
        "-c",
        f"from lastbone.cli import main\nfor x in {lines}: main(x, standalone_mode=False)",
        **environment,
    )


def tiles_read(models):
    return json.loads(commands(["score", samples()[0].path, "--json"], LASTBONE_MODELS=str(models)))


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    write_scenes(folder, 16, partial(practice_scene, 1))
    return folder


def test_train_resume_export_and_read(scenes, tmp_path):
    train = f"""
import os
from pathlib import Path
from lastbone.cli import main
from lastbone.training.checkpoints import load_checkpoint
os.chdir({str(tmp_path)!r})
run = lambda *line: main(list(map(str, line)), standalone_mode=False)
scenes, samples = {str(scenes)!r}, {str(bundled("datasets/samples"))!r}
for model, workers in (("detector", 1), ("reader", 0)):
    run("train", model, scenes, samples, "--minutes", 0.0001, "--workers", 0)
    seconds = load_checkpoint(model, Path(f"runs/{{model}}.pt")).progress.seconds
    run("train", model, scenes, "--minutes", seconds / 60 + 0.01, "--workers", workers)
    run("export", model, f"runs/{{model}}.pt", "--int8", scenes)
"""
    said = python("-c", train)
    views = [int(count) for count in re.findall(r"(\d+) pictures seen", said)]
    assert 0 < views[0] < views[1] and 0 < views[2] < views[3] and len(views) == 4
    assert "of 1 photos exact" in said
    assert tiles_read(tmp_path / "runs")["needs_review"], "seconds of training cannot be sure of anything"


def test_a_new_network_learns_what_it_is_shown_and_a_grown_one_starts_where_it_left_off(scenes):
    learn = f"""
import numpy as np, torch
from pathlib import Path
from lastbone.training import examples, networks, train, validation
torch.manual_seed(0)
torch.set_num_threads(1)
for model, part, steps in (("reader", "value", 40), ("detector", "heat", 60)):
    batches, loss = train.TEACHING[model]
    batch = next(batches(np.random.default_rng(0), examples.load_examples(Path({str(scenes)!r}))))
    batch = [torch.from_numpy(part[: len(part) // 8]) for part in batch]
    layers = networks.described_in(networks.description_file(model))
    network = networks.build(model, layers)
    learner, losses = train.Learner(network, loss), []
    for count in (1, steps):
        for _ in range(count):
            learner.step(batch, 0.01)
        losses.append(loss(network.train(), batch)[part].item())
    if model == "reader":
        layers["stages"][2] |= dict(widths=[n + 16 for n in layers["stages"][2]["widths"]], residuals=3)
    else:
        layers["head"][-1][3][0] += 16
    grown = networks.build(model, layers).take(network.state_dict())
    print(*losses, *(loss(each.eval(), batch)[part].item() for each in (network, grown)))
print(*(int(validation.clearly_fewer({{*later}}, {{*range(98)}})) for later in (range(3, 99), range(80))))
"""
    *networks, verdicts = (list(map(float, line.split())) for line in python("-c", learn).splitlines()[-3:])
    for before, after, small, grown in networks:
        assert after < before / 2 and grown == pytest.approx(small, rel=1e-3)
    assert verdicts == [0, 1], "a later checkpoint is kept unless it reads clearly fewer photos"


def test_a_checkpoint_of_the_first_networks_loads_with_every_weight_in_place(tmp_path):
    shapes = Path(__file__).with_name("checkpoint-version-1.json").read_text()
    load = f"""
import torch
from pathlib import Path
from lastbone.training.checkpoints import load_checkpoint
from lastbone.training.earlier_checkpoints import upgraded
for model, shapes in {shapes}.items():
    old = {{key: torch.rand(shape) if shape else torch.tensor(5) for key, shape in shapes.items()}}
    path = Path({str(tmp_path)!r}, model + ".pt")
    torch.save(dict(format=1, model=model, weights=old, progress=dict(seconds=1, steps=2, views=3)), path)
    loaded = load_checkpoint(model, path)
    new = loaded.best.state_dict()
    old = upgraded(dict(model=model, weights=old))["weights"]
    kept = [torch.equal(new[key][: len(each)] if each.ndim else new[key], each) for key, each in old.items()]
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
    write_scenes(tmp_path, 110, partial(practice_scene, 1))
    commands(["calibrate", tmp_path, "--tables", 30, "--out", tmp_path / "fitted.json"])
    fitted, shipped = (
        json.loads((folder / "fitted.json").read_text()) for folder in (tmp_path, bundled("models"))
    )
    assert fitted != shipped
    assert {name: model["inputs"] for name, model in fitted["models"].items()} == {
        name: model["inputs"] for name, model in shipped["models"].items()
    }


def test_the_shipped_checkpoints_export_to_the_shipped_weights(tmp_path):
    lines = [
        ["export", model, bundled("models") / f"{model}.pt", "--out"] for model in ("detector", "reader")
    ]
    commands(*([*line, tmp_path / f"{line[1]}.onnx"] for line in lines))
    shipped, fresh = (tiles_read(folder)["tiles"] for folder in ("", tmp_path))
    assert [tile["values"] for tile in fresh] == [tile["values"] for tile in shipped]
    for new, old in zip(fresh, shipped, strict=True):
        # The shipped networks work in int8, and these do not.
        assert new["corners"] == [pytest.approx(corner, abs=1.5) for corner in old["corners"]]


def test_ultralytics_loads_the_dataset(scenes):
    load = f"""
from ultralytics.data.dataset import YOLODataset
about = {{"names": {{0: "face", 1: "back"}}, "channels": 3}}
data = YOLODataset({str(scenes / "images/train")!r}, task="obb", data=about, augment=False)
print(len(data), sum(len(label["cls"]) for label in data.labels))
"""
    lines = sum(len(file.read_text().splitlines()) for file in (scenes / "labels/train").glob("*.txt"))
    assert python("-c", load, YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false").split()[-2:] == ["15", str(lines)]


def test_the_recipe_gives_commands_that_exist_and_blends_its_two_runs(tmp_path):
    recipe = f"""
import runpy
from lastbone.bundled import bundled
from lastbone.cli import main
from lastbone.training.checkpoints import load_checkpoint, save_checkpoint

def parsed(name, *arguments):
    asked = main.commands[name].make_context(name, list(map(str, arguments))).params
    made = asked.get("out") or asked["folder"] / "truth.jsonl"
    made.parent.mkdir(parents=True, exist_ok=True)
    made.touch()
    if name == "train":  # adds 1 to some weights
        run = load_checkpoint(arguments[0], asked["start"])
        next(run.best.parameters()).data += 1
        save_checkpoint(arguments[0], run, made)

recipe = runpy.run_path({str(Path(__file__).parents[2] / "scripts/make_models.py")!r})["main"]
recipe.__globals__["lastbone"] = parsed
recipe()
for model in ("detector", "reader"):
    folders = bundled("models"), {str(tmp_path / "models")!r}
    was, now = (next(load_checkpoint(model, f"{{x}}/{{model}}.pt").best.parameters()) for x in folders)
    print(round((now - was).mean().item(), 2))
"""
    assert python("-c", recipe, tmp_path, "--from", bundled("models")).split()[-2:] == ["2.0", "1.67"]
    made, shipped = (
        {x.name for x in y.glob("*.*") if x.suffix != ".md"} for y in (tmp_path / "models", bundled("models"))
    )
    assert made == shipped
