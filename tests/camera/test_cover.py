from itertools import combinations

import numpy as np
import pytest

from lastbone.camera.read import cover
from lastbone.camera.read.cover import best_cover


def run_of(worths):
    """Outlines that start at each half of a straight run, so that each shares a half with the next."""
    places = np.arange(len(worths))
    return np.column_stack([places, 0 * places]), np.array(worths, float), abs(places[:, None] - places) < 2


def test_a_likelier_outline_across_two_tiles_gives_way_to_both():
    assert best_cover(*run_of([4, 6, 4])) == {0: 2, 2: 2}


def test_an_outline_with_no_rival_is_kept_by_its_whole_worth():
    assert best_cover(*run_of([3])) == {0: 3}


@pytest.mark.parametrize("seed", range(20))
def test_no_other_choice_is_worth_more_and_a_margin_is_what_the_next_best_loses(seed):
    rng = np.random.default_rng(seed)
    centres, worths = rng.uniform(0, 4, (9, 2)), rng.uniform(0.1, 8, 9)
    clashes = np.linalg.norm(centres[:, None] - centres, axis=2) < 1.3
    choices = {
        choice: worths[list(choice)].sum()
        for count in range(10)
        for choice in combinations(range(9), count)
        if not any(clashes[pair] for pair in combinations(choice, 2))
    }
    best = max(choices, key=choices.get)
    losses = {n: choices[best] - max(w for choice, w in choices.items() if n not in choice) for n in best}
    assert best_cover(centres, worths, clashes) == pytest.approx(losses)


def test_a_block_too_tangled_to_search_still_gets_outlines_that_do_not_clash(monkeypatch):
    monkeypatch.setattr(cover, "MOST_STATES", 50)
    rng = np.random.default_rng(0)
    centres = rng.uniform(0, 10, (200, 2))
    clashes = np.linalg.norm(centres[:, None] - centres, axis=2) < 1.2
    chosen = list(best_cover(centres, rng.uniform(1, 8, 200), clashes))
    assert clashes[np.ix_(chosen, chosen)].sum() == len(chosen) > 30
