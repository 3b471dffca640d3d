"""The shipped fit of likeness, on real crops whose reading is made doubtful by hand."""

from dataclasses import replace

import numpy as np
import pytest
from staging import hand_stage, snap, verdict

import lastbone
from lastbone.api.fitted import shipped_fit
from lastbone.camera.learning import read_at
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.likeness import likeness
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import hands

BLUE, RED, GREEN, BLACK = np.array([(30, 60, 200), (205, 35, 35), (20, 140, 60), (25, 25, 25)], np.float32)
BY_NUMBER = tuple({9: BLUE, 6: RED, 4: GREEN}.get(n, BLACK) for n in range(19))


def unmarked(seed, tiles, inks):
    """A set whose 9-9, turned round, has the very shape of its 6-6."""
    stage = hand_stage(seed, [])
    face = replace(stage.style.face, mark="none", turns=(0, 2))
    stage.style = replace(stage.style, face=face, inks=inks)
    stage.put(hands.scattered(stage.rng, [(stage.style, values, True) for values in tiles], False))
    return snap(stage)


def said_of_the_last_half(picture, row, between):
    """What likeness adds to each value, when the reader cannot choose between two."""
    reader = HalfReader(NativePhoto(picture), run_onnx)
    tiles = read_at(reader, np.array(row["corners"]))
    turns = np.log(np.exp(tiles.faces[-1, 1]).sum(0))
    tiles.faces[-1, 1] = -25
    tiles.faces[-1, 1, list(between)] = turns + np.log(0.5)
    said = likeness(reader, tiles, shipped_fit())
    assert not said[tiles.values.max(2) > 0.999].any(), "sure halves are left as they were read"
    return said[-1, 1]


@pytest.mark.parametrize("seed", range(6))
def test_a_doubtful_half_leans_to_its_like_however_it_lies(seed):
    true, rival, other = np.random.default_rng(seed).choice([1, 2, 3, 4, 5, 7, 8], 3, replace=False).tolist()
    said = said_of_the_last_half(
        *unmarked(seed, [(true, rival), (other, true)], (BLACK,) * 19), (true, rival)
    )
    assert said[true] > said[rival] + np.log(2)


def test_an_unlike_number_loses_to_one_that_is_not_shown():
    said = said_of_the_last_half(*unmarked(1, [(7, 4), (4, 5), (7, 2)], (BLACK,) * 19), (4, 2))
    assert said[4] < 0 < said[2]


@pytest.mark.parametrize("seed", range(4))
def test_an_unmarked_blue_double_nine_is_known_by_a_blue_nine_and_a_red_six(seed):
    assert not verdict(*unmarked(seed, [(9, 4), (6, 2), (9, 9), (4, 7)], BY_NUMBER)).faults


@pytest.mark.parametrize("seed", range(4))
def test_in_one_ink_it_is_asked_about_and_a_second_photo_does_not_drop_the_question(seed):
    picture, row = unmarked(seed, [(9, 4), (6, 2), (9, 9), (4, 7)], (BLACK,) * 19)
    assert verdict(picture, row).answer.needs_review
    both = lastbone.score_together([NativePhoto(picture), NativePhoto(picture[::-1, ::-1].copy())])
    assert len(both.tiles) == 4 and both.needs_review
