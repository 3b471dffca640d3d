"""Where the detector says that a face shows, whether or not it made out a tile there."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.imaging import covering, patches
from lastbone.camera.looks import Look

SHOWING = 0.3
# Cells are split this many ways each way, so that a tile's edge can fall inside one.
FINE = 2
# A tile's size in a look, in pixels, between which that look is worth asking.
FAIR_SIZES = (12, 45)


def bare(look: Look, tiles: Floats) -> Floats:
    """The look's chances that a face shows, with these tiles taken away."""
    shows = look.shows.repeat(FINE, 0).repeat(FINE, 1)
    # A face's edge is known only to about half a cell.
    read = covering(list((tiles - look.box[0]) / look.cell), shows.shape, FINE, 0.4)
    left: Floats = shows * (1 - read)
    return left


def patches_in(looks: list[Look], bares: list[Floats]) -> Floats:
    """A box round each patch that still shows."""
    boxes = [
        # The box runs through the middles of its edge cells.
        (box + 0.5 * np.sign(box - box.mean(0)) + 0.5) / FINE * look.cell + look.box[0]
        for look, shows in zip(looks, bares, strict=True)
        for _, _, box in patches(shows > SHOWING, FINE)
    ]
    return np.reshape(boxes, (-1, 4, 2))


def sides_of(boxes: Floats) -> Floats:
    sides: Floats = np.linalg.norm(boxes[:, [1, 3]] - boxes[:, :1], axis=2)
    return sides


def nearest_sizes(places: Floats, tiles: Floats) -> Floats:
    """How large a tile would be at each place."""
    sizes = shapes.sizes(tiles)
    apart = np.linalg.norm(places.mean(1)[:, None] - tiles.mean(1), axis=2) / sizes
    nearest: Floats = sizes[apart.argmin(1)]
    return nearest


def fair(looks: list[Look], sizes: Floats) -> Floats:
    """For each look, which of these sizes of tile it saw fairly."""
    seen = np.outer([look.scale for look in looks], sizes)
    well: Floats = (seen > FAIR_SIZES[0]) & (seen < FAIR_SIZES[1])
    return well


def sampled(look: Look, grid: Floats, outlines: Floats) -> Floats:
    """What a grid that spans the look has at each outline's probes; beyond the look, at its edge."""
    cells = (shapes.probes(outlines) - look.box[0]) / look.cell * len(grid) / len(look.shows)
    x, y = np.moveaxis(cells.astype(int), -1, 0)
    found: Floats = grid[y.clip(0, grid.shape[0] - 1), x.clip(0, grid.shape[1] - 1)]
    return found


def shown(looks: list[Look], grids: list[Floats], outlines: Floats) -> Floats:
    """The chance that a face shows, by (look, outline, probe)."""
    probes = shapes.probes(outlines)
    return np.array(
        [sampled(look, grid, outlines) * look.holds(probes) for look, grid in zip(looks, grids, strict=True)]
    )
