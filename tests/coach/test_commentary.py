from random import Random

import pytest

from lastbone.coach.commentary import prompt
from lastbone.coach.practice import Practice
from lastbone.coach.verdict import verdict
from lastbone.game import rules_for
from lastbone.game.moves import Phase


def positions(rules, players, seed):
    practice, random = Practice.start(rules, players, "easy", seed), Random(seed)
    while not practice.round_over:
        yield practice
        practice = practice.play(random.choice(practice.state.moves), called=True)
    yield practice


def test_the_team_that_goes_out_wins_the_round_whoever_scored_more_during_play():
    outscored = 0
    for seed in range(40):
        *_, practice = positions(rules_for("all-fives", 6, {"partners": "yes"}), 4, seed)
        state = practice.state
        for out in (seat for seat, hand in enumerate(state.hands) if not hand):
            team = ("You and Sam", "Robin and Alex")[out % 2]
            assert f"{team} won the round" in verdict(state, practice.match.after(state)).text
            outscored += state.points[out] < state.points[out - 1]
    assert outscored


@pytest.mark.parametrize(("game", "may_keep"), [("long-beach-bones", True), ("chicken-foot", False)])
def test_a_drawn_tile_may_be_kept_where_the_game_allows_it(game, may_keep):
    turns = (practice for seed in range(8) for practice in positions(rules_for(game, 6), 2, seed))
    said = {prompt(p, p.state).short for p in turns if p.state.phase is Phase.DREW and not p.round_over}
    assert said == {"Lay it, or keep it" if may_keep else "Lay it"}
