"""The shipped weights on generated photos, one kind of trouble at a time."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from staging import hand_stage, snap, stage_for, table_stage, verdict

import lastbone
from lastbone.bundled import bundled
from lastbone.game import Tile
from lastbone.native.photo import NativePhoto
from lastbone.training.evaluation import judge_file
from lastbone.training.folders import labelled_rows
from lastbone.training.scenes import hands, props, surfaces
from lastbone.training.scenes.chance import filled
from lastbone.training.scenes.effects import streak
from lastbone.training.scenes.exam import misplay
from lastbone.training.scenes.showcase import clear_room
from lastbone.training.scenes.solids import Things, flat_tile

SAMPLES = bundled("datasets/samples")
seeds = pytest.mark.parametrize("seed", range(3))
faces = pytest.mark.parametrize("numerals", [True, False])


def advice(result):
    return " ".join(result.answer.warnings)


@pytest.mark.parametrize("row", labelled_rows(SAMPLES), ids=lambda row: row["image"])
def test_every_sample_is_read_exactly_and_surely(row):
    result = judge_file(SAMPLES, row)
    assert not result.faults
    assert not result.answer.reading.all_doubts


@seeds
@faces
def test_touching_tiles_get_one_outline_each(seed, numerals):
    assert not verdict(*snap(hand_stage(seed, 14, hands.rows, True, numerals=numerals, top=12))).faults


@seeds
@pytest.mark.parametrize("arrange", [hands.rack, hands.standing])
def test_racked_and_standing_tiles(seed, arrange):
    result = verdict(*snap(hand_stage(seed, 10 if arrange is hands.rack else 3, arrange), tilt=55))
    assert not result.faults
    assert len(result.answer.groups) == 1


@faces
def test_one_tile_filling_the_frame(numerals):
    picture, row = snap(hand_stage(1, [(5, 3)], numerals=numerals), scale=300, tilt=0, margin=0.2)
    (left, top), (right, bottom) = (edge(row["corners"][0], 0).astype(int) for edge in (np.min, np.max))
    assert not verdict(picture[top - 20 : bottom + 20, left - 20 : right + 20].copy(), row).faults


@seeds
def test_pale_pips(seed):
    pale = (np.array([238, 205, 110], np.float32), np.array([175, 175, 178], np.float32)) * 10
    assert not verdict(*snap(hand_stage(seed, numerals=False, top=12, inks=pale))).faults


@seeds
@pytest.mark.parametrize(("plastic", "ink"), [((20, 110, 75), 240), ((235, 235, 230), 30)])
def test_tiles_the_colour_of_the_cloth(seed, plastic, ink):
    plastic, ink = np.array(plastic, np.float32), np.full(3, ink, np.float32)
    stage = hand_stage(seed, numerals=False, top=6, body=plastic, inks=(ink,) * 19, divider_ink=ink)
    room = clear_room(stage, True)
    room.cloth = filled((*surfaces.SIZE, 3), plastic * 0.95)
    assert not verdict(*snap(stage, room=room)).faults


@pytest.mark.parametrize("painter", surfaces.PAINTERS, ids=lambda painter: painter.__name__)
def test_cloth_coins_dice_and_score_pads_are_not_tiles(painter):
    stage = stage_for(surfaces.PAINTERS.index(painter))
    for n, kind in enumerate(("coin", "die", "die", "paper", "pencil")):
        stage.things.under.append(
            props.prop(stage.rng, np.array([2.5 * n - 5, 4.0 * (kind == "paper") - 2]), kind)
        )
    room = clear_room(stage, True)
    room.cloth = painter(stage.rng, np.array([200, 190, 170], np.float32))
    answer = lastbone.score_photo(NativePhoto(snap(stage, room=room, margin=4)[0]))
    assert answer.tiles == ()
    assert answer.needs_review


@seeds
def test_face_down_tiles_are_left_out_and_the_double_blank_is_not(seed):
    stage = stage_for(seed, 6, numerals=False)
    dealt = [
        (stage.style, values, up)
        for values, up in (((0, 0), True), ((6, 2), True), ((1, 1), False), ((2, 1), False))
    ]
    stage.put(hands.scattered(stage.rng, dealt, False))
    assert verdict(*snap(stage)).answer.score == 58


@seeds
@pytest.mark.parametrize("wiped", ["half", "tile"])
def test_glare_that_wipes_the_pips_is_flagged(seed, wiped):
    picture, row = snap(hand_stage(seed, [(5, 3), (6, 1), (4, 2)], numerals=False))
    a, b, c, d = np.array(row["corners"][0])
    spot = np.zeros(picture.shape[:2], np.float32)
    cv2.fillConvexPoly(
        spot,
        np.int32([a, b, c, d] if wiped == "tile" else [a, b, b * 0.55 + c * 0.45, a * 0.55 + d * 0.45]),
        1,
    )
    glare = np.clip(cv2.GaussianBlur(spot, (0, 0), 3) * 2, 0, 1)[..., None]
    result = verdict((picture * (1 - glare) + 255 * glare).astype(np.uint8), row)
    assert result.faults
    assert result.answer.needs_review


@seeds
def test_a_marker_standing_on_a_number_is_flagged(seed):
    stage = hand_stage(seed, [(5, 3), (6, 1), (4, 2)])
    under = stage.things.flat[0]
    stage.things.above.append(props.marker(stage.rng, under.points(np.array([0, 0.5]))[:2], under.depth))
    assert verdict(*snap(stage, tilt=0)).answer.needs_review


@seeds
def test_a_neighbours_rack_is_a_group_of_its_own(seed):
    stage = hand_stage(seed, 5, hands.rack, True)
    stage.put(hands.rack(stage.rng, stage.deal(4), True), 0.1, (2, 12))
    answer = verdict(*snap(stage, tilt=55, scale=60)).answer
    assert sorted(len(group.tiles) for group in answer.groups) == [4, 5]
    assert answer.needs_review


@seeds
def test_an_unfamiliar_set_is_right_or_flagged(seed):
    stage = stage_for(seed, numerals=False, top=12)
    strewn = tuple(
        stage.rng.permutation([(x, y) for x in (-1, -0.3, 0.4, 1) for y in (-1, -0.4, 0.3, 1)])[:n]
        for n in range(19)
    )
    stage.style = replace(stage.style, face=replace(stage.style.face, patterns=strewn))
    stage.put(hands.scattered(stage.rng, stage.deal(8), False))
    assert not verdict(*snap(stage)).silent


def test_a_tile_cut_by_the_frame_is_flagged():
    picture, row = snap(hand_stage(2, 4, hands.rows))
    corners = np.array(row["corners"])
    cut = int(corners[..., 0].max() - 0.4 * np.ptp(corners[corners[..., 0].mean(1).argmax(), :, 0]))
    assert "cut off" in advice(verdict(picture[:, :cut].copy(), row))


def test_a_repeated_tile_and_one_outside_the_set_are_reported_as_seen():
    picture, row = snap(hand_stage(1, [(5, 3), (3, 5), (12, 1)]))
    result = verdict(picture, row | {"set": 9})
    assert not result.faults
    assert "more than once" in advice(result)
    assert "double-9" in advice(result)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), "blurred"),
        (lambda picture: cv2.filter2D(picture, -1, streak(15, 0.3)), "blurred"),
        (lambda picture: picture // 11, "dark"),
        (lambda picture: cv2.resize(picture, None, fx=0.28, fy=0.28, interpolation=cv2.INTER_AREA), "small"),
    ],
)
def test_a_poor_photo_is_flagged_with_its_cause(spoil, cause):
    picture, row = snap(hand_stage(1))
    assert cause in advice(verdict(spoil(picture), row))


@seeds
@pytest.mark.parametrize("hub", [False, True])
def test_a_table_with_a_boneyard_and_clutter(seed, hub):
    stage = table_stage(seed, 40, hub=hub)
    stage.clutter(2, boneyard=8)
    assert not verdict(*snap(stage, "layout", scale=40, tilt=30, margin=4)).faults


@seeds
def test_a_wrong_play_is_reported_and_not_corrected(seed):
    stage = table_stage(seed, 9, "block", top=9)
    misplay(stage)
    picture, row = snap(stage, "layout", "block")
    assert row["mismatches"]
    assert not verdict(picture, row).faults


def test_one_photo_of_my_rack_and_the_table_gives_my_plays():
    row = next(row for row in labelled_rows(SAMPLES) if row["image"] == "rack-and-table.jpg")
    mine = [tuple(tile) for tile, standing in zip(row["tiles"], row["standing"], strict=True) if standing]
    seen, typed = (lastbone.check_table(SAMPLES / row["image"], hand) for hand in (None, mine))
    assert set(seen.hand) == set(typed.hand)
    assert set(seen.plays) == set(typed.plays) != set()


def test_one_photo_of_everybodys_hands_gives_a_score_for_each():
    answer = lastbone.score_photo(SAMPLES / "three-hands.jpg")
    assert sorted(len(group.tiles) for group in answer.groups) == [2, 3, 4]
    assert sum(group.score for group in answer.groups) == answer.score
    assert answer.needs_review


def test_a_black_chain_with_no_seams_or_dividers():
    verdicts = [black_chain(seed) for seed in range(8)]
    assert not any(each.silent for each in verdicts)
    assert sum(not each.faults for each in verdicts) >= 7


def black_chain(seed):
    black, white = np.full(3, 22, np.float32), np.full(3, 235, np.float32)
    plain = {
        "body": black,
        "inks": (white,) * 19,
        "divider_ink": black,
        "spinner": 0,
        "bevel": 0,
        "emboss": 0,
    }
    stage = stage_for(seed, 6, numerals=False, rounding=0.01, length=2.0, **plain)
    chain = [(2, 5), (5, 5), (5, 3), (3, 1), (1, 4), (4, 6)]
    laid = [flat_tile(stage.style, values, np.array([2.0 * n, 0]), 0) for n, values in enumerate(chain)]
    stage.put(Things(flat=laid))
    room = clear_room(stage, True)
    room.cloth, room.gloss = filled((*surfaces.SIZE, 3), np.full(3, 160, np.float32)), 0
    return verdict(*snap(stage, room=room, scale=36, tilt=0, margin=3))


@seeds
def test_a_table_seen_from_a_chair(seed):
    stage = table_stage(seed, 20, top=9)
    assert not verdict(*snap(stage, "layout", scale=60, tilt=60)).faults


def test_a_hand_taken_for_a_table_is_flagged():
    assert lastbone.check_table(SAMPLES / "hand-pips.jpg").needs_review


def test_one_large_tile_does_not_hide_a_table_of_small_ones():
    small, row = snap(hand_stage(2, [(6, 2), (4, 1), (5, 3)], numerals=False), scale=26, tilt=0, margin=1)
    large, _ = snap(hand_stage(2, [(3, 2)], numerals=False), scale=240, tilt=0, margin=0.3)
    picture = np.full((1440, 2560, 3), small[2, 2], np.uint8)
    picture[: len(large), : large.shape[1]] = large
    picture[-len(small) :, -small.shape[1] :] = small
    found = {*map(Tile.of, lastbone.score_photo(NativePhoto(picture)).tiles)}
    assert found >= {*map(Tile.of, row["tiles"])}
