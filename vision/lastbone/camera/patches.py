"""The patches of a look's maps: where a face, an arm or glare shows, whether or not it made out a tile."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.looks import Look

SHOWING = 0.3
# In cells: a face's edge is known no better than this.
EDGE = 0.55
# A tile's size in a look, in pixels, between which that look is worth asking.
FAIR_SIZES = (12, 45)
_TURNS = np.exp(1j * np.linspace(0, np.pi / 2, 12, endpoint=False))


def patches(look: Look, chances: Floats, tiles: Floats, least: float = SHOWING) -> tuple[Floats, ...]:
    """The patches of a map that are not on these tiles: the least boxes, the greatest chances, the areas."""
    cells = np.argwhere(chances > least)
    points = (cells[:, ::-1] + 0.5) * look.cell + look.box[0]
    left = set(map(tuple, cells[shapes.distances(points, tiles) > EDGE * look.cell.max()].tolist()))
    boxes, clearest, areas = [], [], []
    while left:
        patch = [left.pop()]
        for y, x in patch:
            beside = {(y + down, x + across) for down in (-1, 0, 1) for across in (-1, 0, 1)} & left
            left -= beside
            patch += beside
        rows, columns = np.array(patch).T
        boxes.append(_least_box(columns + 1j * rows) + (0.5 + 0.5j))
        clearest.append(chances[rows, columns].max())
        areas.append(len(patch) * look.cell.prod())
    corners = np.reshape(boxes, (-1, 4))
    outlines = np.stack([corners.real, corners.imag], -1) * look.cell + look.box[0]
    return outlines, np.array(clearest, float), np.array(areas)


def _least_box(cells: Floats) -> Floats:
    turned = (cells[:, None] / _TURNS).view(float)
    low, high = turned.min(0).reshape(-1, 2) - 0.5, turned.max(0).reshape(-1, 2) + 0.5
    best = (high - low).prod(1).argmin()
    (left, top), (right, bottom) = low[best], high[best]
    box: Floats = (np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])) * _TURNS[
        best
    ]
    return box


def unexplained(looks: list[Look], tiles: Floats) -> Floats:
    """Boxes round the faces that show beside these tiles, each from a look as good as any other of it."""
    found = [patches(look, look.maps["shows"], tiles)[0] for look in looks]
    boxes, whose = np.concatenate(found), np.repeat(np.arange(len(looks)), list(map(len, found)))
    good = fair(looks, nearest_sizes(boxes, tiles)) & [look.holds(boxes.mean(1)) for look in looks]
    kept: Floats = boxes[good[whose, np.arange(len(boxes))] | ~good.any(0)]
    return kept


def shown(looks: list[Look], outlines: Floats, tiles: Floats) -> Floats:
    """The chance that a face other than those of the `tiles` shows, by (look, outline, probe)."""
    probes = shapes.probes(outlines)
    off = shapes.distances(probes.reshape(-1, 2), tiles).reshape(probes.shape[:2])
    return np.array(
        [
            look.sampled(look.maps["shows"], probes) * (look.holds(probes) & (off > EDGE * look.cell.max()))
            for look in looks
        ]
    )


def sides_of(boxes: Floats) -> Floats:
    sides: Floats = np.linalg.norm(boxes[:, [1, 3]] - boxes[:, :1], axis=2)
    return sides


def nearest_sizes(places: Floats, tiles: Floats) -> Floats:
    """How large a tile would be at each place."""
    sizes = shapes.sizes(tiles)
    nearest: Floats = sizes[(shapes.between(places, tiles) / sizes).argmin(1)]
    return nearest


def fair(looks: list[Look], sizes: Floats) -> Floats:
    """For each look, which of these sizes of tile it saw fairly."""
    seen = np.outer([look.scale for look in looks], sizes)
    well: Floats = (seen > FAIR_SIZES[0]) & (seen < FAIR_SIZES[1])
    return well
