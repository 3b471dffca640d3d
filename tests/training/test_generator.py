import json

import numpy as np
import pytest
from click.testing import CliRunner
from staging import hand_stage, snap

from lastbone.camera import shapes
from lastbone.cli import main
from lastbone.training.scenes import fonts, pips
from lastbone.training.scenes.exam import SMALLEST_WIDTH, exam_scene
from lastbone.training.scenes.practice import practice_scene
from lastbone.training.scenes.shots import narrowest


def test_a_seed_fixes_a_scene():
    (first, row), (again, same), (other, _) = practice_scene(5, 1), practice_scene(5, 1), practice_scene(6, 1)
    assert (first == again).all() and row == same
    assert (first != other).any()


@pytest.mark.parametrize("value", range(19))
def test_every_pip_pattern_has_that_many_separate_pips(value):
    rng = np.random.default_rng(value)
    for _ in range(30):
        assert len({tuple(point) for point in pips.pattern(rng, value).round(2)}) == value


def test_the_first_corners_are_at_the_first_value():
    picture, row = snap(hand_stage(1, [(9, 0)], numerals=False))
    nine, blank = (
        half[12:34, 12:36].std() for half in shapes.cut_halves(picture, np.array(row["corners"][0]))
    )
    assert nine > 3 * blank


def test_no_test_font_can_be_trained_on():
    pairs = [(a, b) for a in fonts.TRAINING_FAMILIES for b in fonts.TEST_FAMILIES]
    assert not [(a, b) for a, b in pairs if a.startswith(b) or b.startswith(a)]


@pytest.mark.parametrize("number", range(4))
def test_test_scenes_show_every_tile_once_and_large_enough(number):
    _, row = exam_scene(1, number)
    assert len({frozenset(tile) for tile in row["tiles"]}) == len(row["tiles"])
    assert narrowest(row) >= SMALLEST_WIDTH
    assert row["scene"] != "layout" or len(row["joints"]) == len(row["tiles"]) - 1


def test_generating_resumes_after_being_stopped_mid_line(tmp_path):
    def generate(folder, count):
        assert (
            CliRunner().invoke(main, ["generate", str(tmp_path / folder), "--count", str(count)]).exit_code
            == 0
        )
        return tmp_path / folder / "truth.jsonl"

    truth = generate("stopped", 3)
    truth.write_bytes(truth.read_bytes()[:-40])
    assert generate("stopped", 5).read_text() == generate("whole", 5).read_text()
    assert len([json.loads(line) for line in truth.read_text().splitlines()]) == 5
