"""The shipped weights: no tile vanishes, and none is made up."""

from dataclasses import replace

import numpy as np
import pytest
from staging import HOME, hand_stage, round_end_stage, snap, stage_for, table_stage, verdict

import lastbone
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import covers, hands, surfaces, tables
from lastbone.training.scenes.arms import arm
from lastbone.training.scenes.chance import filled
from lastbone.training.scenes.designs import any_design
from lastbone.training.scenes.effects import under_blinds
from lastbone.training.scenes.showcase import clear_room

seeds = pytest.mark.parametrize("seed", range(3))
BLACK, WHITE = np.full(3, 24, np.float32), np.full(3, 235, np.float32)


def kinds(answer):
    return {doubt.kind for doubt in answer.doubts}


def designed(parts):
    plain = dict.fromkeys(("patch", "frame", "ground", "pattern", "mark"), "none") | {"place": "centre"}
    design = replace(any_design(np.random.default_rng(0)), **plain | parts)
    return verdict(*snap(hand_stage(2, 8, design=design), scale=64))


def designs(*each):
    return pytest.mark.parametrize("parts", each, ids=lambda parts: " ".join(parts.values()))


@designs(
    {"shape": "disc", "patch": "reversed"},
    {"shape": "disc", "frame": "line"},
    {"ground": "by number"},
    {"pattern": "marble"},
    {"shape": "hexagon", "patch": "reversed"},
)
def test_numerals_in_a_design(parts):
    assert not designed(parts).faults


@designs({"place": "corner", "mark": "picture"}, {"mark": "pips"}, {"frame": "brackets", "mark": "roman"})
def test_a_small_numeral_beside_a_large_mark_is_read_or_asked_about(parts):
    assert not designed(parts).silent


@seeds
def test_small_tiles_in_the_shadow_of_a_blind(seed):
    stage = stage_for(seed, 9, numerals=False)
    for place in ((-9, 6), (-3, -6), (10, 3), (4, 8)):
        stage.put(hands.scattered(stage.rng, stage.deal(1), False), 0, place)
    room = clear_room(stage, True)
    room.cloth = filled((*surfaces.SIZE, 3), stage.style.body * 0.95)
    picture, row = snap(stage, room=room, scale=30, tilt=35, margin=12)
    assert not verdict(under_blinds(stage.rng, picture, 30), row).faults


@pytest.mark.parametrize("seed", range(6))
def test_a_tile_that_shows_only_its_blank_half_is_asked_about(seed):
    stage = hand_stage(seed, [(7, 0), (6, 2), (5, 3), (4, 1)], numerals=False, top=9)
    covers.cover(stage, stage.things.flat[0], ("tile", "paper", "finger")[seed % 3], 1)
    assert not verdict(*snap(stage, margin=3)).silent


@seeds
def test_an_arm_over_whole_tiles_of_a_hand_is_asked_about(seed):
    stage = hand_stage(seed, 7, hands.rows, True)
    nearest = max(stage.things.flat, key=lambda tile: tile.origin[0])
    stage.things.above += arm(stage.rng, nearest.origin[:2] + np.array([0.5, -4.5]), np.pi / 2)
    assert "arm" in kinds(verdict(*snap(stage, tilt=0, margin=7)).answer)


@pytest.mark.parametrize("seed", range(8))
def test_draughts_knobs_and_scraps_of_the_tiles_own_colour_are_no_double_blank(seed):
    black = {"body": BLACK, "inks": (WHITE,) * 19, "divider_ink": WHITE} if seed % 2 else {}
    stage = hand_stage(seed, [(6, 2), (5, 3), (4, 1), (3, 0)], numerals=False, top=6, **black)
    stage.subject += [piece.origin[None] for piece in stage.lookalikes(amid=False)]
    assert not verdict(*snap(stage, margin=2.5)).faults


@seeds
def test_the_double_blank_of_a_set_with_dividers_is_sure(seed):
    answer = verdict(*snap(hand_stage(seed, [(0, 0), (6, 2), (5, 3)], numerals=False, top=6))).answer
    assert (answer.score, answer.needs_review) == (66, False)


def from_above(stage, margin=7):
    """As a fixed camera sees a whole table."""
    return snap(stage, "layout", scale=25, tilt=4, margin=margin)


@seeds
def test_a_boneyard_that_runs_out_of_the_picture_and_racks_edge_on_are_no_tiles(seed):
    stage = table_stage(seed, 5)
    stage.things.add(hands.scattered(stage.rng, stage.deal(20, face_up=False), False), 0, (10, 9))
    for bearing in (np.pi, -np.pi / 2):
        at = 8 * np.array([np.cos(bearing), np.sin(bearing)])
        stage.things.add(hands.rack(stage.rng, stage.deal(6), True), bearing + np.pi / 2, at)
    result = verdict(*from_above(stage))
    # The tops of a rack's tiles may be asked about, as a place.
    assert not result.faults and kinds(result.answer) <= {"unread"}


@seeds
def test_a_sharp_picture_of_small_tiles_is_not_blurred(seed):
    stage = stage_for(seed)
    tables.play_out(stage, HOME, 25)
    covers.cover(stage, stage.things.flat[-1], "paper")
    assert not {"blurred", "small"} & kinds(verdict(*from_above(stage)).answer)


def test_a_round_is_not_over_while_a_rack_holds_tiles():
    def doubts(seed, held):
        stage = round_end_stage(seed, [2, 3, 2])[0]
        stage.put(hands.rack(stage.rng, stage.deal(held), True, 7), 0, (0, -16))
        stage.subject.append(np.array([[0, -16, 0]]))
        return kinds(lastbone.score_round(NativePhoto(from_above(stage, 4)[0])))

    full, empty = ([doubts(seed, held) for seed in range(10)] for held in (4, 0))
    # From above, a back board hides some racks' tiles, and others show only a strip of plastic.
    assert sum(map(bool, full)) >= 8 and sum("still-standing" in each for each in full) >= 6
    assert not any("still-standing" in each for each in empty)
