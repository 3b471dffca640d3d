"""A filmed round scores itself when the hands are up, and never surely while one is not."""

from dataclasses import replace
from itertools import count

import numpy as np
from hands_free import generated_game
from knowing import covering, doubting, misreading, seen_of, without
from staging import stage_for

from lastbone.api.live import FilmedRound, LiveTable
from lastbone.api.photos import native_camera
from lastbone.camera.packing import packed
from lastbone.game import Tile, rules_for
from lastbone.native.photo import NativePhoto
from lastbone.store.lines import CAMERA, Line, NewRound, Sighting
from lastbone.tracking.follower import _is_bumped
from lastbone.training.scenes import surfaces
from lastbone.training.scenes.chance import filled
from lastbone.training.scenes.filmed_games import FRAMES_A_SECOND, FilmedGame
from lastbone.training.scenes.showcase import clear_room

LAYOUT = "6-6 6-2 2-5 5-4 4-6 6-3"
ALL_UP = seen_of(LAYOUT, "1-0 3-3", "1-1", "2-1 0-0", "5-5")


def rounds(*pictures, game="long-beach-bones", players=4):
    """After each picture. None is the table being swept."""
    live, clock = LiveTable(native_camera(), game=game, top=6, players=players), count()
    for seen in pictures:
        live.write(Line(CAMERA, "table", next(clock), NewRound() if seen is None else Sighting(packed(seen))))
        yield list(live.rounds)


def test_it_waits_for_the_slow_player_and_keeps_the_score_through_the_sweeping_up():
    ann_out, right = without(ALL_UP, "1-0", "3-3"), FilmedRound(6, (0, 2, 53, 10), False)
    slow, armed = without(ann_out, "5-5"), without(covering(ann_out, "2-1", "arm"), "2-1")
    early, covered, *later = rounds(slow, armed, ann_out, without(ann_out, "0-0"), slow, None, seen_of("5-5"))
    assert not early and all(each.needs_review for each in covered) and later == [[right]] * 5


def test_a_played_tile_that_is_swept_into_a_hand_is_not_scored():
    swept = seen_of("6-6 6-2 2-5 5-4 4-6", "1-0 3-3 6-3", "1-1", "2-1 0-0", "5-5")
    assert list(rounds(ALL_UP, swept)) == [[FilmedRound(6, (7, 2, 53, 10), False)]] * 2


def test_an_arm_that_cuts_the_layout_in_two_does_not_end_the_deal():
    whole = seen_of("6-6 6-2 2-5 5-4 4-1 1-3 3-0 0-2 2-4 4-3", game="draw")
    near, far = ("6-6", "6-2", "5-2", "5-4", "4-1"), ("3-0", "2-0", "4-2", "4-3")
    live = LiveTable(native_camera(), game="draw", top=6, players=2)
    lifted = replace(covering(whole, "3-1", "bare"), tiles=whole.tiles[:0])
    for at, (seen, how) in enumerate(
        ((whole, "new"), (lifted, "change"), (without(whole, "3-1", *near), "new"))
    ):
        live.write(Line(CAMERA, "table", at + 1, Sighting(packed(seen), how)))
    assert live.table.began == 0 and {*far} <= {
        str(Tile.of(t.values)) for t in live.table.spread.shown.reading.tiles
    }


def test_tiles_that_an_arm_hides_or_shades_have_not_been_bumped():
    whole = seen_of("6-6 6-2 2-5 5-4 4-1 1-3 3-0 0-2 2-4 4-3", game="draw")
    shaded = misreading(misreading(without(whole, "6-6", "6-2", "5-2"), "5-4", (5, 5)), "4-1", (4, 4))
    assert not _is_bumped(whole.tiles, shaded)
    assert _is_bumped(whole.tiles, shaded.moved(np.array([[1, 0, 40], [0, 1, 40], [0, 0, 1]])))


def test_a_rack_that_still_stands_has_not_gone_out_and_a_doubt_is_flagged():
    standing = without(covering(ALL_UP, "1-1", "standing"), "1-1")
    *unsure, sure = rounds(standing, doubting(ALL_UP, "1-1"), ALL_UP)
    assert all(each.needs_review for told in unsure for each in told)
    assert sure == [FilmedRound(6, (7, 2, 53, 10), False)]


def test_hands_that_could_still_be_played_have_not_ended_the_round():
    *_, told = rounds(seen_of(LAYOUT, "1-0 3-3", "1-1", "2-1 0-0", "5-5"), game="draw")
    assert [each.needs_review for each in told] == [True]


def test_a_blocked_table_has_no_empty_hand():
    dead = "6-0 0-1 1-6 6-6 6-2 2-3 3-6 6-4 4-5 5-6"
    blocked = seen_of(dead, "1-1", "2-2", "3-3", "5-5")
    waiting, done = rounds(without(blocked, "5-5"), blocked, game="draw")
    assert waiting[0].needs_review and (done[0].points, done[0].needs_review) == ((18, 0, 0, 0), False)


