import pytest

from lastbone.api.readings import check_reading, score_reading
from lastbone.api.wording import sentences
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import Joint, Tag, Tile, rules_for

BLOCK = rules_for("block")


def reading(tiles, groups, joints=()):
    seen = tuple(SeenTile(values, 0.99) for values in tiles)
    return Reading(
        (800, 600), seen, tuple(Joint(*joint) for joint in joints), tuple(Group(*g) for g in groups)
    )


TABLE_AND_RACK = reading(
    [(5, 1), (2, 6), (6, 6), (5, 2), (3, 3)],
    [("rack", (0, 4)), ("layout", (1, 2, 3))],
    [(1, 1, 2, 0), (3, 1, 1, 0)],
)


def test_several_hands_are_scored_apart_and_flagged():
    result = score_reading(reading([(6, 2), (0, 0), (1, 1)], [("hand", (0, 1)), ("hand", (2,))]), rules_for())
    assert [(group.pips, group.score) for group in result.groups] == [(8, 58), (2, 2)]
    assert result.needs_review


def test_a_correction_is_answered_again_and_checked_again():
    seen = reading([(6, 2), (1, 0)], [("hand", (0, 1))])
    assert not score_reading(seen, BLOCK).needs_review
    assert score_reading(seen.with_values(1, (0, 0)), rules_for()).working == "8 + 50 = 58"
    assert "6-2 is here two times" in score_reading(seen.with_values(1, (2, 6)), BLOCK).warnings[0]
    assert "not in a double-6 set" in score_reading(seen.with_values(1, (9, 0)), BLOCK).warnings[0]


@pytest.mark.parametrize("answer", [score_reading, check_reading])
def test_no_tiles_is_never_a_quiet_answer(answer):
    assert answer(Reading((800, 600)), BLOCK).needs_review


def test_a_rack_in_the_photo_is_my_hand():
    answer = check_reading(TABLE_AND_RACK, BLOCK).to_json()
    assert answer["plays"] == [{"tile": [5, 1], "on": 5, "at": [3]}]
    assert (answer["open_ends"], answer["joints"], answer["needs_review"]) == (
        [5, 6],
        [[1, 2], [3, 1]],
        False,
    )


def test_a_typed_hand_wins_and_may_not_share_a_tile_with_the_table():
    check = check_reading(TABLE_AND_RACK, BLOCK, [(2, 6)])
    assert check.hand == ((6, 2),)
    assert sentences(check.doubts) == ("6-2 is both in your hand and on the table. Check both.",)


def test_doubts_about_the_rack_reach_the_answer():
    rack = Reading((1, 1), (SeenTile((6, 1), 0.5, doubts=(Doubt("hard-to-read", (Tile(6, 1),)),)),))
    assert sentences(check_reading(TABLE_AND_RACK, BLOCK, rack).doubts) == (
        "Your rack: Is that the 6-1? It is hard to read.",
    )


def test_joining_a_tile_moves_it_from_the_hand_to_the_table():
    check = check_reading(TABLE_AND_RACK.with_joint(Joint(3, 0, 0, 0)), BLOCK)
    assert (check.hand, check.open_ends) == (((3, 3),), (1, 6))


def test_a_surely_read_wrong_play_is_a_problem_and_no_doubt():
    check = check_reading(TABLE_AND_RACK.with_values(3, (5, 4)), BLOCK)
    assert ([problem.kind for problem in check.problems], check.needs_review) == (["mismatch"], False)


def test_a_lone_opener_among_hands():
    seen = reading([(6, 1), (6, 2), (6, 6), (6, 3)], [("hand", (0, 1)), ("layout", (2,)), ("hand", (3,))])
    check = check_reading(seen, rules_for(top=6))
    assert (check.incomplete[0].missing, len(check.plays)) == (4, 2)
    assert "2 hands in this photo" in check.warnings[0]
    assert check_reading(seen, rules_for(top=6), group=2).hand == ((6, 3),)


def test_a_rack_alone_is_not_a_table():
    assert check_reading(reading([(6, 6), (6, 2)], [("rack", (0, 1))]), BLOCK).needs_review


def test_trains_and_pairs_reach_the_json():
    trains = check_reading(TABLE_AND_RACK, rules_for("mexican-train"), tags=[Tag(3, "Ann", True)]).to_json()
    assert trains["trains"] == [{"tiles": [1, 3], "end": 5, "owner": "Ann", "marked": True}]
    two = reading([(6, 2), (3, 1)], [("layout", (0,)), ("hand", (1,))])
    assert check_reading(two, rules_for("concentration")).to_json()["pair"] == {
        "total": 12,
        "target": 12,
        "made": True,
    }


def test_a_pile_counts_pairs_and_flags_a_tile_with_no_partner():
    result = score_reading(
        reading([(6, 2), (3, 1), (5, 5)], [("hand", (0, 1, 2))]), rules_for("concentration")
    )
    assert (result.score, sentences(result.doubts)) == (1, ("Nothing in this pile makes 12 with 5-5.",))
