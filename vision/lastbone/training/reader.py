"""The network that reads half a tile, its training batches and its loss."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lastbone.api.networks import run_onnx
from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.detect import candidates_in
from lastbone.camera.read.halves import BACK, FACE, JUNK
from lastbone.training.augment import outlines_of, recoloured
from lastbone.training.labels import Example
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.solids import lying

BATCH = 128
POOL = 64 * BATCH
UNKNOWN = -1


def _conv(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 32), _conv(32, 48, 2), _conv(48, 64), _conv(64, 96, 2),
            _conv(96, 96), _conv(96, 128, 2), nn.Flatten(),
            nn.Linear(128 * 9, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(192, 19 * 5 + 19 + 5 + 3 + 1 + 4)
        self.head.weight.data *= 0.1

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Logits of (value, turn or pips), face/back/junk and covered; the outer corners' shift; features."""
        x = crops.permute(0, 3, 1, 2).float()
        mean = x[:, :, 6:42, 6:42].mean((2, 3), keepdim=True)
        x = x - mean
        contrast = x[:, :, 6:42, 6:42].abs().mean((1, 2, 3), keepdim=True)
        x = (x / (contrast + 0.05 * mean.mean(1, keepdim=True) + 2)).clamp(-6, 6)
        features = self.body(x)
        both, value, turn, kind, covered, shift = self.head(features).split([95, 19, 5, 3, 1, 4], 1)
        return (
            both.reshape(-1, 19, 5) + value[:, :, None] + turn[:, None],
            kind,
            covered[:, 0],
            shift / 10,
            features,
        )


def _jittered(rng: Rng, outline: Floats) -> Floats:
    """An outline as a detector might give it."""
    spread = pick(rng, (0.012, 0.03, 0.06), (3, 4, 2))
    unit = shapes.UNIT @ (np.eye(2) + rng.normal(0, spread * 0.8, (2, 2))) + rng.normal(0, spread, 2)
    return shapes.transform(unit + rng.normal(0, spread / 3, (4, 2)), shapes.tile_to_image(outline))


def _wrong_outline(rng: Rng, outlines: Floats, size: tuple[int, ...]) -> Floats | None:
    """Across two tiles, half off one, the wrong size, or anywhere at all."""
    if len(outlines) and rng.random() < 0.65:
        unit = pick(
            rng,
            (
                shapes.UNIT + np.array([0, pick(rng, (-1, 1))]),
                shapes.UNIT @ lying(np.pi / 2)[:2, :2] + rng.choice([-0.5, 0.5], 2),
                shapes.UNIT * pick(rng, (0.35, 0.5, 0.6, 2)) + rng.normal(0, 0.4, 2),
                shapes.UNIT @ lying(rng.uniform(0, 7))[:2, :2] + rng.normal(0, 0.8, 2),
            ),
        )
        chosen = pick(rng, list(outlines))
        wrong = unit @ shapes.axes(chosen) + chosen.mean(0)
    else:
        wrong = (
            shapes.UNIT @ lying(rng.uniform(0, 7))[:2, :2] * log_uniform(rng, 15, 70) + rng.random(2) * size
        )
    return None if _is_a_tile(wrong, outlines) else _jittered(rng, wrong)


