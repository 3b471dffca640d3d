"""The shipped weights on untidy tables: nothing is left over unnoticed."""

import json
from dataclasses import replace

import numpy as np
import pytest
from knowing import covering, seen_of
from staging import HOME, hand_stage, snap, stage_for, table_stage, verdict

import lastbone
from lastbone.api.fitted import shipped_fit
from lastbone.camera import shapes
from lastbone.camera.detect import survey
from lastbone.camera.pipeline import Interpretation
from lastbone.camera.read import read
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.reading import SURE_MARKER
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import covers, hands, surfaces, tables
from lastbone.training.scenes.chance import filled
from lastbone.training.scenes.laying import Habits, Layer
from lastbone.training.scenes.makers import seamless_style
from lastbone.training.scenes.showcase import clear_room
from lastbone.training.scenes.solids import Solid, flat_tile, rounded

seeds = pytest.mark.parametrize("seed", range(3))
faces = pytest.mark.parametrize("numerals", [True, False])


def pointed_at(answer, outline):
    """Whether a doubtful tile or a marked place lies on this outline."""
    places = [*answer.reading.unread, *(tile.corners for tile in answer.reading.tiles if tile.doubts)]
    return shapes.overlaps(np.reshape(places, (-1, 4, 2)), np.array([outline])).max(initial=0) > 0.3


def half_covered(seed, numerals, kind):
    for attempt in range(seed * 20, seed * 20 + 20):
        stage = hand_stage(attempt, 5, numerals=numerals, top=12)
        covers.cover(stage, stage.things.flat[0], kind)
        picture, row = snap(stage, margin=3)
        if min(row["visible"][0]) < 0.5 < max(row["visible"][0]):
            break
    return verdict(picture, row).answer, row["corners"][0]


@pytest.mark.parametrize("kind", covers.KINDS)
def test_a_covered_half_is_flagged_where_it_lies(kind):
    cases = [half_covered(seed, numerals, kind) for seed in range(3) for numerals in (True, False)]
    assert all(answer.needs_review for answer, _ in cases)
    # Under an arm, or beside a large sheet of the tiles' own colour, the other half can be missed.
    assert sum(not pointed_at(*case) for case in cases) <= (kind in ("paper", "arm"))


@seeds
@faces
def test_paper_the_colour_of_the_tile_is_not_a_blank_half(seed, numerals):
    stage = hand_stage(seed, [(5, 3), (6, 1), (4, 2)], numerals=numerals)
    under = stage.things.flat[0]
    above = under.points(np.array([0, 0.7]), -0.02)
    stage.things.piled.append(Solid(rounded(1.4, 1.3), above, under.axes, 0.01, under.colour))
    assert verdict(*snap(stage)).answer.needs_review


@seeds
def test_a_tile_laid_squarely_on_half_of_another_does_not_make_it_vanish(seed):
    stage = hand_stage(seed, [(9, 4)])
    under = stage.things.flat[0]
    stage.things.piled.append(
        replace(under, origin=under.points(np.array([0, 1]), -under.depth), values=(7, 2))
    )
    picture, row = snap(stage, margin=3)
    answer = verdict(picture, row).answer
    assert (7, 2) in [tuple(sorted(tile, reverse=True)) for tile in answer.tiles]
    assert pointed_at(answer, row["corners"][0])


@seeds
def test_the_backs_in_the_racks_opposite_are_not_double_blanks(seed):
    stage = stage_for(seed)
    tables.play_out(stage, HOME, 14)
    tables.others_racks(stage, 2, 0)
    assert not verdict(*snap(stage, "layout", scale=50, tilt=52, margin=8)).faults


@seeds
def test_small_white_tiles_far_apart_on_a_white_table(seed):
    stage = stage_for(seed, 9, numerals=False)
    for place in ((-16, 9), (-3, -10), (15, 4), (6, 11)):
        stage.put(hands.scattered(stage.rng, stage.deal(1), False), 0, place)
    room = clear_room(stage, True)
    room.cloth, room.shadow = filled((*surfaces.SIZE, 3), stage.style.body), 0.2
    assert not verdict(*snap(stage, room=room, scale=34, tilt=30, margin=6)).faults


@seeds
@pytest.mark.parametrize("tiles", [[(15, 15)], [(12, 5), (2, 15), (7, 3), (13, 4), (9, 6)]])
def test_a_mirrored_photo_is_read_right(seed, tiles):
    picture, row = snap(hand_stage(seed, tiles))
    assert not verdict(picture[:, ::-1].copy(), row).faults


@pytest.mark.parametrize(
    ("hand", "copies"), [([(6, 2), (5, 5), (9, 4), (3, 0), (12, 7), (8, 1)], 6), ([(6, 2)], 49)]
)
def test_many_copies_of_a_tile_are_read_as_seen(hand, copies):
    result = verdict(*snap(hand_stage(1, hand * copies, hands.rows), scale=40))
    assert not result.faults
    json.dumps(result.answer.to_json(), allow_nan=False)


@seeds
@pytest.mark.parametrize("value", range(13, 19))
def test_large_numbers_of_pips_are_counted(seed, value):
    assert not verdict(
        *snap(hand_stage(seed, [(value, 2), (1, value)], numerals=False, top=18), scale=70)
    ).faults


@seeds
def test_a_late_table_with_crowded_arms(seed):
    stage = stage_for(seed)
    tables.play_out(stage, HOME, 90)
    picture, row = snap(stage, "layout", scale=42, tilt=40)
    assert len(row["tiles"]) >= 60
    assert not verdict(picture, row).faults