def test_a_short_deal_of_block_that_looks_blocked_waits_for_the_empty_seat():
    # Without the last hand, there are still as many tiles for each of the four.
    blocked = seen_of("6-6 6-2 2-5 5-4 4-6", "1-1", "2-2", "3-3", "5-5 5-0 1-0 3-0")
    waiting, done = rounds(without(blocked, "5-5", "5-0", "1-0", "3-0"), blocked, game="block")
    assert waiting[0].needs_review and not done[0].needs_review


def test_a_deal_of_block_is_not_short_if_the_set_has_no_more_to_give():
    dead = "6-0 0-1 1-6 6-6 6-2 2-3 3-6 6-4 4-5 5-6"
    hands = "", "1-1 2-2 3-3", "4-4 5-5 2-0", "3-0 4-0 5-0", "2-1 3-1 4-1", "5-1 4-2"
    [[told]] = rounds(seen_of(dead, *hands), game="block", players=6)
    assert not told.needs_review


def test_the_whole_set_in_sight_does_not_excuse_a_tile_too_many():
    dead = "6-0 0-1 1-6 6-6 6-2 2-3 3-6 6-4 4-5 5-6"
    hands = "0-0 2-0 3-0 4-0 5-0", "1-1 2-1 3-1 4-1 5-1", "2-2 4-2 5-2 3-3", "4-3 5-3 4-4 5-5"
    [[whole]], [[more]] = rounds(seen_of(dead, *hands)), rounds(seen_of(dead, *hands[:3], hands[3] + " 1-0"))
    assert more.needs_review and not whole.needs_review


def test_two_hands_far_apart_are_not_one_players():
    # Round a clock: at five and at seven, at nine and at twelve. The seat at three seems to have gone out.
    apart = seen_of(LAYOUT, "", "1-1", "", "5-5", "", "", "5-0", "", "", "", "", "5-1")
    *_, told = rounds(apart)
    assert [each.needs_review for each in told] == [True]


def test_a_hand_that_lies_just_like_the_layout_is_not_a_rack():
    racked = seen_of(LAYOUT, "1-0 3-3", "1-1", "2-1 0-0", "5-5", kind="rack")
    assert [*rounds(racked)] == [[FilmedRound(6, (7, 2, 53, 10), False)]]
    outlines, stands = racked.tiles.outline.copy(), racked.tiles.standing > 0
    middles = outlines[stands].mean(1, keepdims=True)
    outlines[stands] = middles + (outlines[stands] - middles) * (1, 0.6)
    assert [*rounds(replace(racked, tiles=replace(racked.tiles, outline=outlines)))] == [[]]


def test_a_double_that_a_shuffle_showed_elsewhere_did_not_open_the_round():
    line = "1-4 4-4 4-6 6-6 6-2 2-5"
    played = seen_of(line)
    shuffle = without(played, "4-1", "6-4", "6-6", "6-2", "5-2").moved(
        np.array([[1, 0, 0], [0, 1, 300], [0, 0, 1]])
    )
    live = LiveTable(native_camera(), game="draw", top=6, players=2)
    live.write(Line(CAMERA, "table", 0, Sighting(packed(shuffle))))
    live.write(
        Line(CAMERA, "table", 1, Sighting(packed(without(covering(shuffle, "4-4", "bare"), "4-4")), "change"))
    )
    for at, seen in enumerate((without(played, "4-1", "4-4", "6-4", "6-2", "5-2"), played), 2):
        live.write(Line(CAMERA, "table", at, Sighting(packed(seen), "change")))
    assert (len(live.table.laid), live.table.opening) == (6, 6)


def test_no_tile_of_a_shuffle_lingers_on_a_patterned_cloth_and_each_round_has_its_own_opening():
    stage = stage_for(4, 6)
    room = clear_room(stage, True)
    room.cloth = filled((*surfaces.SIZE, 3), np.array([40, 90, 60], np.float32))
    room.cloth[np.add(*np.indices(surfaces.SIZE)) // 16 % 2 == 0] = 120, 60, 110
    game = FilmedGame(stage.rng, stage.style, room, rules_for(top=6), 2, (1280, 960), 30, racks=True)
    played = [game.add_round(blocked=False, most=5) for _ in range(2)]
    live = LiveTable(native_camera(), top=6, players=2)
    for n, frame in enumerate(game.frames(reaches=3, bumps=0)):
        live.see(NativePhoto(frame.picture), n / FRAMES_A_SECOND)
    assert [*live.rounds] == [FilmedRound(each.opening, each.points, False) for each in played]


def test_an_arm_that_leaves_the_edge_of_the_table_lets_the_round_be_scored():
    game = generated_game((1280, 960), 30, rounds=1)
    (played,), live = game.rounds, LiveTable(native_camera(), top=6, players=4)
    up = game.table(played, len(played.layout.flat), [], [0, 1, 2, 3])
    out = next(seat for seat, hand in enumerate(played.end.hands) if not hand)
    resting = game.armed(up, out, game._seats[out] + 4 * game._inward[out])
    told = [live.see(NativePhoto(p), n / 5).rounds for n, p in enumerate([resting] * 3 + [up] * 8)]
    assert [each.needs_review for each in told[2]] == [True]
    assert told[-1] == (FilmedRound(played.opening, played.points, False),)
