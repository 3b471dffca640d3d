import pytest

import lastbone
from lastbone.api.hints import why_not
from lastbone.game import Tile

FULL = "15-15 15-0 15-1 15-2 15-3 15-4 15-5 15-6 15-7"


@pytest.mark.parametrize(
    ("game", "layout", "hand", "best", "words"),
    [
        ("long-beach-bones", FULL, "0-0 7-14 9-8", ([0, 0], 0), "costs 50"),
        ("long-beach-bones", FULL, "3-3 3-8 3-9 7-14 12-11", ([3, 3], 3), "two threes"),
        ("long-beach-bones", FULL, "1-1 1-8 1-9", ([1, 1], 1), "you are out"),
        ("long-beach-bones", FULL, "7-14 1-8 12-11", ([14, 7], 7), "heaviest"),
        ("long-beach-bones", FULL + " 7-7", "7-8 0-0", ([8, 7], 7), "only tile"),
        ("long-beach-bones", "", "3-3 9-9 1-0", ([9, 9], 9), "open"),
        ("all-fives", "6-6", "6-3 6-1 2-2", ([6, 3], 6), "score 15"),
        ("mexican-train", "12-12 12-1=me 12-2=public", "1-5 5-6 6-7 1-11 9-9", ([5, 1], 1), "own train"),
    ],
)
def test_plain_choices(game, layout, hand, best, words):
    answer = lastbone.hint(layout, hand, game=game).to_json()
    assert (answer["best"]["tile"], answer["best"]["on"]) == best
    assert words in answer["why"]


@pytest.mark.parametrize(
    ("game", "words"), [("block", "pass"), ("draw", "draw until"), ("chicken-foot", "draw one")]
)
def test_no_play(game, words):
    answer = lastbone.hint("6-6", "1-2", game=game).to_json()
    assert answer["best"] is None
    assert words in answer["why"]


def test_a_turn_of_several_tiles_and_the_call():
    advice = lastbone.hint(FULL, "3-3 3-8 3-9 7-14")
    assert (set(advice.then), advice.call_last_bone) == ({(8, 3), (9, 3)}, True)
    assert not lastbone.hint(FULL, "3-3 3-8 3-9").call_last_bone
    assert "same turn" not in why_not(advice, Tile(14, 7))
    assert "same turn" in why_not(advice, Tile(8, 3))


@pytest.mark.parametrize("layout", ["12-12", "12-12=me 12-3=Ann"])
def test_a_first_turn_in_mexican_train_is_a_whole_run(layout):
    advice = lastbone.hint(layout, "12-1 1-5 5-9 12-11 2-2", game="mexican-train")
    assert (advice.best.tile, advice.then) == ((12, 1), ((5, 1), (9, 5)))


def test_a_marked_train_has_had_its_first_turn():
    assert lastbone.hint("12-12=me* 12-3=Ann", "12-1 1-5 5-9", game="mexican-train").then == ()


def test_the_order_of_a_rack_changes_no_advice():
    hand = ["6-1", "6-2", "3-1", "3-2", "5-4"]
    turned = [" ".join(hand[n:] + hand[:n]) for n in range(len(hand))]
    assert len({lastbone.hint("6-6 6-3", held, game="block").best for held in turned}) == 1


def test_why_not():
    advice = lastbone.hint(FULL, "0-0 7-14 9-8")
    assert why_not(advice, Tile(9, 8)) == "No open end shows a 9 or an 8."
    assert why_not(advice, Tile(14, 7)).startswith(
        "14-7 fits on a 7, and you may play it. I like 0-0 better."
    )


def test_more_players_than_the_set_has_tiles_for():
    assert lastbone.hint("6-6 6-1 6-2", "1-3 2-3 1-1 4-4 5-5", game="block", players=20).best
