"""The detector's training batches and its loss."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.native.photo import NativePhoto
from lastbone.training.augment import outlines_of, photographed, window
from lastbone.training.labels import Example, Matter
from lastbone.training.scenes.chance import Rng, pick

BATCH = 16
SIDES = {96: 1.2, 128: 2.5, 160: 3.0, 192: 3.0, 256: 0.6}
# A cell's targets are the network's outputs, then how much the cell counts and one over its tile's width.
SHOWS, HIDDEN, MARKER, ARM, STANDS, COUNTS, PER_WIDTH = range(10, 17)
AREAS: dict[Matter, int] = {"arm": ARM, "standing": STANDS}


def targets(example: Example, outlines: Floats, markers: Floats, width: float, side: int) -> Floats:
    """For each cell of a picture `side` pixels square, in which tiles are about `width` wide."""
    cells = side // shapes.STRIDE
    wanted = np.zeros((cells, cells, PER_WIDTH + 1), np.float32)
    wanted[..., COUNTS] = 1
    grid = (np.stack(np.meshgrid(np.arange(cells), np.arange(cells)), -1) + 0.5) * shapes.STRIDE
    for marker in markers:
        apart = np.linalg.norm(grid - marker, axis=2)
        heat = (1.5 - apart / max(shapes.STRIDE, 0.45 * width)).clip(0, 1)
        wanted[..., MARKER] = np.maximum(wanted[..., MARKER], heat)
    if not (labels := example.labels):
        return wanted
    axes, centres, widths = shapes.axes(outlines), outlines.mean(1), shapes.widths(outlines)
    ways = (centres[:, None, None] - grid).astype(np.float32)
    inverses = np.linalg.inv(axes + np.eye(2) * 1e-3).astype(np.float32)[:, None, None]
    across, along = (-ways[..., 0] * inverses[..., 0, k] - ways[..., 1] * inverses[..., 1, k] for k in (0, 1))
    row, column = (along * 6 + 6).clip(0, 11).astype(int), (across * 6 + 3).clip(0, 5).astype(int)
    in_sight = np.array([label.sight() for label in labels])[
        np.arange(len(labels))[:, None, None], row, column
    ]
    back, standing = np.array([(label.values is None, label.standing) for label in labels]).T
    across, along = np.abs(across), np.abs(along)
    wide, long = (np.linalg.norm(axes, axis=2).T / shapes.STRIDE).astype(np.float32)[..., None, None]
    share = (
        ((0.5 - across) * wide + 0.5).clip(0, 1)
        * ((1 - along) * long + 0.5).clip(0, 1)
        * ~back[:, None, None]
    )
    wanted[..., SHOWS] = (share * in_sight).sum(0).clip(0, 1)
    wanted[..., HIDDEN] = (share * (1 - in_sight)).max(0)
    nearness = np.minimum((0.52 - across) / 0.25, (0.85 - along) / 0.45).clip(0, 1)
    nearness[np.maximum(np.abs(ways[..., 0]), np.abs(ways[..., 1])) <= shapes.STRIDE / 2] = 1
    nearness *= in_sight
    thinnest = np.linalg.svd(axes, compute_uv=False)[:, 1]
    clear = (np.array([sum(label.visible) for label in labels]) > 0.65) & (thinnest > 3.5)
    wanted[(nearness[~clear] > 0).any(0), COUNTS] = 0
    nearness[~clear] = 0
    rows, columns = np.nonzero(nearness.max(0))
    owner = nearness.argmax(0)[rows, columns]
    heat = nearness[owner, rows, columns]
    # A mirrored outline runs anticlockwise, and the shape's code wants it clockwise.
    clockwise = np.where(np.linalg.det(axes)[:, None, None] > 0, outlines, outlines[:, [1, 0, 3, 2]])
    wanted[rows, columns, :SHOWS] = np.column_stack(
        [heat * ~back[owner], heat * back[owner], standing[owner], ways[owner, rows, columns] / 16,
         shapes.encode(clockwise)[owner]]
    )  # fmt: skip
    wanted[rows, columns, COUNTS], wanted[rows, columns, PER_WIDTH] = 1, 1 / widths[owner].clip(14)
    return wanted


def _view(rng: Rng, example: Example, side: int) -> tuple[Image, Floats]:
    picture, move = window(rng, example, side)
    count, scale = 4 * len(example.labels), abs(np.linalg.det(move[:, :2])) ** 0.5
    points = np.vstack([outlines_of(example).reshape(-1, 2), np.reshape(example.markers, (-1, 2))])
    points = points @ move[:, :2].T + move[:, 2]
    outlines = points[:count].reshape(-1, 4, 2)
    width = float(np.median(shapes.widths(outlines))) if count else 40 * scale
    picture = NativePhoto.brightened(
        photographed(rng, picture, width, example.clean, pick(rng, (0.35, 0.6, 1)))
    )
    wanted = targets(example, outlines, points[count:], width, side)
    for matter, polygons in example.areas.items():
        if matter in AREAS:
            wanted[..., AREAS[matter]] = _covered(
                [each @ move[:, :2].T + move[:, 2] for each in polygons], side
            )
    return picture, wanted


def _covered(polygons: list[Floats], side: int) -> Floats:
    """How much of each cell. Half counts as all, since a tile seen edge-on is thinner than a cell."""
    mask = np.zeros((side, side), np.uint8)
    cv2.fillPoly(mask, [polygon.round().astype(np.int32) for polygon in polygons], 255)
    cells = side // shapes.STRIDE
    return (cv2.resize(mask, (cells, cells), interpolation=cv2.INTER_AREA) / 128).clip(0, 1)


def batches(rng: Rng, examples: list[Example]) -> Iterator[list[Floats]]:
    while True:
        side = pick(rng, list(SIDES), list(SIDES.values()))
        views = [_view(rng, pick(rng, examples), side) for _ in range(BATCH)]
        yield [np.stack(part) for part in zip(*views, strict=True)]


def loss(model: Callable[[Tensor], Tensor], batch: list[Tensor]) -> dict[str, Tensor]:
    pictures, wanted = batch
    found = model(pictures).float().permute(0, 2, 3, 1)
    heat = wanted[..., :2]
    missed = _focal(found[..., :2], heat) * wanted[..., COUNTS, None]
    maps = _focal(found[..., SHOWS:], wanted[..., SHOWS:COUNTS]).sum((0, 1, 2)) / heat.sum().clamp(min=50)
    # Small tiles cover few cells, so each of their cells counts for more. Backs matter less than faces.
    on = heat.sum(-1) > 0
    got, want = found[on], wanted[on]
    per_width = want[:, PER_WIDTH] * shapes.USUAL_WIDTH
    weight = (want[:, 0] + 0.25 * want[:, 1]) * per_width
    weight = weight / weight.sum().clamp(min=20)
    error = functional.smooth_l1_loss(got[:, 3:SHOWS], want[:, 3:SHOWS], beta=0.03, reduction="none")
    standing = functional.binary_cross_entropy_with_logits(got[:, 2], want[:, 2], reduction="none")
    return {
        "heat": 4 * (missed[..., 0] + 0.6 * missed[..., 1]).sum() / heat.sum().clamp(min=50),
        "centre": 1.5 * (error[:, :2].sum(1) * per_width * weight).sum(),
        "shape": (error[:, 2:] @ error.new_tensor([3, 1, 1, 3, 3]) * weight).sum(),
        "standing": 0.8 * (standing * weight * (want[:, 0] > 0)).sum(),
        "shows": 1.5 * maps[0],
        "hidden": 1.5 * maps[1],
        "marker": 3 * maps[2],
        "arm": 0.8 * maps[3],
        "stands": 1.5 * maps[4],
    }


def _focal(logits: Tensor, wanted: Tensor) -> Tensor:
    """Cross-entropy in which the many cells that are already right count for little."""
    error = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return error * (logits.sigmoid() - wanted).abs().add(1e-4).pow(1.5)
