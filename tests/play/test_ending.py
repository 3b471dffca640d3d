"""A filmed round scores itself when the hands are up, and never surely while one is not."""

from itertools import count

from knowing import covering, doubting, seen_of, without

from lastbone.api.live import FilmedRound, LiveTable
from lastbone.api.photos import native_camera
from lastbone.camera.packing import packed
from lastbone.store.lines import CAMERA, Line, NewRound, Sighting

LAYOUT = "6-6 6-2 2-5 5-4 4-6 6-3"
ALL_UP = seen_of(LAYOUT, "1-0 3-3", "1-1", "2-1 0-0", "5-5")


def rounds(*pictures, game="long-beach-bones"):
    """After each picture. None is the table being swept."""
    live, clock = LiveTable(native_camera(), game=game, top=6, players=4), count()
    for seen in pictures:
        live.write(Line(CAMERA, "table", next(clock), NewRound() if seen is None else Sighting(packed(seen))))
        yield list(live.rounds)


def test_it_waits_for_the_slow_player_and_keeps_the_score_through_the_sweeping_up():
    ann_out, right = without(ALL_UP, "1-0", "3-3"), FilmedRound(6, (0, 2, 53, 10), False)
    slow, armed = without(ann_out, "5-5"), without(covering(ann_out, "2-1", "arm"), "2-1")
    early, covered, *later = rounds(slow, armed, ann_out, without(ann_out, "0-0"), slow, None, seen_of("5-5"))
    assert not early and all(each.needs_review for each in covered) and later == [[right]] * 5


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


def test_two_hands_far_apart_are_not_one_players():
    # Round a clock: at five and at seven, at nine and at twelve. The seat at three seems to have gone out.
    apart = seen_of(LAYOUT, "", "1-1", "", "5-5", "", "", "5-0", "", "", "", "", "5-1")
    *_, told = rounds(apart)
    assert [each.needs_review for each in told] == [True]
