"""Weighs all the halves together. What is known of dominoes is evidence here, and never law."""

import numpy as np

from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.infer.inks import colour_evidence, ink_colours
from lastbone.camera.infer.likeness import likeness_evidence
from lastbone.camera.profile import Profile
from lastbone.camera.read.halves import Sight
from lastbone.game.layout import Joint
from lastbone.game.tiles import Values

NUMBERS = 19
# Above 1, this softens the reader, which is surer of strange tiles than it should be.
TEMPERATURE = 1.15
# The odds of what should not happen, and sometimes does.
OUTSIDE_THE_SET = 0.003
REPEATED = 0.02
MISMATCHED = 0.01
ANOTHER_SET = 0.004
BRANCHING = 0.02


def _printings() -> Floats:
    """For each way to print a set, the chance of each pair of turns on a tile."""
    ways = ((0, 0), (2, 2), (0, 2), (1, 3), (1, 1), (3, 3), (4, 4))
    tables = np.zeros((len(ways), 5, 5))
    for table, (first, second) in zip(tables, ways, strict=True):
        table[first, second] += 0.5
        table[second, first] += 0.5
    return tables


PRINTINGS = _printings()


def tile_chances(sights: list[Sight], top: int | None, profile: Profile | None) -> Floats:
    """For each tile, the chance of each (first value, second value), from its print, its set and its like."""
    logits = np.concatenate([sight.faces for sight in sights])
    halves = softmax(logits / TEMPERATURE)
    # The reader is not taught which way up a zero is, so it counts as each.
    halves[:, 0] = halves[:, 0].sum(1, keepdims=True) / 2
    if top is not None:
        halves[:, top + 1 :] *= OUTSIDE_THE_SET
    first, second = halves[0::2], halves[1::2]
    fits = np.einsum("ns,kst,nt->nk", first.sum(1), PRINTINGS, second.sum(1))
    votes = np.log(fits / (fits.sum(1, keepdims=True) + 1e-12) + 0.03)
    # Each tile is judged by the printing that the other tiles show.
    printing = softmax(votes.sum(0) - votes + (profile.printing if profile else 0)) + ANOTHER_SET
    turns = np.einsum("nk,kst->nst", printing, PRINTINGS) + ANOTHER_SET / 4
    chances = _normal(first @ turns @ second.transpose(0, 2, 1))
    known = (profile.inks, profile.values) if profile else (np.zeros((0, 3)), np.zeros(0))
    crops = np.concatenate([sight.crops for sight in sights])
    chances = _weighed(chances, colour_evidence(ink_colours(crops), _each_half(chances), *known))
    numerals = bool(halves[:, 1:, :4].sum() > halves[:, 1:, 4].sum())
    return _weighed(chances, likeness_evidence(crops, _each_half(chances), numerals))


def _each_half(chances: Floats) -> Floats:
    return np.stack([chances.sum(2), chances.sum(1)], 1).reshape(-1, NUMBERS)


def _weighed(chances: Floats, evidence: Floats) -> Floats:
    """`evidence` has a row for each half."""
    return _normal(chances * evidence[0::2, :, None] * evidence[1::2, None, :])


def printing_votes(faces: Floats, values: Floats) -> Floats:
    """Log odds of each printing, from confirmed tiles' halves in pairs."""
    turns = softmax(faces[np.arange(len(values)), values])
    turns[values == 0] = 0.2
    fits = np.einsum("ns,kst,nt->nk", turns[0::2], PRINTINGS, turns[1::2])
    votes = np.log(fits / (fits.sum(1, keepdims=True) + 1e-12) + 0.03).sum(0)
    bounded: Floats = (votes - votes.max()).clip(-7, 0)
    return bounded


def together(chances: Floats, joints: tuple[Joint, ...] = ()) -> Floats:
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
