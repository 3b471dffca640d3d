"""What a user of Ultralytics brings and expects. These also run against the wheel, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest
from click.testing import CliRunner
from PIL import Image

from lastbone.bundled import bundled
from lastbone.cli import main
from lastbone.training.examples import load_examples
from lastbone.training.folders import labelled_rows

SAMPLES = bundled("datasets/samples")
ROWS = {row["image"]: row for row in labelled_rows(SAMPLES)}
PARTS = {"train": "hand-pips.jpg", "valid": "hand-numerals.jpg", "test": "rack.jpg"}
# A copy of the example in docs/api.md, which is not in the wheel. tests/test_docs.py holds the two alike.
EXAMPLE = """\
import cv2
import supervision as sv
import lastbone

model = lastbone.Model(top=12)
result = model.predict("hand.jpg")[0]
cv2.imwrite("boxes.jpg", result.plot())
detections = sv.Detections.from_ultralytics(result)
print(*detections["class_name"])
print(result.obb.xyxyxyxy.shape, result.needs_review)
"""


def python(folder, *arguments, **environment):
    """In its own process, since importing Ultralytics patches Pillow."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env=os.environ | environment)


def lastbone(folder, *arguments, **environment):
    return python(folder, "-c", "from lastbone.cli import main; main()", *arguments, **environment)


def name(tile):
    return f"{max(tile)}-{min(tile)}"


def export(folder, shape=lambda corners: corners):
    """As Roboflow writes one. It has lost which half shows which number."""
    names = sorted({name(tile) for image in PARTS.values() for tile in ROWS[image]["tiles"]})
    (folder / "data.yaml").write_text(f"train: ../train/images\nnc: {len(names)}\nnames: {names}\n")
    for part, image in PARTS.items():
        for kind in ("images", "labels"):
            (folder / part / kind).mkdir(parents=True)
        shutil.copy(SAMPLES / image, folder / part / "images/a.rf.1.jpg")
        with Image.open(SAMPLES / image) as picture:
            outlines = np.array(ROWS[image]["corners"]) / picture.size
        lines = [
            " ".join(map(str, [names.index(name(tile)), *shape(np.roll(outline, n, 0)).ravel()]))
            for n, (tile, outline) in enumerate(zip(ROWS[image]["tiles"], outlines, strict=True))
        ]
        (folder / part / "labels/a.rf.1.txt").write_text("\n".join(lines))
    return folder


def polygon(corners):
    """Anticlockwise, with a point in the middle of each side."""
    return np.stack([corners, (corners + np.roll(corners, -1, 0)) / 2], 1).reshape(-1, 2)[::-1]


def upright(corners):
    return np.array([corners.mean(0), np.ptp(corners, axis=0)])


def test_the_example_plots_and_converts(tmp_path):
    shutil.copy(SAMPLES / "hand-pips.jpg", tmp_path / "hand.jpg")
    done = python(tmp_path, "-c", EXAMPLE)
    names, shape = done.stdout.splitlines()[-2:]
    assert sorted(names.split()) == sorted(map(name, ROWS["hand-pips.jpg"]["tiles"])), done.stderr
    assert shape == "torch.Size([7, 4, 2]) False"
    assert (tmp_path / "boxes.jpg").stat().st_size > 10_000


def test_boxes_lie_on_their_tiles_in_each_source_and_an_empty_frame_has_none(tmp_path):
    predict = f"""
import cv2, json, lastbone, numpy as np, torch
frames = [cv2.imread({str(SAMPLES / "hand-numerals.jpg")!r}), np.zeros((90, 120, 3), np.uint8)]
model = lastbone.Model()
first, empty = model(frames, stream=True)
boxes = zip(first.obb.cls.tolist(), first.obb.xyxyxyxy.tolist())
padded = np.pad(frames[0], [(0, -side % 32) for side in frames[0].shape[:2]] + [(0, 0)], "edge")
tensor = torch.from_numpy(padded).flip(2).permute(2, 0, 1)[None].repeat(2, 1, 1, 1) / 255
alike = [sorted(each.obb.cls.tolist()) == sorted(first.obb.cls.tolist()) for each in model.predict(tensor)]
alike.append(bool((model(tensor)[0].orig_img == padded).all()))
print(json.dumps([{{first.names[n]: box for n, box in boxes}}, alike, len(empty.obb), empty.needs_review]))
"""
    done = python(tmp_path, "-c", predict)
    boxes, alike, *empty = json.loads(done.stdout.splitlines()[-1])
    assert alike == [True] * 3
    assert empty == [0, True]
    row = ROWS["hand-numerals.jpg"]
    for tile, corners in zip(row["tiles"], row["corners"], strict=True):
        apart = np.linalg.norm(np.array(boxes[name(tile)])[:, None] - corners, axis=2)
        assert apart.min(0).max() < 14


