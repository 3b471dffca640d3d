"""The network that finds tiles, its training batches and its loss."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.training.augment import recoloured, window
from lastbone.training.labels import Example, Label
from lastbone.training.scenes.chance import Rng, pick

BATCH = 16
SIDES = {128: 1.0, 160: 2.0, 192: 3.0, 224: 3.0, 288: 0.7}


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")
        from ultralytics.nn.tasks import parse_model, yaml_model_load

        self.layers, _ = parse_model(yaml_model_load(Path(__file__).with_suffix(".yaml")), 3, verbose=False)
        head = self.layers[-1]
        head.weight.data *= 0.1
        head.bias.data = torch.tensor([-3.0, -4.0] + [0.0] * 8)

    def forward(self, pictures: Tensor) -> Tensor:
        """Bytes as (picture, row, column, RGB) in; (picture, 10, row / 8, column / 8) out."""
        outputs = [pictures.permute(0, 3, 1, 2).float() / 128 - 1]
        for layer in self.layers[:-1]:
            sources = [outputs[n if n < 0 else n + 1] for n in np.atleast_1d(layer.f).tolist()]
            outputs.append(layer(sources if len(sources) > 1 else sources[0]))
        # Positions need more digits than bfloat16 has.
        with torch.autocast(pictures.device.type, enabled=False):
            cells: Tensor = self.layers[-1](outputs[-1].float())
        return cells


def targets(labels: list[Label], outlines: Floats, side: int) -> Floats:
    """Per cell: the ten outputs wanted, how much the cell counts, and one over its tile's width."""
    cells = side // shapes.STRIDE
    wanted = np.zeros((cells, cells, 12), np.float32)
    wanted[..., 10] = 1
    if not labels:
        return wanted
    grid = (np.stack(np.meshgrid(np.arange(cells), np.arange(cells)), -1) + 0.5) * shapes.STRIDE
    axes, centres = shapes.axes(outlines), outlines.mean(1)
    ways = centres[:, None, None] - grid
    within = np.abs(ways @ np.linalg.inv(axes + np.eye(2) * 1e-3)[:, None])
    nearness = np.minimum((0.52 - within[..., 0]) / 0.25, (0.85 - within[..., 1]) / 0.45).clip(0, 1)
    nearness[np.abs(ways).max(-1) <= shapes.STRIDE / 2] = 1
    thinnest = np.linalg.svd(axes, compute_uv=False)[:, 1]
    clear = (np.array([sum(label.visible) for label in labels]) > 0.65) & (thinnest > 3.5)
    wanted[(nearness[~clear] > 0).any(0), 10] = 0
    nearness[~clear] = 0
    rows, columns = np.nonzero(nearness.max(0))
    owner = nearness.argmax(0)[rows, columns]
    heat = nearness[owner, rows, columns]
    back, standing = np.array([(label.values is None, label.standing) for label in labels])[owner].T
    width = shapes.widths(outlines)[owner]
    wanted[rows, columns] = np.column_stack(
        [heat * ~back, heat * back, standing, ways[owner, rows, columns] / 16, shapes.encode(outlines)[owner],
         np.ones_like(heat), 1 / width]
    )  # fmt: skip
    return wanted


def _view(rng: Rng, example: Example, side: int) -> tuple[Image, Floats]:
    picture, outlines = window(rng, example)
    outlines = outlines * side / picture.shape[0]
    picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    for _ in range(int(rng.integers(4)) if rng.random() < 0.5 else 0):
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        outlines = outlines[..., ::-1] * (-1, 1) + (side, 0)
    if rng.random() < 0.5:
        picture, outlines = cv2.flip(picture, 1), (outlines * (-1, 1) + (side, 0))[:, [1, 0, 3, 2]]
    return shapes.brightened(recoloured(rng, picture)), targets(list(example.labels), outlines, side)


def batches(rng: Rng, examples: list[Example]) -> Iterator[list[Floats]]:
    while True:
        side = pick(rng, list(SIDES), list(SIDES.values()))
        views = [_view(rng, pick(rng, examples), side) for _ in range(BATCH)]
        yield [np.stack(part) for part in zip(*views, strict=True)]


def loss(model: Callable[[Tensor], Tensor], batch: list[Tensor]) -> dict[str, Tensor]:
    pictures, wanted = batch
    found = model(pictures).float().permute(0, 2, 3, 1)
    heat = wanted[..., :2]
    missed = functional.binary_cross_entropy_with_logits(found[..., :2], heat, reduction="none")
    missed = missed * (found[..., :2].sigmoid() - heat).abs().add(1e-4).pow(1.5) * wanted[..., 10:11]
    # Small tiles cover few cells, so each of their cells counts for more. Backs matter less than faces.
    on = heat.sum(-1) > 0
    got, want = found[on], wanted[on]
    per_width = want[:, 11] * shapes.USUAL_WIDTH
    weight = (want[:, 0] + 0.25 * want[:, 1]) * per_width
    weight = weight / weight.sum().clamp(min=20)
    error = functional.smooth_l1_loss(got[:, 3:], want[:, 3:10], beta=0.03, reduction="none")
    standing = functional.binary_cross_entropy_with_logits(got[:, 2], want[:, 2], reduction="none")
    return {
        "heat": 4 * (missed[..., 0] + 0.4 * missed[..., 1]).sum() / heat.sum().clamp(min=50),
        "centre": 1.5 * (error[:, :2].sum(1) * per_width * weight).sum(),
        "shape": (error[:, 2:] @ error.new_tensor([3, 1, 1, 3, 3]) * weight).sum(),
        "standing": 0.3 * (standing * weight * (want[:, 0] > 0)).sum(),
    }
