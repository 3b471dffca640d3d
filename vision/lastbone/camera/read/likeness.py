"""Likeness as evidence: a set prints each number the same way on all its tiles, and often in one colour."""

from typing import NamedTuple

import numpy as np

from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.fitted import Evidence, Fitted, logit
from lastbone.camera.infer import half_chances
from lastbone.camera.prints import Prints
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.seen import NUMBERS, Sights

IN_DOUBT, FIT_TO_COPY, WORTH_ASKING = 0.995, 0.8, 2e-4
PATTERNS_A_NUMBER = 3
# Log odds.
STRONGEST = 4


class Asked(NamedTuple):
    """A row for each value that a doubtful half may have."""

    halves: Floats
    values: Floats
    chances: Floats
    evidence: Evidence


def likeness(reader: HalfReader, tiles: Sights, fitted: Fitted) -> Floats:
    """Log odds of each value on each half. Only doubtful halves, and their likelier values, get any."""
    return weighed_likeness(likeness_evidence(reader, tiles), len(tiles), fitted)


def weighed_likeness(asked: Asked | None, tiles: int, fitted: Fitted) -> Floats:
    odds = np.zeros((2 * tiles, NUMBERS))
    if asked:
        weighed = sigmoid(fitted["likeness"].odds(asked.evidence).astype(float)) + 1e-9
        # Likeness chooses among the values asked about, and has no say for or against the rest.
        gained = weighed / np.bincount(asked.halves, weighed)[asked.halves] / asked.chances
        odds[asked.halves, asked.values] = np.log(gained).clip(-STRONGEST, STRONGEST)
    return odds.reshape(-1, 2, NUMBERS)


def likeness_evidence(reader: HalfReader, tiles: Sights) -> Asked | None:
    """The surest halves of the photo, and those of a learnt set, are the patterns to compare with."""
    if not tiles:
        return None
    chances = half_chances(tiles, reader.printing)
    in_sight = tiles.covered.ravel() < 0.5
    if not len(doubtful := np.flatnonzero((chances.max(1) < IN_DOUBT) & in_sight)):
        return None
    surest = np.argsort(-chances * in_sight[:, None], 0)[:PATTERNS_A_NUMBER]
    sure = surest[(np.take_along_axis(chances, surest, 0) > FIT_TO_COPY) & in_sight[surest]]
    both = np.concatenate([doubtful, sure])
    crops = reader.crops(tiles.outline[both // 2])[2 * np.arange(len(both)) + both % 2]
    prints = Prints.of(crops, tiles.features[both // 2, both % 2], chances[both].argmax(1))
    mine, patterns = prints[: len(doubtful)], prints[len(doubtful) :]
    patterns = Prints.joined(patterns, reader.profile.prints) if reader.profile else patterns
    # A half is no pattern for itself.
    others = np.pad(sure, (0, len(patterns) - len(sure)), constant_values=-1) != doubtful[:, None]
    members = np.eye(NUMBERS)[patterns.value]
    counts = others @ members
    shape, feature, ink = (alike * others @ members / counts.clip(1) for alike in mine.alike(patterns))
    shown, numerals = counts > 0, np.exp(tiles.faces[..., 1:, 4]).sum() < len(tiles)
    if numerals:
        # Upturned, a 6 is like a 9, so only colour may choose between them.
        for alike in (shape, feature):
            alike[:, [6, 9]] = alike[:, [6, 9]].max(1, keepdims=True)
    coded = _colour_coded(patterns)
    # Between a 6 and a 9: how much more like its own number's ink a half is than like the other's.
    leaning = np.where(shown, ink, 0.5)[:, [6, 9]] @ (1, -1) * (chances[doubtful][:, [6, 9]].min(1) > 1e-3)
    clues = {
        "6 or 9 by colour": coded * numerals * np.outer(leaning, np.eye(NUMBERS)[6] - np.eye(NUMBERS)[9]),
        "chance": logit(chances[doubtful], 9),
        "no pattern": ~shown,
        "shape": shape,
        "best shape": shape.max(1, keepdims=True),
        "behind in shape": (shape.max(1, keepdims=True) - shape) * (shape > 0),
        "features": feature,
        "behind in features": (feature.max(1, keepdims=True) - feature) * (feature > 0),
        "its colour": coded * ink,
        "not its colour": coded * (1 - ink) * shown,
        "another's colour": coded * (ink.max(1, keepdims=True) - ink),
        "colour coded": np.array(coded),
        "numerals": np.array(numerals),
        "blank": np.arange(NUMBERS) == 0,
    }
    rows, values = np.nonzero(chances[doubtful] > WORTH_ASKING)
    evidence = {name: np.broadcast_to(clue, shown.shape)[rows, values] for name, clue in clues.items()}
    return Asked(doubtful[rows], values, chances[doubtful[rows], values], evidence)


def _colour_coded(patterns: Prints) -> float:
    """How much more alike in ink two halves are if they show the same number. A few pairs say little."""
    inked = patterns[patterns.value > 0]
    alike, same = inked.alike_in_ink(inked), inked.value[:, None] == inked.value
    twins = alike[same & ~np.eye(len(inked), dtype=bool)]
    return float(
        max(0, (twins.sum() + 1.5) / (len(twins) + 2) - (alike[~same].sum() + 0.7) / ((~same).sum() + 1))
    )
