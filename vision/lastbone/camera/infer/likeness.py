"""Likeness as evidence: a set prints each number the same way on all its tiles."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.imaging import box_blurred, gaussian_blurred

IN_DOUBT = 0.98
FIT_TO_COPY = 0.8
PATTERNS_A_NUMBER = 3
STRONGEST = 2.5
# The printed square of a half's crop, which is its own half turn, and how far an outline may be off.
TOP, LEFT, SIDE, SLACK = 7, 8, 31, 4
# Shadows and reflections change brightness more than hue, so hue counts for more.
VIVID = np.eye(3, dtype=np.float32) * 2.5 - 0.5


def likeness_evidence(crops: Image, chances: Floats, numerals: bool) -> Floats:
    """How much likelier each value is for a half in doubt, by how like it the photo's surer halves are.

    A value that no surer half shows gets no say either way.
    """
    evidence = np.ones_like(chances)
    doubtful = np.flatnonzero(chances.max(1) < IN_DOUBT)
    patterns = _patterns(chances)
    if not len(doubtful) or len(patterns) < 2:
        return evidence
    prints = np.array([_windows(crops[n])[SLACK, SLACK] for n in patterns])
    either_way_up = _unit(np.stack([prints, prints[:, ::-1, ::-1]]))
    members = np.eye(chances.shape[1])[chances[patterns].argmax(1)]
    for half in doubtful:
        shifted = _unit(_windows(crops[half])).reshape(-1, either_way_up.shape[-1])
        alike = (either_way_up @ shifted.T).max((0, 2))
        others = members * (patterns != half)[:, None]
        shown = others.any(0)
        closeness = -np.log(1.03 - alike @ others / np.maximum(others.sum(0), 1))
        if numerals:
            # Upturned, a 6 is like a 9, so likeness must not choose between them.
            closeness[[6, 9]], shown[[6, 9]] = closeness[[6, 9]].max(), shown[[6, 9]].any()
        # The weights follow a logistic fit on the tuning scenes.
        log_odds = 6.3 * closeness - 5.5 * closeness[shown].max() - 0.4
        evidence[half, shown] = np.exp(log_odds[shown].clip(-STRONGEST, STRONGEST))
    return evidence


def _patterns(chances: Floats) -> Floats:
    """The surest few halves of each number. A blank has no print to compare."""
    surest = np.argsort(-chances[:, 1:], 0)[:PATTERNS_A_NUMBER]
    chosen: Floats = surest[np.take_along_axis(chances[:, 1:], surest, 0) > FIT_TO_COPY]
    return chosen


def _windows(crop: Image) -> Floats:
    """The print without the light that falls on it, at every shift: (down, across, row, column, colour)."""
    vivid = crop @ VIVID
    ink = gaussian_blurred(vivid, 0.8) - box_blurred(vivid, 15)
    around = ink[TOP - SLACK : TOP + SIDE + SLACK, LEFT - SLACK : LEFT + SIDE + SLACK]
    windows: Floats = sliding_window_view(around, (SIDE, SIDE, 3))[:, :, 0, ::2, ::2]
    return windows


def _unit(prints: Floats) -> Floats:
    flat = prints.reshape(*prints.shape[:-3], -1)
    unit: Floats = flat / (np.linalg.norm(flat, axis=-1, keepdims=True) + 1e-3)
    return unit
