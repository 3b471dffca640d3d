"""Block beside the `dominoes` package, which deals all 28 tiles to four players and scores by teams."""

from random import Random

import dominoes

from lastbone.game import Tile, rules_for
from lastbone.game.deal import deal
from lastbone.game.moves import Action


def test_same_turns_moves_and_endings():
    blocked = 0
    for seed in range(200):
        random = Random(seed)
        ours = deal(rules_for("block"), 4, seed, hand_size=7)
        hands = [dominoes.Hand(dominoes.Domino(*tile) for tile in hand) for hand in ours.hands]
        theirs = dominoes.Game(dominoes.Board(), hands, [], ours.turn, (), ours.turn, None)
        theirs.make_move(dominoes.Domino(6, 6), True)
        ours = ours.apply(ours.moves[0])
        while theirs.result is None:
            while ours.moves == (Action.PASS,):
                ours = ours.apply(Action.PASS)
            ends = {True: theirs.board.left_end(), False: theirs.board.right_end()}
            offered = {(Tile.of(tuple(tile)), ends[left]): (tile, left) for tile, left in theirs.valid_moves}
            assert ours.turn == theirs.turn
            assert {(move.tile, move.on) for move in ours.moves} == set(offered)
            move = random.choice(ours.moves)
            theirs.make_move(*offered[move.tile, move.on])
            ours = ours.apply(move)
        assert ours.over
        assert theirs.result.won == (not all(ours.hands))
        blocked += not theirs.result.won
    assert 0 < blocked < 200
