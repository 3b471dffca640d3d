"""Properties of random rounds, over every game, set and house rule."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from game.positions import HAND_GAMES, any_house_rules, as_photographed, every_way_to_play, plain, referee_of

from lastbone.game import GAMES, SETS, IllegalMoveError, Tag, full_set, rules_for
from lastbone.game.board import Play
from lastbone.game.deal import deal
from lastbone.game.match import Match
from lastbone.game.memory import Flip, spread
from lastbone.game.moves import Action
from lastbone.game.notation import format_layout, parse_layout
from lastbone.game.playout import random_layout
from lastbone.game.status import table_status


def random_states(rules, seed):
    random = Random(seed)
    players = 4 if rules.partners else random.randint(2, 4)
    state = deal(rules, players, seed, used=random.sample(range(rules.top + 1), 3))
    for _ in range(2000):
        move = None if state.over else random.choice(state.moves)
        yield state, move
        if move is None:
            return
        state = state.apply(move)
    pytest.fail("The round did not end.")


@pytest.mark.parametrize("top", SETS)
@pytest.mark.parametrize("game", HAND_GAMES)
def test_random_round(game, top):
    rules = rules_for(game, top, any_house_rules(game, Random(top)))
    random = Random(top)
    for state, _ in random_states(rules, top):
        held = [tile for hand in state.hands for tile in hand]
        laid = [tuple(sorted(values, reverse=True)) for values in state.board.tiles]
        assert sorted([*held, *laid, *state.boneyard]) == list(full_set(top))

        ends = state.board.ends + state.board.waiting
        tries = [Play(random.choice(state.hand or held), random.choice(ends)) for _ in range(6) if ends]
        for move in {*state.moves, *tries, *Action}:
            if move in state.moves:
                assert state.apply(move).log[len(state.log)].move == move
            else:
                with pytest.raises(IllegalMoveError, match=r"\.$"):
                    state.apply(move)

    layout = state.board.layout
    assert parse_layout(format_layout(layout, rules), rules) == layout
    assert table_status(layout, rules).problems == ()
    assert len(state.points) == state.players


@pytest.mark.parametrize(
    ("game", "options"), [(g, o) for g in HAND_GAMES for o in every_way_to_play(g)], ids=str
)
def test_moves_and_points_agree_with_a_naive_referee(game, options):
    random = Random(str(options))
    for number in range(10):
        rules = rules_for(game, 6 if number else 9, any_house_rules(game, random) | options)
        referee = None
        for state, move in random_states(rules, random.getrandbits(32)):
            referee = referee or referee_of(state)
            if state.lead is None:
                assert state.over == referee.over()
            if state.over:
                assert list(state.points) == referee.points()
                break
            if state.lead is None:
                assert (state.turn, set(map(plain, state.moves))) == (referee.turn, referee.moves())
                assert state.board.marked == referee.markers
                assert game != "all-fives" or state.board.total == referee.count()
            referee.make(plain(move))


@pytest.mark.parametrize("top", [6, 9, 15])
@pytest.mark.parametrize("game", HAND_GAMES)
def test_a_photographed_table_is_judged_like_the_played_one(game, top):
    rules = rules_for(game, top)
    for seed in range(12):
        played = random_layout(game, top, seed, 2 + 4 * seed)
        seen = as_photographed(played, seed)
        known = table_status(played, rules)
        if game in ("mexican-train", "all-fives") and known.board.centre is not None:
            seen = replace(seen, centre=seen.tiles.index(played.tiles[known.board.centre]))
        found = table_status(seen, rules)
        assert found.problems == ()
        assert (found.open_ends, found.count) == (known.open_ends, known.count)
        assert [f.message for f in found.incomplete] == [f.message for f in known.incomplete]
        assert {(p.tile, p.on, p.points) for p in found.plays(full_set(top))} == {
            (p.tile, p.on, p.points) for p in known.plays(full_set(top))
        }


@pytest.mark.parametrize("game", ["long-beach-bones", "chicken-foot", "block", "all-fives"])
def test_the_table_alone_gives_the_plays_that_the_round_offers(game):
    rules = rules_for(game, 9)
    for state, _ in random_states(rules, 1):
        if state.board.tiles and not state.over and state.phase.value == "start":
            places = table_status(state.board.layout, rules).places(state.hand)
            assert {plain(p) for p in places} == {plain(m) for m in state.moves if isinstance(m, Play)}


def test_owners_and_markers_round_trip():
    rules = rules_for("mexican-train")
    layout = replace(random_layout("mexican-train", 12, 0, 20), tags=(Tag(0, "Ann", True), Tag(1, "me")))
    assert parse_layout(format_layout(layout, rules), rules) == layout


@pytest.mark.parametrize(("top", "left_over"), [(6, 0), (9, 1), (12, 1), (15, 0), (18, 0)])
def test_concentration_ends_with_every_pair_taken(top, left_over):
    state, random = spread(rules_for("concentration", top), 3, top), Random(top)
    while not state.over:
        taken = next((cell for cell, tile in enumerate(state.grid) if tile is None), -1)
        with suppress(IllegalMoveError):
            state.apply(Flip(taken))
            pytest.fail("An empty place was turned up.")
        state = state.apply(random.choice(state.moves))
    left = [tile for tile in state.grid if tile]
    assert len(left) == left_over
    assert sorted([*left, *(tile for pile in state.piles for tile in pile)]) == list(full_set(top))
    assert sum(state.points) == len(full_set(top)) // 2


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_seeded_and_has_a_winner(game):
    def played():
        match, random = Match(rules_for(game, 6), 3, seed=4), Random(4)
        while not match.over:
            state = match.next_round()
            while not state.over and not match.is_decided_by(state):
                state = state.apply(random.choice(state.moves))
            match = match.after(state)
        return match

    match = played()
    assert match.results == played().results
    best = (min if match.rules.lowest_wins else max)(match.totals)
    assert match.winners and all(match.totals[seat] == best for seat in match.winners)
    if match.rules.target:
        assert best >= match.rules.target
    if match.rules.lowest_wins:
        openings = [result.opening for result in match.results]
        assert sorted(openings) == list(range(7))
        assert game == "long-beach-bones" or openings == [6, 5, 4, 3, 2, 1, 0]
