"""One run of the detector over part of a photo, turned from cells into outlines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo

FAINTEST = 0.22
MOST_CANDIDATES = 450
FAINTEST_MARKER = 0.17
# Four points on each half of a tile, in its own units.
_PROBES = np.array([(x, y + half) for half in (-0.5, 0.5) for x in (-0.2, 0.2) for y in (-0.2, 0.2)])

Box = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Candidate:
    """Chances, by the detector. `shows` and `hidden` are each for the worse half.

    `agreed` is `face` averaged over the looks that saw the place well, and `backs` counts others of its size.
    """

    outline: Floats
    face: float
    back: float
    standing: float
    shows: float = 1
    hidden: float = 0
    agreed: float = 0
    backs: int = 0


@dataclass(frozen=True, eq=False)
class Look:
    """For each `cell` pixels of the photo within `box`, `shows` has the chance that a face shows there.

    `colours` is the photo at one pixel to a cell. `markers` has rows of x, y and the chance that a train
    marker stands there.
    """

    box: Box
    cell: Floats
    candidates: list[Candidate]
    shows: Floats
    colours: Floats
    markers: Floats

    @property
    def scale(self) -> float:
        return float(shapes.STRIDE / self.cell.max())

    def holds(self, points: Floats) -> Floats:
        return np.asarray(((points >= self.box[0] - 1) & (points <= self.box[1] + 1)).all(-1))


def outlines_of(candidates: Sequence[Candidate]) -> Floats:
    return np.array([candidate.outline for candidate in candidates]).reshape(-1, 4, 2)


def look_at(photo: Photo, networks: Networks, box: Box, scale: float) -> Look:
    image, factor, offset = photo.part(*box, scale, least=0.7)
    height, width = image.shape[:2]
    padded = np.pad(shapes.brightened(image), ((0, -height % 32), (0, -width % 32), (0, 0)), "edge")
    rows, columns = -(-height // shapes.STRIDE), -(-width // shapes.STRIDE)
    cells = networks("detector", padded[None])[0][0, :, :rows, :columns]
    shows, hidden, marker = sigmoid(cells[10:])
    outlines, chances = _voted(cells)
    probes = (_PROBES @ shapes.axes(outlines) + outlines.mean(1, keepdims=True)) / shapes.STRIDE
    x, y = np.moveaxis(probes.astype(int).clip(0, (columns - 1, rows - 1)), -1, 0)
    halves = (shows[y, x].reshape(-1, 2, 4).mean(2).min(1), hidden[y, x].reshape(-1, 2, 4).mean(2).max(1))
    said = np.column_stack([chances, *halves, chances[:, 0]]).tolist()
    marked = marker > FAINTEST_MARKER
    markers = (np.argwhere(marked)[:, ::-1] + 0.5) * factor * shapes.STRIDE + offset
    return Look(
        (offset, offset + factor * (width, height)),
        factor * shapes.STRIDE,
        [
            Candidate(outline, *numbers)
            for outline, numbers in zip(outlines * factor + offset, said, strict=True)
        ],
        shows,
        padded[3::8, 3::8][:rows, :columns].copy(),
        np.column_stack([markers, marker[marked]]),
    )


def _voted(cells: Floats) -> tuple[Floats, Floats]:
    """Outlines, each with its chances of face, back and standing. All cells that point at it vote."""
    heats = sigmoid(cells[:2])
    rows, columns = np.nonzero(heats.max(0) > FAINTEST * 0.7)
    order = np.argsort(-heats[:, rows, columns].max(0))
    rows, columns = rows[order], columns[order]
    heats, here = heats[:, rows, columns], cells[:, rows, columns].T
    heat = heats.max(0)
    centres = (np.column_stack([columns, rows]) + 0.5) * shapes.STRIDE + here[:, 3:5] * 16
    inverses = np.linalg.inv(shapes.axes(shapes.decode(centres, here[:, 5:10])))
    owner, count = np.full(len(heat), -1), 0
    left = np.arange(len(heat))
    while len(left) and heat[cell := left[0]] > FAINTEST and count < MOST_CANDIDATES:
        across, along = np.abs((centres[left] - centres[cell]) @ inverses[cell]).T
        voters = np.maximum(across, along) < 0.4
        owner[left[voters]], left, count = count, left[~voters], count + 1
    members = owner == np.arange(count)[:, None]
    weights = members * heat**3
    mean = weights @ np.column_stack([centres, here[:, 5:10], sigmoid(here[:, 2])]) / weights.sum(1)[:, None]
    face, back = ((members * each).max(1, initial=0) for each in heats)
    return shapes.decode(mean[:, :2], mean[:, 2:7]), np.column_stack([face, back, mean[:, 7]])
