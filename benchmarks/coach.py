"""How well and how fast the coach plays: `python benchmarks/coach.py [--deals N]`.

Each deal is played with the coach in one seat and the rival in the rest, and again with the rival in
that seat too. The seat rotates from deal to deal; in two-player Block the coach takes both in turn.
Intervals are 95%, from resampling whole deals. Times are process CPU time.
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, median
from time import process_time

from lastbone.api.hints import hint_for
from lastbone.api.typed import check_layout
from lastbone.coach.players import Player, at_random, coached, heaviest_first
from lastbone.coach.view import view_of
from lastbone.game import Rules, rules_for
from lastbone.game.deal import deal
from lastbone.game.round import Round

Pairs = Sequence[tuple[int, int]]


def played(rules: Rules, players: Sequence[Player], seed: int) -> Round:
    state, random = deal(rules, len(players), seed), Random(seed)
    while not state.over:
        forced = len(state.moves) == 1
        state = state.apply(state.moves[0] if forced else players[state.turn](view_of(state), random))
    return state


def with_interval(pairs: Pairs, measure: Callable[[int, int], float]) -> str:
    def of(sample: Pairs) -> float:
        return measure(sum(a for a, _ in sample), sum(b for _, b in sample))

    random = Random(0)
    again = sorted(of(random.choices(pairs, k=len(pairs))) for _ in range(1000))
    return f"{of(pairs):.1%} ({again[24]:.1%} to {again[974]:.1%})"


def long_beach_bones(coach: Player, rival: Player, seeds: range) -> str:
    rules, pairs = rules_for("long-beach-bones", 15), []
    for seed in seeds:
        seat = seed % 4
        players = [coach if other == seat else rival for other in range(4)]
        pairs.append(
            (played(rules, players, seed).points[seat], played(rules, [rival] * 4, seed).points[seat])
        )
    ours, theirs = (fmean(column) for column in zip(*pairs, strict=True))
    saved = with_interval(pairs, lambda a, b: 1 - a / b)
    return f"{ours:.1f} points a round against {theirs:.1f}: {saved} fewer"


def block(coach: Player, rival: Player, seeds: range) -> str:
    rules, pairs = rules_for("block"), []
    for seed in seeds:
        wins = losses = 0
        for seat, players in enumerate(([coach, rival], [rival, coach])):
            points = played(rules, players, seed).points
            wins, losses = wins + (points[seat] > 0), losses + (points[1 - seat] > 0)
        pairs.append((wins, losses))
    return f"won {with_interval(pairs, lambda a, b: a / (a + b))} of {sum(map(sum, pairs))} decided rounds"


def hint_times(positions: int) -> str:
    rules, times = rules_for("long-beach-bones", 15), list[float]()
    seed = 0
    while len(times) < positions:
        state, random = deal(rules, 4, seed := seed + 1), Random(seed)
        while not state.over:
            if len(state.moves) > 2 and random.random() < 0.1:
                start = process_time()
                hint_for(check_layout(state.board.layout, rules, state.hand))
                times.append(process_time() - start)
            state = state.apply(at_random(view_of(state), random))
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s, over {len(times)} positions"


# Budgets are moves played out for each decision; they are below a hint's to keep the run short.
TRIALS = (
    (long_beach_bones, heaviest_first, 400),
    (long_beach_bones, at_random, 400),
    (block, heaviest_first, 2500),
    (block, at_random, 400),
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=2_000_000)
    parser.add_argument("--budget", type=int, help="one search budget for every trial")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.deals)
    for measure, rival, usual in TRIALS:
        budget = usual if args.budget is None else args.budget
        result = measure(coached(budget), rival, seeds)
        print(f"{measure.__name__} against {rival.__name__}, budget {budget}: {result}", flush=True)
    print(f"a full hint on a double-15 table: {hint_times(40)}")
