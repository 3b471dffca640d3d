"""Worked examples of tables, typed and as a photo gives them."""

from dataclasses import replace

import pytest
from game.positions import as_photographed, status_of

from lastbone.game import InputError, Joint, Layout, Tile, parse_tiles, rules_for
from lastbone.game.notation import format_layout, parse_layout
from lastbone.game.status import table_status

LBB = "long-beach-bones"
FULL = "6-6 6-1 6-2 6-3 6-4"


def plays(status, hand):
    return {(str(play.tile), play.on, play.points) for play in status.plays(parse_tiles(hand))}


def test_an_open_foot_blocks_the_other_ends():
    status = status_of(LBB, 6, FULL + " 4-4 4-0")
    assert status.open_ends == (0, 1, 2, 3)
    assert [formation.message for formation in status.incomplete] == ["The double 4 needs two more fours."]
    assert plays(status, "1-2 4-5") == {("5-4", 4, None)}
    assert status.why_not(Tile(2, 1)) == "First the double 4 needs two more fours, and 2-1 has no 4."


@pytest.mark.parametrize(
    ("game", "layout", "typed", "photographed"),
    [
        (LBB, FULL + " 5-0@6-1", ["mismatch"], ["mismatch"]),
        (LBB, FULL + " 6-5", ["too-many"], ["too-many"]),
        (LBB, "6-6 6-1 1-2", ["played-while-blocked"], ["played-while-blocked"]),
        (LBB, FULL + " 4-4 1-1", ["played-while-blocked"], ["two-open"]),
        (LBB, FULL + " 4-4 1-2 4-0 4-1 4-2", ["played-while-blocked"], []),
        (LBB, FULL + " 1-2 1-5@6-1", ["branch"], ["branch"]),
        (LBB, "6-2 2-1", ["no-opening"], ["no-opening"]),
        ("block", "6-6 6-1 6-2 6-3", ["branch"], ["branch"]),
        ("block", "6-2 2-1 2-5@6-2", ["branch"], ["branch"]),
        ("all-fives", FULL, [], []),
        ("all-fives", FULL + " 4-4 4-1 4-2", ["branch"], ["branch"]),
        ("mexican-train", FULL + " 4-4 1-1", [], []),
    ],
)
def test_problems_follow_the_game(game, layout, typed, photographed):
    status = status_of(game, 6, layout)
    assert [problem.kind for problem in status.problems] == typed
    assert parse_layout(format_layout(status.layout, status.rules), status.rules) == status.layout
    for seed in range(8):
        seen = table_status(as_photographed(status.layout, seed), status.rules)
        assert [problem.kind for problem in seen.problems] == photographed


def test_a_mismatched_tile_still_ends_its_arm():
    status = status_of(LBB, 6, FULL + " 5-0@6-1")
    assert (status.open_ends, status.problems[0].tiles) == ((0, 2, 3, 4), (1, 5))


def test_a_foot_that_can_never_be_filled_is_a_notice():
    status = status_of(LBB, 6, FULL + " 1-5 2-5 3-5 4-5 5-5")
    assert status.problems == ()
    assert status.notices == (
        "The double 5 needs three more fives, but only two are off the table, so it can never be filled.",
    )


def test_strays_loops_and_twins_in_a_photo():
    ring = (Joint(1, 1, 2, 0), Joint(2, 1, 3, 0), Joint(3, 1, 1, 0))
    status = table_status(Layout(((6, 6), (1, 2), (2, 3), (3, 1)), ring), rules_for("block"))
    assert [problem.kind for problem in status.problems] == ["loop"]
    assert 6 not in status.open_ends
    twins = table_status(Layout(((1, 2), (2, 1)), (Joint(0, 1, 1, 0),)), rules_for("block"))
    assert [problem.kind for problem in twins.problems] == ["duplicate"]


def test_a_tile_joins_the_oldest_place_unless_told():
    assert status_of("block", 6, "6-6 6-1 6-2 2-1 1-5").layout.joints[-1].a == 1
    assert status_of("block", 6, "6-6 6-1 6-2 2-1 1-5@1-2").layout.joints[-1].a == 3
    with pytest.raises(InputError, match="not on the table before it"):
        status_of("block", 6, "6-6 6-1@5-5")


def test_all_fives_lists_a_play_twice_where_places_score_differently():
    status = status_of("all-fives", 6, "6-6 6-1 6-4 4-5 5-6")
    assert (status.spinner, status.count, status.open_ends) == (0, 7, (1, 6, 6, 6))
    assert plays(status, "6-3") == {("6-3", 6, 10), ("6-3", 6, 0)}


def test_a_later_spinner_counts_until_its_far_side_is_covered():
    assert [status_of("all-fives", 6, text).count for text in ("6-2", "6-2 2-2", "6-2 2-2 2-3")] == [8, 10, 9]
    assert status_of("all-fives", 6, "6-2 2-2").open_ends == (2, 6)


def test_a_photo_that_does_not_show_the_spinner_says_so_until_it_is_named():
    seen = as_photographed(status_of("all-fives", 6, "2-2 2-5 5-5 5-1 2-3").layout, 0)
    rules = rules_for("all-fives")
    assert "5-5 is taken as the spinner" in table_status(seen, rules).notices[0]
    named = table_status(replace(seen, centre=seen.tiles.index((2, 2))), rules)
    assert (named.notices, named.open_ends) == ((), (1, 2, 2, 3))


def test_own_lines():
    assert plays(status_of("all-fives", 6, "6-6 6-1=me 6-2", lines="own"), "1-3 2-3 6-4") == {("3-1", 1, 5)}
    assert plays(status_of("all-fives", 6, "6-6=me 6-1 6-2", lines="own"), "1-3 2-3 6-4") == {("6-4", 6, 0)}


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("9-9 9-1 9-2 9-3 9-4", {1, 2, 3, 4, 9}),
        ("9-9 9-1=me 9-2=Ann 9-3=Bo* 9-4=public", {1, 3, 4}),
        ("9-9 9-1=me 9-2 9-3 9-4", {1, 9}),
        ("9-9=me 9-1 9-2 9-3 9-4=public", {4, 9}),
        ("9-9=Ann* 9-1=me 9-4=public", {1, 4, 9}),
    ],
)
def test_trains_open_to_me(layout, numbers):
    status = status_of("mexican-train", 9, layout)
    assert {on for _, on, _ in plays(status, "1-0 2-0 3-0 4-0 9-0")} == numbers
    assert bool(status.notices) == ("me" not in layout)


def test_trains_have_ends_and_faults():
    status = status_of("mexican-train", 9, "9-9 9-1=Ann 9-2=Ann 1-5 5-5 2-7", cover_doubles="yes")
    assert [(train.tiles, train.end) for train in status.trains] == [((1, 3, 4), 5), ((2, 5), 7)]
    assert [problem.kind for problem in status.problems] == ["played-while-blocked", "too-many-trains"]
    assert plays(status, "5-0 7-0") == {("5-0", 5, None)}


def test_concentration_pair():
    assert status_of("concentration", 6, "6-2 3-1").pair.made
    assert status_of("concentration", 9, "6-2 3-1").pair.message == "They make 12, not 18. Turn them back."
    assert status_of("concentration", 6, "6-6").pair.message == "That tile has 12. Its partner has 0."
    assert status_of("concentration", 6, "6-2 3-1 0-0").problems[0].kind == "too-many"
