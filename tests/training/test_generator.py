import json

import numpy as np
import pytest
from click.testing import CliRunner
from staging import hand_stage, snap, stage_for

from lastbone.camera import shapes
from lastbone.cli import main
from lastbone.game.games import rules_for
from lastbone.game.status import table_status
from lastbone.native.photo import NativePhoto
from lastbone.training.labels import from_row
from lastbone.training.scenes import fonts, hands, pips, tables
from lastbone.training.scenes.arms import arm
from lastbone.training.scenes.designs import LEFT_OUT, PARTS, any_design
from lastbone.training.scenes.doodles import doodle
from lastbone.training.scenes.exam import SMALLEST_WIDTH, exam_scene
from lastbone.training.scenes.makers import unfamiliar_style
from lastbone.training.scenes.practice import practice_scene
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import framed, narrowest
from lastbone.training.scenes.showcase import clear_room
from lastbone.training.scenes.solids import Solid, rounded
from lastbone.training.scenes.untidy import untidy_scene


def test_a_seed_fixes_a_scene():
    (first, row), (again, same), (other, _) = practice_scene(5, 1), practice_scene(5, 1), practice_scene(6, 1)
    assert (first == again).all() and row == same
    assert (first != other).any()


@pytest.mark.parametrize("value", range(19))
def test_every_pip_pattern_has_that_many_separate_pips(value):
    rng = np.random.default_rng(value)
    for _ in range(30):
        assert len({tuple(point) for point in pips.pattern(rng, value).round(2)}) == value


@pytest.mark.parametrize("value", range(10, 19))
def test_every_odd_pattern_has_that_many_separate_pips(value):
    rng = np.random.default_rng(value)
    for _ in range(60):
        assert len({tuple(point) for point in pips.odd_pattern(rng, value).round(2)}) == value


def test_a_label_says_which_half_is_hidden():
    stage = hand_stage(1, [(9, 0)])
    tile = stage.things.flat[0]
    stage.things.piled.append(
        Solid(rounded(1.2, 1), tile.points(np.array([0, 0.5]), -0.02), tile.axes, 0.01, tile.colour)
    )
    (label,) = from_row(snap(stage, tilt=0)[1])
    assert label.sight().mean(1).tolist() == [0] * 6 + [1] * 6


@pytest.mark.parametrize("game", ["long-beach-bones", "chicken-foot", "mexican-train", "block"])
@pytest.mark.parametrize("seed", range(4))
def test_a_table_played_out_breaks_no_rule(game, seed):
    stage = stage_for(seed, 12)
    tables.play_out(stage, game, 50)
    assert len(stage.layout.tiles) > 8
    assert not table_status(stage.layout, rules_for(game, 12)).problems


@pytest.mark.parametrize("number", [0, 1])
def test_untidy_scenes_hide_part_of_a_tile_and_never_all_of_one(number):
    visible = np.array(untidy_scene(1, number)[1]["visible"])
    assert visible.min() < 0.6 < visible.sum(1).min()


def test_the_first_corners_are_at_the_first_value():
    picture, row = snap(hand_stage(1, [(9, 0)], numerals=False))
    nine, blank = (
        half[12:34, 12:36].std()
        for half in shapes.cut_halves(picture, np.array(row["corners"][0]), NativePhoto.warped)
    )
    assert nine > 3 * blank


def test_no_test_font_can_be_trained_on():
    pairs = [(a, b) for a in fonts.TRAINING_FAMILIES for b in fonts.TEST_FAMILIES]
    assert not [(a, b) for a, b in pairs if a.startswith(b) or b.startswith(a)]
    assert all(any(word in name for word in fonts.LIKE_TEST_FAMILIES) for name in fonts.TEST_FAMILIES)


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


def test_no_left_out_design_is_trained_on_and_every_unfamiliar_set_has_one():
    rng = np.random.default_rng(0)
    trained = [vars(design) for _ in range(3000) if (design := any_design(rng)).shaped]
    for parts in LEFT_OUT:
        assert not any(parts.items() <= design.items() for design in trained)
    left_out = {kind for parts in LEFT_OUT if len(parts) == 1 for kind in parts.values()}
    for part, kinds in PARTS.items():
        assert {design[part] for design in trained} == kinds.keys() - left_out
    assert all(unfamiliar_style(rng).design.unfamiliar for _ in range(5))


def test_a_doodle_leaves_the_numerals_place_clear_and_marks_the_rest():
    rng, square = np.random.default_rng(0), 0.25 * (1 + 1j) * 1j ** np.arange(4)
    masks = np.array([doodle(rng, 64, square) for _ in range(200)])
    assert not masks[:, 18:46, 18:46].any()
    assert masks.min() >= 0 and masks.max() <= 1 and (masks.max((1, 2)) > 0.5).mean() > 0.9


def test_an_arm_and_the_tiles_of_a_rack_are_labelled_where_they_show():
    stage = hand_stage(1, 4, hands.rack)
    stage.things.above += arm(stage.rng, np.array([8, 0]), 0)
    view = framed([np.array([[-6, -5, 0], [16, 5, 0]])], 30, 0.9)
    drawn = render(clear_room(stage, True), stage.things, view)
    standing, reaching = (np.vstack(drawn.areas[matter]) for matter in ("standing", "arm"))
    faces = np.vstack([label.corners for label in drawn.labels])
    assert np.abs(standing.mean(0) - faces.mean(0)).max() < 30 and reaching[:, 0].min() > faces[:, 0].max()
