"""Worked examples of turns."""

import pytest
from game.positions import play, position

from lastbone.game import IllegalMoveError, InputError, Tile, rules_for
from lastbone.game.board import ANYONE, Play
from lastbone.game.deal import deal, lead_rank
from lastbone.game.match import Match, Result
from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.moves import Action

LBB = "long-beach-bones"
FULL = "6-6 6-1 6-2 6-3 6-4"


def after(state, *moves):
    for move in moves:
        state = state.apply(play(state, move) if isinstance(move, str) else move)
    return state


def test_a_double_and_its_toes_are_one_turn_and_filling_it_ends_the_turn():
    state = after(position(LBB, 6, FULL, ["4-4 4-0 4-1 4-2 4-5 2-1", "5-5"], "0-0"), "4-4", "4-0", "4-1")
    assert state.turn == 0
    assert after(state, "4-2").turn == 1


@pytest.mark.parametrize(("toes", "may_stop"), [("may-stop", True), ("must-lay-all", False)])
def test_stopping_with_toes_in_hand(toes, may_stop):
    state = after(position(LBB, 6, "6-6", ["6-1 6-2 0-0", "5-5"], "1-1", toes=toes), "6-1")
    assert (Action.PASS in state.moves) == may_stop


def test_a_drawn_tile_may_be_kept_in_long_beach_bones_but_not_in_chicken_foot():
    for game, keeps in ((LBB, True), ("chicken-foot", False)):
        state = after(position(game, 6, "6-6", ["1-1", "5-5"], "6-2 6-3"), Action.DRAW)
        assert (Action.PASS in state.moves, Action.DRAW in state.moves) == (keeps, False)


def test_going_out_ends_the_round_with_a_foot_open():
    state = after(position(LBB, 6, FULL, ["4-4", "0-0 5-5"], "1-1"), "4-4")
    assert (state.over, state.points) == (True, (0, 60))


def test_a_round_is_blocked_once_the_boneyard_is_empty():
    state = position(LBB, 6, "6-6", ["1-1", "2-2"], "3-3")
    assert after(state, Action.DRAW).points == (8, 4)


def test_caught_silent_draws_one():
    state = position(LBB, 6, FULL, ["1-0 5-5", "2-0 3-0"], "0-0")
    move = play(state, "1-0")
    assert state.call_is_due(move)
    assert state.apply(move, silent=True).caught(0).hands[0] == (Tile(5, 5), Tile(0, 0))
    with pytest.raises(IllegalMoveError, match="does not owe"):
        state.apply(move).caught(0)


def test_no_penalty_from_an_empty_boneyard_or_while_going_out():
    state = position(LBB, 6, FULL, ["1-0 5-5", "2-0 3-0"])
    assert state.apply(play(state, "1-0"), silent=True).caught(0).hands[0] == (Tile(5, 5),)
    state = position(LBB, 6, "6-6", ["6-1 6-2", "2-0"], "0-0")
    with pytest.raises(IllegalMoveError, match="goes out"):
        state.apply(play(state, "6-1"), silent=True).caught(0)


def test_the_highest_unused_double_opens():
    for seed in range(30):
        state = deal(rules_for(LBB, 9), 3, seed, used=[9, 7])
        held = [
            tile.high for hand in state.hands for tile in hand if tile.is_double and tile.high not in (9, 7)
        ]
        assert state.lead.high == max(held)
        assert state.lead in state.hand


def test_players_draw_in_turn_until_an_unused_double_appears():
    deals = [deal(rules_for(LBB, 6), 2, seed, hand_size=2, used=range(6), starter=0) for seed in range(10)]
    assert all(state.lead == (6, 6) and state.lead in state.hand for state in deals)
    assert all(len(state.hands[0]) - len(state.hands[1]) in (0, 1) for state in deals)
    assert max(len(state.hand) for state in deals) > 2


def test_without_a_double_the_heaviest_tile_leads():
    assert max([Tile(6, 3), Tile(5, 4), Tile(6, 1)], key=lead_rank) == (6, 3)
    assert max([Tile(6, 5), Tile(0, 0)], key=lead_rank) == (0, 0)


