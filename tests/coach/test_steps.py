from random import Random

import pytest
from game.positions import HAND_GAMES, position

from lastbone.coach.steps import CALL, QUESTIONS, hint_step, steps_in
from lastbone.coach.view import view_of
from lastbone.game import Tile, rules_for
from lastbone.game.deal import deal
from lastbone.game.refusals import why_not_held

FULL = "6-6 6-1 6-2 6-3 6-4"


def steps(layout, hand, game="long-beach-bones", boneyard="0-0"):
    view = view_of(position(game, 6, layout, [hand, "5-5"], boneyard))
    return [hint_step(view, number) for number in range(len(QUESTIONS))]


def test_each_step_gives_away_only_its_own_part():
    can_go, number, tiles, where, best = steps(FULL, "4-5 1-0 5-0")
    assert (can_go.text, can_go.numbers, can_go.tiles, can_go.ends) == ("Yes, you can go.", (), (), ())
    assert (number.text, number.tiles, number.ends) == ("Look for a 1 or a 4.", (), ())
    assert (tiles.text, tiles.ends) == ("5-4 and 1-0 fit.", ())
    assert (where.text, {end.at for end in where.ends}) == ("They go on the open 1 or 4.", {1, 4})
    assert (len(best.tiles), len(best.ends)) == (1, 1)


def test_several_toes_and_the_call():
    _, number, tiles, where, best = steps(f"{FULL} 4-4", "4-5 4-0 1-0")
    assert number.text == "The double 4 needs three more fours. Look for a 4."
    assert tiles.text.endswith("You may lay two in this one turn.")
    assert where.text == "They go on the double 4."
    assert (set(best.tiles), best.text.endswith(CALL)) == ({(5, 4), (4, 0)}, True)
    assert all(step.call_last_bone for step in steps(FULL, "4-5 5-0"))


@pytest.mark.parametrize(
    ("game", "boneyard", "short"),
    [("draw", "0-0", "No. Draw!"), ("draw", "", "No. Pass!"), ("block", "0-0", "No. Pass!")],
)
def test_with_nothing_to_lay_the_first_step_is_the_last(game, boneyard, short):
    view = view_of(position(game, 6, "6-6 6-1", ["2-2", "5-5"], boneyard))
    assert (hint_step(view, 0).short, steps_in(view)) == (short, 1)


@pytest.mark.parametrize("game", HAND_GAMES)
def test_the_best_step_can_be_played_just_as_it_is_told(game, short_search):
    for seed in range(3):
        state, random = deal(rules_for(game, 6), 2, seed), Random(seed)
        while not state.over:
            view = view_of(state)
            step, told = hint_step(view, len(QUESTIONS) - 1), state
            assert bool(step.tiles) == bool(view.plays)
            for tile in step.tiles:
                ends = step.ends if told is state else told.usable
                assert told.turn == state.turn
                told = told.apply(next(m for m in view_of(told).plays if m.tile == tile and m.end in ends))
            state = state.apply(random.choice(state.moves))


def test_why_a_held_tile_is_not_on_offer():
    foot = position("long-beach-bones", 6, f"{FULL} 4-4", ["1-0", "5-5"])
    assert (
        why_not_held(foot.situation, Tile(1, 0))
        == "First the double 4 needs three more fours, and 1-0 has no 4."
    )
    trains = position("mexican-train", 6, "6-6", ["6-1 6-2 1-3", "5-5"], "0-0")
    trains = trains.apply(trains.moves[0])
    assert why_not_held(trains.situation, Tile(6, 2)) == "On your first turn you play on your own train."
