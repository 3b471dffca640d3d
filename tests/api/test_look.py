"""The one button: a photo is seen once, and then taken for a hand, the table or a round's end."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from staging import hand_stage, round_end_stage, snap, table_stage

import lastbone
from lastbone.api.photos import interpret_photo
from lastbone.bundled import bundled
from lastbone.camera.pipeline import Interpretation
from lastbone.cli import main
from lastbone.native import photo_files
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import hands, tables

SAMPLES = bundled("datasets/samples")
seeds = pytest.mark.parametrize("seed", range(3))


def answer(*arguments):
    return json.loads(CliRunner().invoke(main, [*map(str, arguments), "--json"]).stdout)


@pytest.mark.parametrize(
    ("photo", "shows", "command"),
    [("rack", "hand", "score"), ("rack-and-table", "table", "table"), ("three-hands", "round", "round")],
)
def test_look_gives_the_answer_of_the_command_for_what_it_shows(photo, shows, command):
    path = SAMPLES / f"{photo}.jpg"
    assert answer("look", path) == answer(command, path) | {"shows": shows}
    assert " shows " in CliRunner().invoke(main, ["look", str(path)]).stdout.splitlines()[0]


@seeds
def test_a_few_loose_tiles_beside_a_layout_are_no_rounds_end(seed):
    stage = table_stage(seed, 16)
    for bearing in (0.3, 1.1, 1.9):
        tables.seat(stage, hands.scattered(stage.rng, stage.deal(1), False), bearing, 2)
    assert lastbone.look(NativePhoto(snap(stage, scale=40)[0])).shows == "table"


@seeds
def test_a_hand_set_out_with_wide_gaps_is_a_hand(seed):
    stage = hand_stage(seed, 4)
    stage.put(hands.scattered(stage.rng, stage.deal(3), False), 0, stage.beside(3))
    assert lastbone.look(NativePhoto(snap(stage, scale=40)[0])).shows == "hand"


@seeds
def test_the_number_of_players_tells_two_hands_from_a_few_spares(seed):
    seen = interpret_photo(NativePhoto(snap(round_end_stage(seed, [2, 3])[0], scale=40)[0]))
    assert (seen.subject(players=3), seen.subject(players=9)) == ("round", "table")


def test_a_large_photo_is_decoded_once_and_another_subject_or_set_runs_no_network(monkeypatch):
    decoded, runs, decode = [], [], photo_files._decode
    monkeypatch.setattr(photo_files, "_decode", lambda *asked: decoded.append(1) or decode(*asked))
    picture = snap(hand_stage(1, [(17, 3), (5, 5), (16, 9)], top=18), scale=420)[0]
    file = NativePhoto.jpeg(NativePhoto.resized(picture, (4032, 4032 * picture.shape[0] // picture.shape[1])))
    seen = interpret_photo(file, 15, networks=lambda *asked: runs.append(1) or run_onnx(*asked))
    once = len(runs)
    assert seen.reading("hand").needs_review and seen.reading("table").tiles and seen.reading("round").tiles
    assert not Interpretation(seen.seen, seen.fitted, 18).reading("hand").needs_review
    assert (len(decoded), len(runs)) == (1, once)


def test_detections_go_to_supervision_with_no_torch():
    code = f"""
import json, sys
sys.modules["tor" + "ch"] = None
import lastbone, numpy
found = lastbone.detect({str(SAMPLES / "hand-pips.jpg")!r})
none = lastbone.detect(numpy.zeros((99, 99), "uint8"))
boxes = found.to_supervision()
print(json.dumps([boxes["class_name"].tolist(), boxes.xyxy.tolist(), len(none.to_supervision())]))
"""
    names, boxes, none = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    tiles = lastbone.detect(SAMPLES / "hand-pips.jpg")
    assert names == [f"{max(tile.values)}-{min(tile.values)}" for tile in tiles] and none == 0
    assert np.allclose(boxes, [[*np.min(tile.corners, 0), *np.max(tile.corners, 0)] for tile in tiles])