def test_draw_draws_until_able_and_block_never():
    state = after(position("draw", 6, "6-6", ["1-1", "2-2"], "3-3 4-4 6-5 0-0"), *[Action.DRAW] * 3)
    assert [move.tile for move in state.moves] == [(6, 5)]
    assert position("block", 6, "6-6", ["1-1", "6-2"], "6-5").moves == (Action.PASS,)


def test_all_fives_scores_at_once_and_can_end_the_game_mid_round():
    state = after(position("all-fives", 6, "6-6", ["6-3 1-1", "2-2 3-0"]), "6-3")
    assert state.points == (15, 0)
    match = Match(state.rules, 2, results=(Result((90, 95)),))
    assert match.after(state).winners == (0,)
    with pytest.raises(IllegalMoveError, match="not over"):
        Match(state.rules, 2).after(state)


def test_a_first_turn_is_a_run_and_then_an_optional_draw():
    state = after(position("mexican-train", 6, "6-6", ["6-1 1-2 5-5 4-4", "3-3"], "2-3 0-0"), "6-1", "1-2")
    assert set(state.moves) == {Action.DRAW, Action.PASS}
    state = after(state, Action.DRAW, "2-3")
    assert (state.turn, state.board.marked) == (1, set())


def test_a_marker_opens_a_train_and_its_owner_takes_it_off():
    state = position("mexican-train", 6, "6-6", ["1-1 5-2", "6-3 6-5 4-4"], "0-0 1-0")
    state = after(state, Action.DRAW, "6-3", Action.PASS)
    assert state.board.marked == {0}
    state = after(state, Action.DRAW)
    assert {move.end.owner for move in state.moves} == {0, ANYONE}
    state = after(state, play(state, "6-5", owner=0), "5-2")
    assert state.board.marked == {1}


@pytest.mark.parametrize(("marker", "marked"), [("no-fit", {0}), ("no-play", set())])
def test_playing_elsewhere_and_the_marker(marker, marked):
    state = position("mexican-train", 6, "6-6", ["6-1 6-2 5-5", "6-3 4-4"], "0-0", marker=marker)
    assert after(state, "6-1", Action.PASS, "6-3", Action.PASS, "6-2").board.marked == marked


def test_refusals_say_why():
    state = position(LBB, 6, FULL + " 4-4", ["4-5 1-2", "3-3"], "0-0")
    one = state.board.ends[0]
    for move, reason in [
        (Play(Tile(2, 1), one), "First the double 4 needs three more fours."),
        (Play(Tile(2, 1), state.board.waiting[0]), "That end needs a 4, and 2-1 has none."),
        (Play(Tile(1, 1), one), "You do not have 1-1."),
        (Action.DRAW, "You have a tile that fits, so you must play."),
    ]:
        with pytest.raises(IllegalMoveError) as refusal:
            state.apply(move)
        assert str(refusal.value) == reason


def test_concentration_goes_again_after_a_pair_and_the_last_pair_can_win_the_round():
    grid = (Tile(6, 6), Tile(0, 0), Tile(5, 5), Tile(1, 1))
    state = MemoryRound(rules_for("concentration", 6, {"scoring": "last-pair"}), grid, ((), ()), 0)
    state = state.apply(Flip(0)).apply(Flip(2))
    assert state.turn == 1
    state = state.apply(Flip(0)).apply(Flip(1))
    assert (state.turn, state.points) == (1, (0, 0))
    assert state.apply(Flip(2)).apply(Flip(3)).points == (0, 1)


def test_equal_totals_share_the_win_and_a_game_can_end_early():
    match = Match(rules_for(), 3, results=(Result((4, 9, 4), 15),))
    assert (match.winners, match.ended().winners, match.used_doubles) == ((), (0, 2), (15,))


def test_the_starter_rotates():
    match = Match(rules_for("chicken-foot"), 3, seed=2)
    later = Match(match.rules, 3, seed=2, results=(Result((0, 1, 2), 9),))
    assert later.next_round().turn == (match.next_round().turn + 1) % 3


def test_a_deal_that_does_not_fit_names_the_largest_that_does():
    with pytest.raises(InputError, match="most that fits is 6 each"):
        Match(rules_for("chicken-foot", 6), 4, hand_size=7)
