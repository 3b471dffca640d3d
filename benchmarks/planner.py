"""How long Plan my train takes, in process CPU time: `python benchmarks/planner.py`.

Racks drawn from only a few numbers have far more trains than dealt ones, so they are timed too.
"""

from random import Random
from statistics import median
from time import process_time

import lastbone
from lastbone.game import Tile, full_set


def timed(size: int, numbers: int, racks: int) -> None:
    times, exact = [], 0
    for seed in range(racks):
        random = Random(seed)
        chosen = set(random.sample(range(16), numbers))
        hand: list[Tile] = random.sample([t for t in full_set(15) if chosen.issuperset(t)], size)
        start = process_time()
        plan = lastbone.plan_train(random.choice(hand[0]), hand, top=15)
        times.append(1000 * (process_time() - start))
        exact += plan.longest.exact and plan.heaviest.exact
    print(
        f"{size} tiles on {numbers} numbers: median {median(times):.1f} ms, slowest {max(times):.0f} ms, "
        f"{exact} of {racks} exact",
        flush=True,
    )


if __name__ == "__main__":
    for numbers in (16, 12, 10, 9, 8, 7, 6):
        timed(20, numbers, 1000)
    for size in (30, 40, 60):
        timed(size, 16, 40)
