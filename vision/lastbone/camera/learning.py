"""Fits a profile to confirmed tiles, with NumPy alone."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Columns, Floats, softmax
from lastbone.camera.infer import printing_votes
from lastbone.camera.prints import Prints
from lastbone.camera.profile import Profile
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.likeness import PATTERNS_A_NUMBER
from lastbone.camera.seen import NUMBERS, Sights

VIEWS = 4
STEPS = 150
# The reader's logits are softened while fitting, so that tiles it already reads still teach the set's look.
SOFTENING = 3.0
RESTRAINT = 0.08


@dataclass(frozen=True, eq=False)
class Confirmed(Columns):
    """A row for each tile: its two values and crops, and what the reader says from a few outlines of it."""

    values: Floats
    crops: Floats
    faces: Floats
    features: Floats


def read_at(reader: HalfReader, outlines: Floats) -> Sights:
    """For outlines that come from a person or a file, and not from the detector."""
    return reader.read(Sights.known(outlines, np.zeros((len(outlines), 2), int)))


def confirmed(reader: HalfReader, outlines: Floats, values: Floats) -> Confirmed:
    shakes = np.random.default_rng(0).normal(0, 0.03, (len(outlines), VIEWS, 4, 2))
    shakes[:, 0] = 0
    views = [
        shapes.transform(shapes.UNIT + shake, shapes.tile_to_image(o))
        for o, shake in zip(outlines, shakes, strict=True)
    ]
    sights = read_at(reader, np.concatenate(views))
    columns = reader.crops(outlines), sights.faces, sights.features
    crops, faces, features = (each.reshape(len(outlines), -1, *each.shape[1:]) for each in columns)
    return Confirmed(values, crops, faces, features)


def in_printed_order(reader: HalfReader, outlines: Floats, values: Floats) -> Floats:
    """People name a tile either way round; put each value on the half that looks more like it."""
    chances, tiles = read_at(reader, outlines).values, np.arange(len(values))
    as_named = chances[tiles, 0, values[:, 0]] * chances[tiles, 1, values[:, 1]]
    swapped = chances[tiles, 0, values[:, 1]] * chances[tiles, 1, values[:, 0]]
    return np.where((swapped > as_named)[:, None], values[:, ::-1], values)


def fit(tiles: Confirmed) -> Profile:
    values = tiles.values[:, None].repeat(VIEWS, 1).ravel()
    faces, features = tiles.faces.reshape(-1, NUMBERS, 5), tiles.features.reshape(len(values), -1)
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
    return Profile(weights * SOFTENING / size, _patterns(tiles), _printing(tiles))


def _patterns(tiles: Confirmed) -> Prints:
    values = tiles.values.ravel()
    tile, half = np.divmod(
        np.concatenate([np.flatnonzero(values == n)[:PATTERNS_A_NUMBER] for n in range(NUMBERS)]), 2
    )
    return Prints.of(tiles.crops[tile, half], tiles.features[tile, 0, half], tiles.values[tile, half])


def _printing(tiles: Confirmed) -> Floats:
    values = tiles.values.ravel()
    turns = softmax(tiles.faces[:, 0].reshape(-1, NUMBERS, 5)[np.arange(len(values)), values])
    turns[values == 0] = 0.2
    votes = printing_votes(turns).sum(0)
    bounded: Floats = (votes - votes.max()).clip(-7, 0)
    return bounded