@seeds
def test_trains_laid_like_bricks_well_clear_of_the_engine(seed):
    stage = stage_for(seed, 12, numerals=False)
    layer = Layer(
        stage.rng, "mexican-train", 12, stage.style.length, 3.5, Habits(bricks=1, slots=7, askew=0.1)
    )
    stage.lay(*tables.grown(stage.rng, layer, 12, 6, 28), [])
    assert not verdict(*snap(stage, "layout", "mexican-train", scale=44)).faults


@seeds
def test_train_markers_are_read_and_a_word_overrules_them(seed):
    stage = stage_for(seed, 12)
    tables.play_out(stage, "mexican-train", 24)
    while not (ends := tables.mark_trains(stage, on_tiles=False)):
        pass
    picture, row = snap(stage, "layout", "mexican-train", scale=44, margin=3)
    marked = [stage.layout.tiles[end] for end in ends]
    assert not verdict(picture, row | {"marked": marked}).faults
    told = lastbone.check_table(
        NativePhoto(picture), game="mexican-train", trains=[(marked[0], "Ann", False)]
    )
    assert sum(train.marked for train in told.status.trains) == len(marked) - 1


def test_a_faint_marker_is_believed_beside_a_trains_end_but_not_on_its_print():
    table = seen_of("6-6 6-2 2-5", game="mexican-train")
    on = covering(table, "5-2", "marker", 0.3)
    ends = table.tiles.outline[[1, 2]].mean(1)
    beside = replace(on, places=replace(on.places, outline=on.places.outline + 0.8 * (ends[1] - ends[0])))
    faint, sure = (
        max(tile.marker for tile in Interpretation(seen, shipped_fit(), 6).reading("table").tiles)
        for seen in (on, beside)
    )
    assert 0 < faint < SURE_MARKER < sure


@seeds
def test_a_rack_close_beside_the_line_stays_a_rack(seed):
    stage = stage_for(seed, 6, numerals=False)
    chain = [(2, 5), (5, 3), (3, 1), (1, 4), (4, 6), (6, 0)]
    stage.used.update(map(frozenset, chain))
    stage.things.flat += [
        flat_tile(stage.style, tile, np.array([2.05 * n - 5, 0]), 0) for n, tile in enumerate(chain)
    ]
    stage.subject += [tile.points(tile.outline) for tile in stage.things.flat]
    stage.put(hands.rack(stage.rng, stage.deal(4), True), 0, (0, -4.5))
    answer = lastbone.check_table(NativePhoto(snap(stage, scale=56, tilt=48)[0]), game="block")
    assert sorted((group.kind, len(group.tiles)) for group in answer.groups) == [("layout", 6), ("rack", 4)]


@seeds
def test_tiles_that_the_detector_misses_are_found_from_their_neighbours(seed):
    picture, row = snap(table_stage(seed, 7, "block", top=6, numerals=False))
    photo, truth = NativePhoto(picture), np.array(row["corners"])
    looks = [
        replace(
            look,
            candidates=look.candidates[
                shapes.apart(look.candidates.outline[:, None], truth[-3:]).min(1) > 0.5
            ],
        )
        for look in survey(photo, run_onnx)
    ]
    found = read(HalfReader(photo, run_onnx), shipped_fit(), looks).tiles
    assert (found.face == 0).sum() == 3
    named = np.sort(found.values.argmax(2)).tolist()
    assert sorted(named) == sorted(map(sorted, row["tiles"]))


@seeds
def test_a_studio_white_table_is_not_glare(seed):
    stage = hand_stage(seed, 6)
    room = clear_room(stage, True)
    room.cloth = filled((*surfaces.SIZE, 3), np.full(3, 400))
    assert "burnt-out" not in [
        doubt.kind for doubt in verdict(*snap(stage, room=room, margin=0.5)).answer.doubts
    ]


@seeds
def test_the_double_blank_of_a_set_with_no_dividers_is_counted_or_asked_about(seed):
    stage = stage_for(seed, 6)
    stage.style = seamless_style(stage.rng)
    dealt = [(stage.style, values, True) for values in ((0, 0), (6, 2), (5, 3), (4, 1))]
    stage.put(hands.scattered(stage.rng, dealt, False))
    picture, row = snap(stage)
    answer = verdict(picture, row).answer
    assert (0, 0) in answer.tiles or pointed_at(answer, row["corners"][0])


@seeds
def test_a_lone_small_tile_is_found_however_far_it_lies_from_the_rest(seed):
    stage = table_stage(seed, 12)
    stage.put(hands.scattered(stage.rng, stage.deal(1), False), 0, (38, 27))
    picture, row = snap(stage, scale=30, margin=3)
    assert sorted(map(sorted, verdict(picture, row).answer.tiles)) == sorted(map(sorted, row["tiles"]))


@seeds
@faces
def test_the_double_blank_that_opens_a_round_is_found_far_from_a_hand_and_the_boneyard(seed, numerals):
    stage = hand_stage(seed, [(0, 0)], numerals=numerals, top=6)
    stage.used.add(frozenset([0]))
    stage.put(hands.rows(stage.rng, stage.deal(4), True), 0, (17, 0))
    stage.clutter(0, 8)
    assert (0, 0) in verdict(*snap(stage, scale=30, tilt=5, margin=8)).answer.tiles