def _mistakes(rng: Rng, picture: Image, outlines: Floats) -> list[Floats]:
    """What the shipped detector wrongly offers, which is the junk that the reader really meets."""
    scale = min(1, int(rng.integers(150, 330)) / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    offered = [found.outline / scale for found in candidates_in(small, run_onnx) if found.face > 0.15]
    return [outline for outline in offered if not _is_a_tile(outline, outlines)][:10]


def _is_a_tile(wrong: Floats, outlines: Floats) -> bool:
    apart = np.minimum(*(np.linalg.norm(outlines - np.roll(wrong, k, 0), axis=2).mean(1) for k in (0, 2)))
    return bool((apart < 0.45 * shapes.widths(outlines)).any())


def _crops(rng: Rng, example: Example) -> Iterator[tuple[Image, Floats]]:
    """Halves, each with (kind, value, turn, covered, the outer corners' shift)."""
    picture, outlines = recoloured(rng, example.pixels()), outlines_of(example)
    width = float(np.median(shapes.widths(outlines))) if len(outlines) else 40
    shrink = min(1, (log_uniform(rng, 17, 36) if rng.random() < 0.2 else 64) / width)
    if shrink < 1:
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        outlines = outlines * shrink
    thinnest = np.linalg.svd(shapes.axes(outlines), compute_uv=False)[:, 1]
    for label, outline, thin in zip(example.labels, outlines, thinnest, strict=True):
        if thin < 7 or max(label.visible) < 0.5 or (label.values is None and rng.random() < 0.6):
            continue
        seen = _jittered(rng, outline)
        shifts = shapes.transform(outline, np.linalg.inv(shapes.tile_to_image(seen))) - shapes.UNIT
        for half, crop in enumerate(shapes.cut_halves(picture, seen)):
            visible, shift = label.visible[half], (-shifts[2:] if half else shifts[:2]).ravel()
            value = label.values[half] if label.values and visible > 0.4 else UNKNOWN
            # Few pips are quickly learnt, and halves out of sight teach little.
            easy = label.turns is not None and label.turns[half] == 4 and value <= 6
            if rng.random() < (0.8 if visible <= 0.4 else 0.3 if easy else 0):
                continue
            kind = UNKNOWN if visible <= 0.4 else FACE if label.values else BACK
            turn = label.turns[half] if label.turns and value > 0 else UNKNOWN
            yield crop, np.array([kind, value, turn, visible < 0.8, *shift], np.float32)
    junk = [
        wrong for _ in range(2) if (wrong := _wrong_outline(rng, outlines, picture.shape[1::-1])) is not None
    ]
    if rng.random() < (0.1 if len(outlines) else 0.4):
        junk += _mistakes(rng, picture, outlines)
    for wrong in junk:
        crop = pick(rng, shapes.cut_halves(picture, wrong))
        yield crop, np.array([JUNK, UNKNOWN, UNKNOWN, 0, 0, 0, 0, 0], np.float32)


def batches(rng: Rng, examples: list[Example]) -> Iterator[list[Floats]]:
    while True:
        pool: list[tuple[Image, Floats]] = []
        while len(pool) < min(POOL, BATCH * len(examples)):
            pool += _crops(rng, pick(rng, examples))
        crops, wanted = (np.stack(part) for part in zip(*pool, strict=True))
        for chosen in rng.permutation(len(pool))[: len(pool) // BATCH * BATCH].reshape(-1, BATCH):
            yield [crops[chosen], wanted[chosen]]


def loss(model: Callable[[Tensor], tuple[Tensor, ...]], batch: list[Tensor]) -> dict[str, Tensor]:
    crops, wanted = batch
    faces, kinds, covered, shift, _ = (output.float() for output in model(crops))
    kind, value, turn = wanted[:, :3].long().T
    chances = faces.flatten(1).log_softmax(1).reshape(-1, 19, 5)
    right = chances[torch.arange(len(value)), value]
    either_turn = right.logsumexp(1)
    this_turn = torch.where(turn == UNKNOWN, either_turn, right[torch.arange(len(turn)), turn])
    hidden = functional.binary_cross_entropy_with_logits(covered, wanted[:, 3], reduction="none")
    off = functional.smooth_l1_loss(shift, wanted[:, 4:], beta=0.02, reduction="none").sum(1)
    return {
        "value": -(either_turn * (value != UNKNOWN)).mean(),
        "turn": 0.5 * ((either_turn - this_turn) * (value != UNKNOWN)).mean(),
        "kind": 0.6 * functional.cross_entropy(kinds, kind, ignore_index=UNKNOWN),
        "covered": 0.4 * (hidden * (kind != JUNK)).mean(),
        "shift": 2 * (off * (kind == FACE)).mean(),
    }
