"""Muon for convolutions. Torch's own takes only matrices and needs bfloat16, which many CPUs lack."""

import torch
from torch import Tensor


class Muon:
    """Steps along the momentum made orthogonal, which needs far fewer steps than Adam on small networks."""

    def __init__(self, weights: list[Tensor], decay: float, bfloat16: bool) -> None:
        self.weights, self.decay = weights, decay
        self.precision = torch.bfloat16 if bfloat16 else torch.float32
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).flatten(1).to(self.precision)
            size = 0.2 * max(update.shape) ** 0.5
            weight.mul_(1 - rate * self.decay).sub_(
                _orthogonal(update).reshape(weight.shape), alpha=rate * size
            )


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
