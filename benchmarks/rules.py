"""How fast the rules engine is, in process CPU time: `python benchmarks/rules.py [--soak ROUNDS]`.

With --soak it instead plays that many random rounds of each game, over every set and house rule,
and stops at the first that loses a tile, breaks a rule or fails to end.
"""

import argparse
from collections.abc import Callable
from random import Random
from time import process_time

from lastbone.game import GAMES, SETS, Layout, Rules, Tile, full_set, rules_for
from lastbone.game.deal import deal
from lastbone.game.memory import Flip, MemoryRound, spread
from lastbone.game.playout import random_layout
from lastbone.game.round import Round
from lastbone.game.scoring import pair_up
from lastbone.game.status import table_status

MOST_MOVES = 100_000


def seconds_each(work: Callable[[int], object], repeats: int) -> float:
    start = process_time()
    for number in range(repeats):
        work(number)
    return (process_time() - start) / repeats


def random_round(rules: Rules, players: int, seed: int) -> Round:
    random, state = Random(seed), deal(rules, players, seed)
    for _ in range(MOST_MOVES):
        if state.over:
            return state
        state = state.apply(random.choice(state.moves))
    raise AssertionError(f"{rules} with seed {seed} did not end")


def random_memory_round(rules: Rules, players: int, seed: int) -> MemoryRound:
    """Half of the second picks are right, since blind play on a large set takes thousands of turns."""
    random, state = Random(seed), spread(rules, players, seed)
    for _ in range(MOST_MOVES):
        if state.over:
            return state
        cells = [cell for cell, tile in enumerate(state.grid) if tile and cell != state.up]
        if state.up is not None and random.random() < 0.5:
            wanted = state.target - state.shown[0][1].pips
            cells = [cell for cell in cells if sum(state.grid[cell] or ()) == wanted] or cells
        state = state.apply(Flip(random.choice(cells)))
    raise AssertionError(f"{rules} with seed {seed} did not end")


def speed() -> None:
    rules = rules_for("long-beach-bones", 18)
    layout = max((random_layout(rules.name, 18, seed, 190) for seed in range(20)), key=lambda t: len(t.tiles))
    # The worst case for listing plays: the fullest table on which no foot blocks the other ends.
    tables = (Layout(layout.tiles[:n], layout.joints[: n - 1]) for n in range(len(layout.tiles), 1, -1))
    table = next(table for table in tables if not table_status(table, rules).incomplete)
    status, hand = table_status(table, rules), Random(0).sample(full_set(18), 14)
    print(f"double-18 table of {len(table.tiles)} tiles, {len(status.open_ends)} open ends, hand of 14")
    print(f"  legal plays: {seconds_each(lambda _: status.plays(hand), 2000) * 1e3:.3f} ms")
    judged = seconds_each(lambda _: table_status(table, rules).plays(hand), 300)
    print(f"  judging it from its joints, then legal plays: {judged * 1e3:.2f} ms")
    fifteen = rules_for("long-beach-bones", 15)
    rate = 1 / seconds_each(lambda seed: random_round(fifteen, 4, seed), 1000)
    print(f"random four-player double-15 rounds: {rate:.0f} a second")


def check_round(game: str, seed: int) -> None:
    random = Random(seed)
    options = {option.name: random.choice(list(option.choices)) for option in GAMES[game].options}
    rules = rules_for(game, SETS[seed % len(SETS)], options)
    players = 4 if rules.partners else random.randint(2, 4 if rules.top == 6 or rules.own_lines else 10)
    if rules.shape == "grid":
        memory = random_memory_round(rules, players, seed)
        left = [tile for tile in memory.grid if tile]
        tiles = [*left, *(tile for pile in memory.piles for tile in pile)]
        assert not pair_up(left, memory.target) and sum(memory.points) > 0, (rules, seed)
    else:
        state = random_round(rules, players, seed)
        tiles = [
            *map(Tile.of, state.board.tiles),
            *state.boneyard,
            *(t for hand in state.hands for t in hand),
        ]
        assert not table_status(state.board.layout, rules).problems and min(state.points) >= 0, (rules, seed)
        assert not rules.partners or state.points[:2] == state.points[2:], (rules, seed)
    assert sorted(tiles) == list(full_set(rules.top)), (rules, seed)


def soak(rounds: int) -> None:
    for game in GAMES:
        start = process_time()
        for seed in range(rounds):
            check_round(game, seed)
        print(f"{game}: {rounds} rounds clean in {process_time() - start:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="ROUNDS")
    rounds = parser.parse_args().soak
    soak(rounds) if rounds else speed()
