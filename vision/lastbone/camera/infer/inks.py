"""Colour as evidence: in many sets each number keeps its own."""

import numpy as np

from lastbone.camera.arrays import Floats, Image

SPREAD = 0.09
STRONGEST = 8.0


def ink_colours(crops: Image) -> Floats:
    """For each half, its ink's hue and strength against its plastic, so that the lamp's colour drops out."""
    pixels = np.log(crops[:, 8:36:2, 9:40:2].reshape(len(crops), -1, 3) + 12.0)
    order = np.argsort(pixels.sum(2), 1)
    ranked = np.take_along_axis(pixels, order[..., None], 1)
    share = ranked.shape[1] // 8
    ink = ranked[:, :share].mean(1) - ranked[:, -2 * share :].mean(1)
    colours: Floats = ink / (np.linalg.norm(ink, axis=1, keepdims=True) + 0.15)
    return colours


def colour_evidence(colours: Floats, chances: Floats, known: Floats, known_values: Floats) -> Floats:
    """How much likelier each half's colour makes each value: all ones unless colour follows number.

    The sure halves of the photo, and the `known` ones of a profile, show what colour each value has.
    """
    sure = np.flatnonzero((chances.max(1) > 0.98) & (chances.argmax(1) > 0))
    samples = np.vstack([colours[sure], known])
    values = np.concatenate([chances[sure].argmax(1), known_values]).astype(int)
    evidence = np.ones_like(chances)
    same = (values[:, None] == values) & ~np.eye(len(values), dtype=bool)
    different = values[:, None] != values
    if same.sum() < 6 or not different.any():
        return evidence
    among = _alike(samples, samples)
    usual = among[different].mean()
    if among[same].mean() < max(0.6, 2 * usual):
        return evidence
    alike = _alike(colours, samples)
    counted = np.ones_like(alike)
    counted[sure, np.arange(len(sure))] = 0
    members = np.eye(chances.shape[1])[values]
    counts = counted @ members
    ratio = ((alike * counted) @ members / np.maximum(counts, 1) + 0.04) / (usual + 0.04)
    weighed: Floats = np.where(counts > 0, ratio.clip(1 / STRONGEST, STRONGEST), evidence)
    return weighed


def _alike(these: Floats, those: Floats) -> Floats:
    likeness: Floats = np.exp(-((these[:, None] - those) ** 2).sum(2) / (2 * SPREAD**2))
    return likeness
