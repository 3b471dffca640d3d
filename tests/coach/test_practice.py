import json
from pathlib import Path
from random import Random

import pytest

from lastbone.coach.players import STRENGTHS
from lastbone.coach.practice import Practice
from lastbone.coach.recall import recall_of, sure_flip
from lastbone.coach.review import MissedPair, look_back
from lastbone.game import GAMES, IllegalMoveError, InputError, rules_for
from lastbone.game.board import Play
from lastbone.game.memory import Flip
from lastbone.game.moves import PASS


def start(game, strength="medium", seed=1, players=3):
    return Practice.start(rules_for(game, 6), players, strength, seed)


def one_move_on(practice, random):
    if practice.state.turn:
        return practice.computer_turn()
    return practice.play(random.choice(practice.state.moves), called=True)


def played_out(practice):
    random = Random(0)
    while not practice.round_over:
        practice = one_move_on(practice, random)
    return practice


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.parametrize("game", GAMES)
def test_a_round_is_played_to_its_end_and_can_be_saved(game, strength):
    practice = played_out(start(game, strength))
    assert Practice.from_json(json.loads(json.dumps(practice.to_json()))).state == practice.state
    assert practice.next_round().match.totals == practice.state.points
    with pytest.raises(IllegalMoveError, match="round is over"):
        practice.play(PASS)


def test_a_game_ends_after_three_rounds_each_opened_by_another_double():
    practice = played_out(start("long-beach-bones"))
    for _ in range(2):
        practice = played_out(Practice.from_json(practice.next_round().to_json()))
    assert len(set(practice.match.after(practice.state).used_doubles)) == 3
    with pytest.raises(IllegalMoveError, match="game is over"):
        practice.next_round()


@pytest.mark.parametrize("game", GAMES)
def test_undo_takes_back_my_move_and_the_answers_to_it(game):
    before = start(game, "easy")
    while before.state.turn:
        before = before.computer_turn()
    move = before.state.moves[0]
    after = before.play(move)
    assert (after.undone(), before.undone()) == (before, before)
    assert after.undone().play(move) == after


def test_a_missed_call_costs_a_tile():
    def about_to_need_a_call(seed):
        practice, random = start("long-beach-bones", seed=seed, players=2), Random(seed)
        while not practice.round_over:
            state, move = practice.state, practice.state.moves[0]
            if state.call_is_due(move) and state.boneyard and state.apply(move).turn:
                return practice
            practice = one_move_on(practice, random)
        return None

    practice = next(filter(None, map(about_to_need_a_call, range(50))))
    move = practice.state.moves[0]
    assert [len(practice.play(move, called=called).state.hands[0]) for called in (True, False)] == [1, 2]


def test_wrong_moves_and_strengths_are_refused():
    practice = start("block")
    with pytest.raises(IllegalMoveError):
        practice.play(Play.lead(practice.state.boneyard[0]))
    with pytest.raises(InputError, match="easy, medium, strong"):
        start("block", "unbeatable")


def test_the_look_back_in_concentration_finds_a_pair_that_had_been_seen():
    practice = played_out(start("concentration", "easy"))
    missed = look_back(practice)
    assert isinstance(missed, MissedPair)
    state = practice.states[missed.number]
    assert set(missed.cells) <= set(state.seen)
    assert sum(state.grid[cell].pips for cell in missed.cells) == 12

    perfect = start("concentration", "easy")
    while not perfect.round_over:
        state = perfect.state
        fresh = next((move for move in state.moves if move.cell not in state.seen), Flip(0))
        perfect = (
            perfect.computer_turn() if state.turn else perfect.play(sure_flip(recall_of(state)) or fresh)
        )
    assert look_back(perfect) is None


@pytest.mark.parametrize(
    "line", Path(__file__).with_name("practice-version-1.jsonl").read_text().splitlines()
)
def test_a_game_saved_in_version_1_replays_to_the_same_table(line):
    kept = json.loads(line)
    state = Practice.from_json(kept["saved"]).state
    table = state.grid if state.rules.shape == "grid" else state.board.tiles
    assert json.loads(json.dumps(table)) == kept["table"]
