from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from game.positions import HAND_GAMES, play, position, with_hidden_tiles_changed

from lastbone.coach.players import STRENGTHS, at_random, coached, heaviest_first
from lastbone.coach.reasons import reason_for
from lastbone.coach.recall import MEMORY, best_flip, recall_of
from lastbone.coach.review import costliest
from lastbone.coach.sampling import imagine
from lastbone.coach.search import Choice, choose
from lastbone.coach.view import view_of
from lastbone.game import full_set, rules_for, words
from lastbone.game.board import Play
from lastbone.game.deal import deal
from lastbone.game.memory import spread
from lastbone.game.moves import Action


def states(game, top, players, seed):
    state, random = deal(rules_for(game, top), players, seed), Random(seed)
    while not state.over:
        yield state
        state = state.apply(random.choice(state.moves))


@pytest.mark.parametrize("game", HAND_GAMES)
def test_changing_hidden_tiles_changes_no_advice(game):
    searched = 0
    for seed in range(3):
        for state in states(game, 6, 3, seed):
            view, other = view_of(state), view_of(with_hidden_tiles_changed(state, Random(seed)))
            assert view == other
            choice = choose(view, 600)
            assert (choice, reason_for(view, choice)) == (choose(other, 600), reason_for(other, choice))
            searched += choice.deals
    assert searched


@pytest.mark.parametrize("game", HAND_GAMES)
def test_imagined_deals_fit_what_was_seen_and_the_true_deal_is_never_ruled_out(game):
    known = 0
    for seed in range(8):
        for state in states(game, 6, 3, seed):
            view = view_of(state)
            world = imagine(view, Random(seed))
            assert (tuple(map(len, world.hands)), world.hand) == (view.sizes, state.hand)
            assert Counter(sum(world.hands, world.boneyard)) == Counter(sum(state.hands, state.boneyard))
            for seat in range(3):
                known += len(view.lacks(seat))
                assert all(
                    view.lacks(seat).isdisjoint(tile) for tile in state.hands[seat] + world.hands[seat]
                )
    assert known


@pytest.mark.parametrize("game", HAND_GAMES)
def test_reasons_are_true_of_the_position(game):
    for seed in range(12):
        for state in states(game, 6, 2, seed):
            plays = [move for move in state.moves if isinstance(move, Play)]
            for move in plays:
                kind, text = reason_for(view_of(state), Choice(move))
                tile, after = move.tile, state.apply(move)
                rest, left = after.hands[state.turn], move.tile.other(move.on)
                alike = sum(left in other for other in rest)
                wanted = {end.value for end in after.board.usable(1 - state.turn)}
                scored = after.earned[state.turn] - state.earned[state.turn]
                assert {
                    "lead": not state.board.tiles,
                    "out": not rest or (after.turn == state.turn and all(move.on in other for other in rest)),
                    "points": scored and f"score {scored}." in text,
                    "double-blank": state.rules.hand_score([tile]) == 50,
                    "toes": tile.is_double and f"hold {words.count(alike)} " in text,
                    "only": {p.tile for p in plays} == {tile},
                    "blocks": all(wanted.isdisjoint(other) for other in state.hands[1 - state.turn]),
                    "run": any(
                        e.owner == state.turn and e.value in t for e in after.board.ends for t in rest
                    ),
                    "double": tile.is_double,
                    "follow": alike and f"hold {words.count(alike)} more" in text,
                    "heaviest": tile.pips == max(p.tile.pips for p in plays),
                    "spare": any(move.on in other for other in rest),
                    "sheds": f"takes {tile.pips} " in text,
                }[kind], text


def test_a_pass_is_remembered():
    state = position("block", 6, "6-6 6-5", ["1-1 2-2", "6-1 5-2"]).apply(Action.PASS)
    assert view_of(state).lacks(0) == {5, 6}


def test_heaviest_first_counts_the_double_blank_and_lays_every_toe():
    state = position("long-beach-bones", 6, "6-6 6-0 6-2 6-3 6-4", ["0-0 4-5 0-1 0-2", "3-3"], "1-1")
    laid = []
    while state.turn == 0:
        laid.append(move := heaviest_first(view_of(state), Random(0)))
        state = state.apply(move)
    assert [str(move.tile) for move in laid] == ["0-0", "2-0", "1-0"]


def test_the_coach_beats_random_play():
    def points(player, seed):
        state, random = deal(rules_for(top=12), 4, seed), Random(seed)
        while not state.over:
            state = state.apply((at_random if state.turn else player)(view_of(state), random))
        return state.points[0]

    assert sum(points(coached(0), seed) for seed in range(60)) < 0.75 * sum(
        points(at_random, s) for s in range(60)
    )


@pytest.mark.parametrize("game", HAND_GAMES)
def test_every_strength_makes_legal_moves(game):
    state, players, random = deal(rules_for(game, 6), 3, 0), list(STRENGTHS.values()), Random(0)
    while not state.over:
        state = state.apply(players[state.turn](view_of(state), random))


def test_the_costliest_move_is_the_one_that_kept_the_double_blank():
    state = position("long-beach-bones", 6, "6-6 6-0 6-2 6-3 6-4", ["0-0 2-1 5-5", "3-1"], "1-1")
    view = view_of(state)
    slip = costliest({0: (view, play(state, "0-0")), 4: (view, play(state, "2-1"))})
    assert (slip.number, slip.played.tile, slip.better.tile) == (4, (2, 1), (0, 0))
    assert slip.cost > 10
    assert costliest({0: (view, play(state, "0-0"))}) is None


def test_concentration_uses_only_tiles_that_were_shown_and_memory_wins():
    pairs = Counter()
    for seed in range(10):
        state, random = spread(rules_for("concentration"), 2, seed), Random(seed)
        while not state.over:
            unseen = [
                tile
                for tile in full_set(6)
                if tile in state.grid and state.grid.index(tile) not in state.seen
            ]
            grid = tuple(
                unseen.pop() if tile and c not in state.seen else tile for c, tile in enumerate(state.grid)
            )
            assert recall_of(state) == recall_of(replace(state, grid=grid))
            state = state.apply(
                best_flip(recall_of(state, MEMORY["easy" if state.turn else "strong"]), random)[0]
            )
        pairs.update(dict(enumerate(state.points)))
    assert pairs[0] > 2 * pairs[1]
