"""A child's turn sees only a table and a rack, and must still agree with the engine."""

from random import Random

import pytest

from lastbone.coach.childs_turn import ChildsTurn, Done
from lastbone.coach.practice_table import status_of
from lastbone.coach.view import view_of
from lastbone.game import Tile, rules_for
from lastbone.game.deal import deal
from lastbone.game.moves import PASS, Phase
from lastbone.game.notation import parse_layout
from lastbone.game.status import table_status

GAMES = [
    ("long-beach-bones", {}),
    ("long-beach-bones", {"toes": "must-lay-all"}),
    ("chicken-foot", {}),
    ("mexican-train", {}),
    ("mexican-train", {"after-double": "play-again", "cover-doubles": "yes"}),
    ("block", {}),
    ("all-fives", {}),
]


@pytest.mark.parametrize("filmed", [False, True])
@pytest.mark.parametrize(("game", "options"), GAMES)
def test_every_legal_tile_is_accepted_and_the_turn_ends_when_the_rules_say(game, options, filmed):
    turns = 0
    for seed in range(10):
        state, random = deal(rules_for(game, 9, options), 3, seed), Random(seed)
        while not state.over:
            if (
                state.turn
                or state.phase is not Phase.START
                or not state.board.tiles
                or not view_of(state).plays
            ):
                state = state.apply(random.choice(state.moves))
                continue
            turn, turns = ChildsTurn(status_of(state.board), state.hand, Done()), turns + 1
            while state.turn == 0 and (plays := view_of(state).plays):
                picks = {t: ChildsTurn(turn.status, turn.held, turn.picking(t)) for t in state.hand}
                assert {t for t, pick in picks.items() if pick.stage == "laying"} == {p.tile for p in plays}
                assert turn.may_stop == (PASS in state.moves)
                turn = picks[random.choice(plays).tile]
                tile, end = turn.places[0]
                state = state.apply(
                    next(
                        p
                        for p in plays
                        if (p.tile, p.end.at, p.on, p.end.owner in (0, -1))
                        == (tile, end.at, end.value, end.owner in (0, -1))
                    )
                )
                if filmed:  # the camera sees the tile go down, and she taps nothing
                    turn = ChildsTurn(status_of(state.board), state.hands[0], turn.done)
                else:
                    turn = ChildsTurn(turn.status, turn.held, turn.played())
            assert turn.stage == (
                "stuck" if state.turn == 0 and state.phase is Phase.AGAIN and not state.over else "over"
            )
    assert turns > 20


def test_a_tile_that_the_camera_sees_in_the_wrong_place_is_taken_back_gently():
    rules, done = rules_for("draw"), Done(Tile(5, 1), others=3)
    status = table_status(parse_layout("6-6 6-2 2-5 5-1@6-6", rules), rules)
    turn = ChildsTurn(status, (Tile(3, 3),), done)
    assert turn.stage == "misplaced" and "Pick it up" in turn.saying(None).text


def test_the_next_players_double_does_not_start_her_turn_again():
    rules, done = rules_for(top=6), Done(laid=(Tile(4, 0),), others=5)
    status = table_status(parse_layout("6-6 6-1 6-2 6-3 6-4 4-0 3-3", rules), rules)
    assert ChildsTurn(status, (Tile(3, 1),), done).stage == "over"
