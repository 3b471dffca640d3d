"""Fits one small model to rows of evidence."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Evidence, Model

MOST_STEPS = 6000
BATCH = 2048


def fit(cases: Sequence[tuple[Evidence, Floats]], hidden: tuple[int, ...], rising: bool = False) -> Model:
    """Each case is some rows and their answers. With `rising`, more of any evidence never lowers the odds."""
    cases = [(evidence, answers) for evidence, answers in cases if len(answers)]
    answers = torch.tensor([answer for _, each in cases for answer in each.tolist()], dtype=torch.float32)
    if answers.all() or not answers.any():
        raise ValueError("These scenes have too few mistakes to learn from. Give a few hundred more.")
    inputs = tuple(cases[0][0])
    columns = [np.concatenate([evidence[name] for evidence, _ in cases]) for name in inputs]
    rows = torch.tensor(np.column_stack(columns), dtype=torch.float32)
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    rows = (rows - mean) / spread
    torch.manual_seed(0)
    layers = [nn.Linear(before, after) for before, after in pairwise((len(inputs), *hidden, 1))]
    network = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    # Half of a rising network's units fall, and count against the odds, so it can level off as well as soar.
    signs = (-1.0) ** torch.arange(layers[0].out_features)
    adam = torch.optim.Adam(network.parameters())
    steps = min(MOST_STEPS, 100 + len(rows) // 3)
    for step in range(steps):
        adam.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        chosen = torch.randint(len(rows), (min(BATCH, len(rows)),))
        loss = functional.binary_cross_entropy_with_logits(network(rows[chosen])[:, 0], answers[chosen])
        adam.zero_grad()
        (loss + sum(layer.weight.square().sum() for layer in layers) / len(rows)).backward()  # type: ignore[no-untyped-call]
        adam.step()
        if rising:
            for layer, sign in zip(layers, (signs[:, None], signs), strict=True):
                layer.weight.data = (layer.weight.data * sign).clamp(min=0) * sign
    # The scaling of the inputs is folded into the first layer.
    layers[0].weight.data /= spread
    layers[0].bias.data -= layers[0].weight.data @ mean
    return Model(inputs, tuple(torch.vstack([x.weight.data.T, x.bias.data]).numpy() for x in layers))
