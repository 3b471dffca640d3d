"""Fits a profile to confirmed tiles, with NumPy alone."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.infer.chances import NUMBERS, printing_votes
from lastbone.camera.infer.inks import ink_colours
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.read.halves import cut_crops, read_crops

VIEWS = 4
STEPS = 150
# The reader's logits are softened while fitting, so that tiles it already reads still teach the set's look.
SOFTENING = 3.0
RESTRAINT = 0.025


@dataclass(frozen=True)
class ConfirmedHalves:
    """One photo's halves in pairs, as the reader sees them from a few slightly different outlines."""

    values: Floats
    faces: Floats
    features: Floats
    inks: Floats


def confirmed_halves(photo: Photo, networks: Networks, outlines: Floats, values: Floats) -> ConfirmedHalves:
    rng = np.random.default_rng(0)
    views = [
        shapes.transform(
            shapes.UNIT + rng.normal(0, 0.03 * (view > 0), (4, 2)), shapes.tile_to_image(outline)
        )
        for view in range(VIEWS)
        for outline in outlines
    ]
    crops = cut_crops(photo, np.array(views))
    faces, _, _, _, features, *_ = read_crops(crops, networks)
    return ConfirmedHalves(np.tile(values.ravel(), VIEWS), faces, features, ink_colours(crops))


def in_printed_order(photo: Photo, networks: Networks, outlines: Floats, values: Floats) -> Floats:
    """People name a tile either way round; put each value on the half that looks more like it."""
    chances = softmax(read_crops(cut_crops(photo, outlines), networks)[0]).sum(2).reshape(-1, 2, NUMBERS)
    tiles = np.arange(len(values))
    as_named = chances[tiles, 0, values[:, 0]] * chances[tiles, 1, values[:, 1]]
    swapped = chances[tiles, 0, values[:, 1]] * chances[tiles, 1, values[:, 0]]
    return np.where((swapped > as_named)[:, None], values[:, ::-1], values)


def fit(photos: list[ConfirmedHalves]) -> Profile:
    values, faces, features, inks = (
        np.concatenate([getattr(each, part) for each in photos])
        for part in ("values", "faces", "features", "inks")
    )
    known = np.log(softmax(faces).sum(2) + 1e-9) / SOFTENING
    wanted = np.eye(NUMBERS)[values]
    size = np.sqrt((features**2).sum(1).mean())
    # Every value counts alike, however often it was shown; one never shown is left as the reader has it.
    shown = wanted.sum(0)
    pull = features.T / size / shown[values]
    weights, speed = np.zeros((2, features.shape[1], NUMBERS))
    for _ in range(STEPS):
        error = softmax(known + features / size @ weights) - wanted
        speed = 0.9 * speed - 0.5 * (pull @ error * (shown > 0) + RESTRAINT * weights)
        weights = weights + speed
    first_view = np.concatenate([np.arange(len(each.values)) < len(each.values) // VIEWS for each in photos])
    inked = first_view & (values > 0)
    printing = printing_votes(faces[first_view], values[first_view])
    return Profile(weights * SOFTENING / size, inks[inked], values[inked], printing)
