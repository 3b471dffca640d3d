from dataclasses import replace
from random import Random

import pytest
from game.positions import HAND_GAMES, any_house_rules, play, position, with_hidden_tiles_changed

import lastbone
from lastbone.coach.advice import advise
from lastbone.coach.players import at_random, coached
from lastbone.coach.reasons import reason_for
from lastbone.coach.search import Choice, choose, play_out
from lastbone.coach.steps import hint_step
from lastbone.coach.view import view_of
from lastbone.game import InputError, rules_for
from lastbone.game.board import Play
from lastbone.game.deal import deal
from lastbone.game.moves import DRAW, PASS

PARTNERS = {"partners": "yes"}
COMMON = lastbone.preset("mexican-train", "common")


@pytest.mark.parametrize("game", ["block", "draw", "all-fives"])
def test_the_coach_does_not_see_its_partners_tiles(game):
    searched = 0
    for seed in range(3):
        state, random = deal(rules_for(game, 6, PARTNERS), 4, seed), Random(seed)
        while not state.over:
            view, other = view_of(state), view_of(with_hidden_tiles_changed(state, random))
            choice = choose(view, 1500)
            assert view == other
            assert (choice, reason_for(view, choice)) == (choose(other, 1500), reason_for(other, choice))
            searched += choice.deals
            state = state.apply(choice.move)
    assert searched


def test_a_partner_going_out_is_a_win_to_the_coach():
    hands = ["6-1 1-1 0-0", "3-3 3-0", "6-5", "2-2 2-0"]
    outcomes = {}
    for partners in ("no", "yes"):
        view = view_of(position("block", 6, "6-6", hands, partners=partners))
        outcomes[partners] = sum(play_out(view, view.moves[:1], 4000)[0])
    assert outcomes["no"] < 0 < outcomes["yes"]


def test_the_coach_covers_a_number_that_its_partner_passed_on():
    hands = ["5-1 4-1 3-3", "0-0 2-2", "2-0 3-0", "6-4 1-1"]
    state = position("block", 6, "6-6 6-5", hands[2:] + hands[:2], partners="yes").apply(PASS)
    state = state.apply(play(state, "6-4"))
    view = view_of(state)
    assert choose(view, 0).move.tile == (5, 1)
    assert "your partner has shown" in reason_for(view, Choice(play(state, "5-1"))).text


def test_a_coached_team_beats_a_random_one():
    points = [0, 0]
    for seed in range(150):
        state, random = deal(rules_for("block", 6, PARTNERS), 4, seed), Random(seed)
        while not state.over:
            state = state.apply((at_random if state.turn % 2 else coached(0))(view_of(state), random))
        points = [total + new for total, new in zip(points, state.points, strict=False)]
    assert points[0] > 1.4 * points[1]


@pytest.mark.parametrize("game", HAND_GAMES)
def test_under_any_house_rules_the_whole_advised_turn_can_be_played(game, short_search):
    for seed in range(12 if game == "mexican-train" else 1):
        random = Random(seed)
        state = deal(rules_for(game, 6, any_house_rules(game, random)), 4, seed)
        while not state.over:
            advice, seat = advise(view_of(state)), state.turn
            assert hint_step(view_of(state), 4).text
            state = state.apply(advice.move)
            for tile in advice.then:
                plays = [move for move in state.moves if isinstance(move, Play) and move.tile == tile]
                assert plays and state.turn == seat
                state = state.apply(choose(replace(view_of(state), moves=tuple(plays)), 0).move)


def hint(layout, hand, **options):
    return lastbone.hint(layout, hand, game="mexican-train", top=6, options=options)


def test_hints_follow_the_house_rules():
    table = "6-6 6-3=me 6-2=Ann"
    out = hint(table, "3-3 3-5", **COMMON)
    assert (out.best.tile, out.then, out.why) == (
        (3, 3),
        ((5, 3),),
        "Lay the rest straight after it and you are out.",
    )
    assert hint(table, "3-3 3-5").then == ()
    assert hint("6-6=me", "6-3 3-4 1-1").then == ((4, 3),)
    assert hint("6-6=me", "6-3 3-4 1-1", **{"first-turn": "one"}).then == ()
    assert hint(table, "3-0 3-5 1-1").best.tile == (5, 3)
    costly = hint(table, "3-0 3-5 1-1", **{"blank-half": 25})
    assert (costly.best.tile, costly.why) == ((3, 0), "Its blank half costs 25 if you are left with it.")


def test_a_player_who_owes_a_tile_and_has_none_is_told_to_draw():
    options = {"first_turn": "one", "after_double": "play-again"}
    state = position("mexican-train", 6, "6-6", ["6-3 3-3 4-4", "6-5 0-0"], "2-2", **options)
    for tile in ("6-3", "6-5", "3-3"):
        state = state.apply(play(state, tile))
    assert (advise(view_of(state)).move, hint_step(view_of(state), 0).short) == (DRAW, "No. Draw!")


def test_a_partners_hint_is_for_four_however_the_lines_are_named():
    table, options = "6-6 6-1=Ann 6-2=Bo 6-3=me 6-4=Cy", PARTNERS | {"lines": "own"}
    assert lastbone.hint(table, "3-0 3-5 1-1", game="all-fives", options=options).best.on == 3
    with pytest.raises(InputError, match="exactly 4"):
        lastbone.hint("6-6", "6-1", game="block", options=PARTNERS, players=3)


def test_partners_on_double_six_have_no_boneyard_to_draw_from():
    said = [lastbone.hint("6-6", "2-1", game="draw", top=top, options=PARTNERS).why for top in (6, 9)]
    assert said[0] == "None of your tiles fits, so pass." and "draw until" in said[1]
