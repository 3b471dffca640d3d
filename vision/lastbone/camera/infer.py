"""Step 3: the chances of the numbers on each tile. What is known of dominoes is evidence, and never law."""

import numpy as np

from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.seen import NUMBERS, PRINTINGS, Sights
from lastbone.game.layout import Joint
from lastbone.game.tiles import Values

# Above 1, this softens the reader, which is surer of strange tiles than it should be.
TEMPERATURE = 1.15
# The odds of what should not happen, and sometimes does.
OUTSIDE_THE_SET = 0.003
REPEATED = 0.02
MISMATCHED = 0.01
ANOTHER_SET = 0.004
BRANCHING = 0.02

# For each way to print a set, the chance of each pair of turns on a tile.
_TURNS = np.array([np.outer(*np.eye(5)[list(turns)]) for turns in PRINTINGS])
_TURNS = (_TURNS + _TURNS.transpose(0, 2, 1)) / 2


def tile_chances(tiles: Sights, printing: Floats, top: int | None = None) -> Floats:
    """For each tile, the chance of each (first value, second value), from its print, its like and its set."""
    halves = softmax((tiles.faces / TEMPERATURE + tiles.likeness[..., None]).reshape(-1, NUMBERS, 5))
    # The reader is not taught which way up a zero is, so it counts as each.
    halves[:, 0] = halves[:, 0].sum(1, keepdims=True) / 2
    if top is not None:
        halves[:, top + 1 :] *= OUTSIDE_THE_SET
    votes = printing_votes(halves.sum(1))
    # Each tile is judged by the printing that the other tiles show.
    printings = softmax(votes.sum(0) - votes + printing) + ANOTHER_SET
    turns = np.einsum("nk,kst->nst", printings, _TURNS) + ANOTHER_SET / 4
    return _normal(halves[0::2] @ turns @ halves[1::2].transpose(0, 2, 1))


def half_chances(tiles: Sights, printing: Floats) -> Floats:
    """The same for each half's value, with a tile's two halves in turn."""
    pairs = tile_chances(tiles, printing)
    return np.stack([pairs.sum(2), pairs.sum(1)], 1).reshape(-1, NUMBERS)


def printing_votes(turns: Floats) -> Floats:
    """Each tile's log odds for each printing, from the chances of each turn of its halves."""
    fits = np.einsum("ns,kst,nt->nk", turns[0::2], _TURNS, turns[1::2])
    votes: Floats = np.log(fits / (fits.sum(1, keepdims=True) + 1e-12) + 0.03)
    return votes


def jointly(chances: Floats, joints: tuple[Joint, ...] = ()) -> Floats:
    """By belief propagation: each tile exists only once, joints match, and only doubles branch."""
    count = len(chances)
    tiles, halves = np.moveaxis(np.array(joints, int).reshape(-1, 2, 2), -1, 0)
    branching = np.bincount(tiles.ravel(), minlength=count) > 2
    chances = np.where(branching[:, None, None], chances * (np.eye(NUMBERS) + BRANCHING), chances)
    repeated = _repeat_odds(chances)
    unclaimed = np.ones_like(chances)
    heard = np.ones((len(joints), 2, NUMBERS))
    for _ in range(5):
        matched = np.ones((count, 2, NUMBERS))
        np.multiply.at(matched, (tiles, halves), heard)
        beliefs = _normal(chances * matched[:, 0, :, None] * matched[:, 1, None, :] * unclaimed)
        said = np.stack([beliefs.sum(2), beliefs.sum(1)], 1)[tiles, halves] / heard
        heard = (said / said.sum(2, keepdims=True))[:, ::-1] + MISMATCHED / NUMBERS * 4
        claims = either_way(beliefs)
        odds = claims / unclaimed / np.maximum(1 - claims, 1e-9)
        free = np.log(1 - (1 - repeated) * odds / (1 + odds))
        # A third copy is no less likely than a second.
        unclaimed = np.sqrt(unclaimed * np.exp(free.sum(0) - free).clip(repeated))
    return beliefs


def _repeat_odds(chances: Floats) -> float:
    """Where many clear tiles are repeats, sets have been mixed, and one more is no surprise."""
    clear = either_way(chances[chances.max((1, 2)) > 0.99 * chances.sum((1, 2))])
    repeats = len(clear) - len(np.unique(clear.reshape(-1, NUMBERS**2).argmax(1)))
    return max(REPEATED, (repeats - 1) / max(1, len(clear)))


def either_way(chances: Floats) -> Floats:
    """The chance of each tile, whichever half is first."""
    both: Floats = chances + chances.transpose(0, 2, 1) * (1 - np.eye(NUMBERS))
    return both


def likeliest(chances: Floats) -> list[Values]:
    return [divmod(int(best), NUMBERS) for best in chances.reshape(len(chances), -1).argmax(1)]


def _normal(chances: Floats) -> Floats:
    chances = chances + 1e-30
    normal: Floats = chances / chances.sum((1, 2), keepdims=True)
    return normal