@pytest.mark.parametrize("shape", [lambda corners: corners, polygon, upright])
def test_an_export_is_evaluated_whole_or_in_part(tmp_path, shape):
    export(tmp_path, shape)
    for folder, photos in ((tmp_path, 3), (tmp_path / "test", 1)):
        figures = json.loads(CliRunner().invoke(main, ["evaluate", str(folder), "--json"]).stdout)["all"]
        assert (figures["photos"], figures["exact"]) == (photos, photos)


@pytest.mark.parametrize("shape", [lambda corners: corners, polygon])
def test_training_learns_each_number_at_its_own_end_and_never_from_the_test_part(tmp_path, shape):
    examples = load_examples(export(tmp_path, shape))
    assert [example.held_out for example in examples] == [False, True]
    for example, image in zip(examples, PARTS.values(), strict=False):
        for label, tile, corners in zip(
            example.labels, *map(ROWS[image].get, ("tiles", "corners")), strict=True
        ):
            turned = np.abs(label.corners - corners).max() > 2
            assert np.roll(label.corners, 2 * turned, 0) == pytest.approx(np.array(corners), abs=2)
            assert tuple(label.values)[:: -1 if turned else 1] == tile


def test_both_networks_train_on_an_export(tmp_path):
    export(tmp_path)
    train = """
from lastbone.cli import main
for model in ("reader", "detector"):
    main(["train", model, ".", "--minutes", "0.001", "--workers", "0"], standalone_mode=False)
"""
    done = python(tmp_path, "-c", train)
    assert done.stdout.count(" of 1 photos exact") == 2, done.stderr
    assert all((tmp_path / f"runs/{model}.pt").exists() for model in ("reader", "detector"))


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("data.yaml", "nc: 3", "should list the classes"),
        ("data.yaml", "names: [", "should list the classes"),
        ("data.yaml", f"names: {['domino'] * 30}", 'the class "domino", which does not say'),
        ("data.yaml", f"names: {['19-2'] * 30}", 'the class "19-2"'),
        ("test/labels/a.rf.1.txt", "99 0.1 0.1 0.2 0.2", "class 99"),
        ("test/labels/a.rf.1.txt", "\n0 10 10 90 10 90 50 10 50", "Line 2 .* from 0 to 1"),
        ("test/labels/a.rf.1.txt", "0 0.1 0.1 0.2", "x and y for each corner"),
        ("test/labels/a.rf.1.txt", None, "has no labels"),
        ("test/images/a.rf.1.jpg", None, "has no pictures"),
        ("data.yaml", None, "neither a truth.jsonl nor the data.yaml"),
    ],
)
def test_an_export_that_will_not_do_is_told_what_it_lacks(tmp_path, file, text, cause):
    path = export(tmp_path) / file
    path.write_text(text) if text else path.unlink()
    with pytest.raises(ValueError, match=cause):
        labelled_rows(tmp_path / "test")


def test_upright_boxes_are_refused_for_training(tmp_path):
    with pytest.raises(ValueError, match="export oriented boxes"):
        load_examples(export(tmp_path, upright))


def test_the_weights_describe_themselves_and_those_of_another_version_are_refused(tmp_path):
    for model in ("detector", "reader"):
        network = onnx.load(bundled("models") / f"{model}.onnx")
        assert {"description", "license", "names", "input"} < {fact.key for fact in network.metadata_props}
        del network.metadata_props[:]
        onnx.save(network, tmp_path / f"{model}.onnx")
    done = lastbone(tmp_path, "score", SAMPLES / "rack.jpg", LASTBONE_MODELS=str(tmp_path))
    assert done.returncode and "lastbone export detector CHECKPOINT" in done.stderr
