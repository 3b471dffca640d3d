"""Fits one small model to rows of evidence."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Evidence, Model

MOST_STEPS = 4000
BATCH = 1024


def fit(
    cases: Sequence[tuple[Evidence, Floats]], hidden: tuple[int, ...], rising: bool = False, members: int = 4
) -> Model:
    """Each case is some rows and their answers. With `rising`, more of any evidence never lowers the odds.

    The model is the average of its `members`, since one alone has quirks where the cases are few.
    """
    cases = [(evidence, answers) for evidence, answers in cases if len(answers)]
    answers = torch.tensor([answer for _, each in cases for answer in each.tolist()], dtype=torch.float32)
    if answers.all() or not answers.any():
        raise ValueError("These scenes have too few mistakes to learn from. Give a few hundred more.")
    inputs = tuple(cases[0][0])
    columns = [np.concatenate([evidence[name] for evidence, _ in cases]) for name in inputs]
    rows = torch.tensor(np.column_stack(columns), dtype=torch.float32)
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    torch.manual_seed(0)
    layers = [
        ((2 * torch.rand(members, before + 1, after) - 1) / before**0.5).requires_grad_()
        for before, after in pairwise((len(inputs), *hidden, 1))
    ]
    _descend(layers, (rows - mean) / spread, answers, rising)
    weights, biases = [each.data[:, :-1] for each in layers], [each.data[:, -1].ravel() for each in layers]
    # The members are set side by side, and the scaling of the inputs is folded into the first layer.
    first = torch.hstack(list(weights[0])) / spread[:, None]
    joined = [
        first,
        *(torch.block_diag(*each) for each in weights[1:-1]),  # type: ignore[no-untyped-call]
        weights[-1].reshape(-1, 1) / members,
    ]
    biases = [biases[0] - mean @ first, *biases[1:-1], biases[-1].mean(0, keepdim=True)]
    return Model(inputs, tuple(torch.vstack(layer).numpy() for layer in zip(joined, biases, strict=True)))


def _descend(layers: list[Tensor], rows: Tensor, answers: Tensor, rising: bool) -> None:
    """Each layer is (member, input and then bias, output). Each member gets batches of its own."""
    # Half of a rising network's units fall, and count against the odds, so it can level off as well as soar.
    signs = (-1.0) ** torch.arange(layers[0].shape[2])
    adam, steps = torch.optim.Adam(layers), min(MOST_STEPS, 100 + len(rows) // 3)
    for step in range(steps):
        adam.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        chosen = torch.randint(len(rows), (len(layers[0]), min(BATCH, len(rows))))
        odds = rows[chosen]
        for n, layer in enumerate(layers):
            odds = torch.baddbmm(layer[:, -1:], odds.relu() if n else odds, layer[:, :-1])
        loss = functional.binary_cross_entropy_with_logits(odds[..., 0], answers[chosen]) * len(odds)
        adam.zero_grad()
        (loss + sum(layer[:, :-1].square().sum() for layer in layers) / len(rows)).backward()  # type: ignore[no-untyped-call]
        adam.step()
        for layer, sign in zip(layers, (signs, signs[:, None]), strict=True) if rising else ():
            layer.data[:, :-1] = (layer.data[:, :-1] * sign).clamp(min=0) * sign
