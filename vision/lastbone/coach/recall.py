"""Concentration, played from the tiles that everyone has been shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.scoring import pair_up
from lastbone.game.tiles import Tile

# How many of the latest tiles each strength remembers.
MEMORY = {"easy": 2, "medium": 7, "strong": 190}


@dataclass(frozen=True)
class Recall:
    cells: tuple[int, ...]
    known: Mapping[int, Tile]
    up: int | None
    target: int


def recall_of(state: MemoryRound, memory: int = MEMORY["strong"]) -> Recall:
    known = {cell: tile for cell in state.seen[-memory:] if (tile := state.grid[cell])}
    return Recall(tuple(move.cell for move in state.moves), known, state.up, state.target)


def sure_flip(recall: Recall) -> Flip | None:
    """A tile known to make a pair."""
    known = recall.known
    if recall.up is not None:
        wanted = recall.target - known[recall.up].pips
        return next((Flip(cell) for cell in known if cell != recall.up and known[cell].pips == wanted), None)
    pairs = pair_up(list(known.values()), recall.target)
    return Flip(list(known)[pairs[0][0]]) if pairs else None


def best_flip(recall: Recall, random: Random) -> tuple[Flip, str]:
    if flip := sure_flip(recall):
        makes = "has a partner that you have also seen" if recall.up is None else f"makes {recall.target}"
        return flip, f"You saw {recall.known[flip.cell]} there, and it {makes}."
    fresh = [cell for cell in recall.cells if cell not in recall.known]
    return Flip(random.choice(fresh or recall.cells)), "No tile seen so far makes a pair, so try a new one."
