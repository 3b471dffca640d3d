"""The reader's training batches and its loss."""

from collections.abc import Callable, Iterator
from functools import partial

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.looks import look_at
from lastbone.camera.read.halves import MIRRORED_SHARE
from lastbone.camera.seen import BACK, FACE, JUNK
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.augment import outlines_of, photographed
from lastbone.training.labels import PIPS, Example, Label
from lastbone.training.scenes.chance import Rng, log_uniform, pick
from lastbone.training.scenes.effects import burnt
from lastbone.training.scenes.solids import lying

BATCH = 256
POOL = 32 * BATCH
UNKNOWN = -1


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


def _outline_on(rng: Rng, polygon: Floats, outlines: Floats) -> Floats | None:
    """The outline that something would have, if it were taken for a tile."""
    box = cv2.boxPoints(cv2.minAreaRect(polygon.astype(np.float32)))
    sides = np.linalg.norm(box[[1, 3]] - box[0], axis=1)
    wrong = np.roll(box, int(sides[0] > sides[1]), 0) + rng.normal(0, 0.04 * sides.min(), (4, 2))
    return None if sides.min() < 8 or _is_a_tile(wrong, outlines) else wrong


def _mistakes(rng: Rng, picture: Image, outlines: Floats) -> list[Floats]:
    """What the shipped detector wrongly offers, which is the junk that the reader really meets."""
    scale = min(1, int(rng.integers(150, 330)) / max(picture.shape))
    whole = np.zeros(2), np.array(picture.shape[1::-1])
    found = look_at(NativePhoto(picture), run_onnx, whole, scale).candidates
    offered = found.outline[found.face > found.back]
    return [outline for outline in offered if not _is_a_tile(outline, outlines)][:10]


def _is_a_tile(wrong: Floats, outlines: Floats) -> bool:
    return bool((shapes.apart(wrong, outlines) < 0.45).any())


def _crops(rng: Rng, example: Example) -> Iterator[tuple[Image, Floats]]:
    """Halves, each with (kind, value, turn, mirrored, the share hidden, the outer corners' shift)."""
    picture, outlines = example.pixels(), outlines_of(example)
    width = float(np.median(shapes.widths(outlines))) if len(outlines) else 40
    shrink = min(1, (log_uniform(rng, 18, 34) if rng.random() < 0.12 else 64) / width)
    if shrink < 1:
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        outlines = outlines * shrink
    picture = photographed(rng, picture, width * shrink, example.clean)
    if example.clean and len(outlines) and rng.random() < 0.1:
        picture = burnt(
            rng, picture, pick(rng, shapes.probes(outlines).reshape(-1, 2).tolist()), width * shrink
        )
    thinnest = np.linalg.svd(shapes.axes(outlines), compute_uv=False)[:, 1]
    for label, outline, thin in zip(example.labels, outlines, thinnest, strict=True):
        if thin < 8 or max(label.visible) < 0.4 or (label.values is None and rng.random() < 0.55):
            continue
        seen = _jittered(rng, outline)
        shifts = shapes.transform(outline, np.linalg.inv(shapes.tile_to_image(seen))) - shapes.UNIT
        for half, crop in enumerate(shapes.cut_halves(picture, seen, NativePhoto.warped)):
            if rng.random() < _worth(label, half, crop):
                yield _lesson(rng, label, half, crop, -shifts[2:] if half else shifts[:2])
    junk = [_wrong_outline(rng, outlines, picture.shape[1::-1]) for _ in range(2)]
    for polygon in example.areas.get("lookalike", [])[:3]:
        junk.append(_outline_on(rng, polygon * shrink, outlines))
    if rng.random() < (0.06 if len(outlines) else 0.3):
        junk += _mistakes(rng, picture, outlines)
    for wrong in junk:
        if wrong is not None:
            crop = pick(rng, shapes.cut_halves(picture, wrong, NativePhoto.warped))
            yield crop, np.array([JUNK, UNKNOWN, UNKNOWN, UNKNOWN, 0, 0, 0, 0, 0], np.float32)


def _worth(label: Label, half: int, crop: Image) -> float:
    """The chance of using a half. Few pips are quickly learnt, and one beyond the frame teaches little."""
    if label.visible[half] < 0.4 and not crop[24, 24].any():
        return 0.12
    plain = label.values and label.turns == PIPS and label.values[half] <= 8 and label.visible[half] > 0.9
    return 0.55 if plain else 1


def _lesson(rng: Rng, label: Label, half: int, crop: Image, shift: Floats) -> tuple[Image, Floats]:
    visible = label.visible[half]
    value = label.values[half] if label.values else UNKNOWN
    kind = UNKNOWN if visible <= 0.4 else FACE if label.values else BACK
    turn = label.turns[half] if label.turns and value > 0 and visible > 0.4 else UNKNOWN
    symmetric = label.values is None or label.turns == PIPS
    mirrored = rng.random() < (0.5 if symmetric else MIRRORED_SHARE * (label.turns is not None))
    if mirrored:
        crop, shift = crop[:, ::-1], shift[::-1] * (-1, 1)
    if mirrored and not symmetric:
        value = turn = UNKNOWN
    # Pips look the same in a mirror, so they are taught to say no more than the usual odds.
    wanted = [kind, value, turn, MIRRORED_SHARE if symmetric else mirrored, 1 - visible, *shift.ravel()]
    return crop, np.array(wanted, np.float32)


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
    faces, kinds, covered, shift, _, mirrored, pips = (output.float() for output in model(crops))
    kind, value, turn = wanted[:, :3].long().T
    in_mirror, hidden = wanted[:, 3], wanted[:, 4]
    chances = faces.flatten(1).log_softmax(1).reshape(-1, 19, 5)
    right = chances[torch.arange(len(value)), value]
    either_turn = right.logsumexp(1)
    this_turn = torch.where(turn == UNKNOWN, either_turn, right[torch.arange(len(turn)), turn])
    # A hidden half is taught its value too, so that the reader learns to be unsure, and not to say blank.
    valued = (value != UNKNOWN) * (1 - 0.7 * hidden)
    off = functional.smooth_l1_loss(shift, wanted[:, 5:], beta=0.02, reduction="none").sum(1)
    miscount = functional.smooth_l1_loss(pips, value.float(), beta=0.3, reduction="none")
    cross_entropy = partial(functional.binary_cross_entropy_with_logits, reduction="none")
    return {
        "value": -(either_turn * valued).mean(),
        "turn": 0.5 * ((either_turn - this_turn) * valued).mean(),
        "pips": 0.3 * (miscount * (turn == PIPS[0]) * (hidden < 0.1)).mean(),
        "kind": 0.6 * functional.cross_entropy(kinds, kind, ignore_index=UNKNOWN),
        "covered": 0.8 * (cross_entropy(covered, hidden) * (kind != JUNK)).mean(),
        "shift": 1.5 * (off * (kind == FACE)).mean(),
        "mirrored": 0.3 * (cross_entropy(mirrored, in_mirror.clamp(min=0)) * (kind == FACE)).mean(),
    }
