"""How many lines of play follow from a fixed deal, move by move. Any change to the rules moves a count."""

import json
from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest
from game.positions import plain, referee_of

from lastbone.game import GAMES, rules_for
from lastbone.game.deal import deal
from lastbone.game.memory import spread

TREES = [json.loads(line) for line in Path(__file__).with_name("move-trees.jsonl").read_text().splitlines()]


def counts(start, children, depth):
    found, level = [], [start]
    for _ in range(depth):
        level = [child for state in level for child in children(state)]
        found.append(len(level))
    return found


def by_engine(state):
    return map(state.apply, state.moves)


def by_referee(referee):
    for move in () if referee.over() else referee.moves():
        child = deepcopy(referee)
        child.make(move)
        yield child


def dealt(tree):
    """With the lead laid, since the referee does not deal."""
    state = deal(rules_for(tree["game"], 6, tree["options"]), tree["players"], tree["seed"])
    referee = referee_of(state)
    if state.lead is not None:
        referee.make(plain(state.moves[0]))
        state = state.apply(state.moves[0])
    return state, referee


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: " ".join([tree["game"], *tree["options"].values()]))
def test_the_engine_and_the_referee_both_find_the_recorded_counts(tree):
    state, referee = dealt(tree)
    depth = len(tree["counts"])
    assert counts(state, by_engine, depth) == tree["counts"] == counts(referee, by_referee, depth)


def test_concentration_branches_as_arithmetic_says():
    state = spread(rules_for("concentration"), 2, 0)
    sums = Counter(tile.pips for tile in state.grid)
    pairs = sum(tiles * (sums[12 - pips] - (pips == 6)) for pips, tiles in sums.items())
    expected = [28, 28 * 27, pairs * 26 + (28 * 27 - pairs) * 28]
    assert counts(state, by_engine, 3) == expected == [28, 756, 21_032]


def test_every_game_is_counted():
    assert {tree["game"] for tree in TREES} | {"concentration"} == set(GAMES)
