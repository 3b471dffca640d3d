"""One run of the detector over part of a photo, turned from cells into outlines and maps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid
from lastbone.camera.photo import Photo
from lastbone.camera.seen import Candidates

FAINTEST = 0.22
MOST_CANDIDATES = 450
BURNT = 250
# Four points on each half of a tile, in its own units.
_PROBES = np.array([(x, y + half) for half in (-0.5, 0.5) for x in (-0.2, 0.2) for y in (-0.2, 0.2)])

Box = tuple[Floats, Floats]
# Runs the named network on a batch of RGB bytes, and gives its outputs in order. See the cards in models/.
Networks = Callable[[Literal["detector", "reader"], Image], list[Floats]]


class WeightsError(OSError):
    """A network cannot be loaded, whatever the photo. The message is for the user."""


@dataclass(frozen=True, eq=False)
class Look:
    """Each of `maps` has a chance for every `cell` pixels of the photo within `box`.

    They are where a face `shows`, and those of the kinds of place that the look can tell. `colours` is the
    photo at one pixel to a cell.
    """

    box: Box
    cell: Floats
    candidates: Candidates
    maps: dict[str, Floats]
    colours: Floats

    @property
    def scale(self) -> float:
        return float(shapes.STRIDE / self.cell.max())

    def holds(self, points: Floats) -> Floats:
        return np.asarray(((points >= self.box[0] - 1) & (points <= self.box[1] + 1)).all(-1))

    def sampled(self, grid: Floats, points: Floats) -> Floats:
        """What one of its grids has at each point; beyond the look, at its edge."""
        x, y = np.moveaxis(((points - self.box[0]) / self.cell).astype(int), -1, 0)
        found: Floats = grid[y.clip(0, grid.shape[0] - 1), x.clip(0, grid.shape[1] - 1)]
        return found


def look_at(photo: Photo, networks: Networks, box: Box, scale: float) -> Look:
    photo.refine(0.6 * scale)
    image, factor, offset = photo.part(*box, scale)
    height, width = image.shape[:2]
    padded = np.pad(photo.brightened(image), ((0, -height % 32), (0, -width % 32), (0, 0)), "edge")
    rows, columns = -(-height // shapes.STRIDE), -(-width // shapes.STRIDE)
    cells = networks("detector", padded[None])[0][0, :, :rows, :columns]
    maps = dict(zip(("shows", "hidden", "marker", "arm", "standing"), sigmoid(cells[10:]), strict=True))
    maps["glare"] = photo.resized(image, (columns, rows)).min(2) >= BURNT
    outlines, (face, back, standing) = _voted(cells)
    probes = (_PROBES @ shapes.axes(outlines) + outlines.mean(1, keepdims=True)) / shapes.STRIDE
    x, y = np.moveaxis(probes.astype(int).clip(0, (columns - 1, rows - 1)), -1, 0)
    shows, hidden = (maps[name][y, x].reshape(-1, 2, 4).mean(2) for name in ("shows", "hidden"))
    said = face, back, standing, shows.min(1), hidden.max(1), face, 0 * face, 0 * face
    box, colours = (offset, offset + factor * (width, height)), padded[3::8, 3::8][:rows, :columns].copy()
    return Look(box, factor * shapes.STRIDE, Candidates(outlines * factor + offset, *said), maps, colours)


def _voted(cells: Floats) -> tuple[Floats, Floats]:
    """Outlines, and their chances of face, back and standing. All cells that point at one vote."""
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
    return shapes.decode(mean[:, :2], mean[:, 2:7]), np.array([face, back, mean[:, 7]])
