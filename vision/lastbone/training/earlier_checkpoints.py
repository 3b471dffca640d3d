"""Checkpoints of formats 1 and 2, which did not say what network they were for."""

from typing import Any

import yaml

_NETWORKS = """
reader:
  stages: [{widths: [16, 32], residuals: 0}, {widths: [48, 64], residuals: 0},
           {widths: [96, 96], residuals: 1}, {widths: [128], residuals: 1}]
  features: 192
detector:
  nc: 2
  activation: torch.nn.ReLU(inplace=True)
  backbone: [[-1, 1, Conv, [16, 3, 2]], [-1, 1, Conv, [32, 3, 2]], [-1, 1, Bottleneck, [32]],
             [-1, 1, Conv, [48, 3, 2]], [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]],
             [-1, 1, Conv, [96, 3, 2]], [-1, 2, Bottleneck, [96]], [-1, 1, Conv, [128, 3, 2]],
             [-1, 2, Bottleneck, [128]]]
  head: [[-1, 1, nn.Upsample, [None, 2, nearest]], [[-1, 6], 1, Concat, [1]], [-1, 1, Conv, [96, 1, 1]],
         [-1, 1, Bottleneck, [96]], [-1, 1, nn.Upsample, [None, 2, nearest]], [[-1, 4], 1, Concat, [1]],
         [-1, 1, Conv, [64, 1, 1]], [-1, 1, Bottleneck, [64]], [-1, 1, Conv, [64, 3, 1]]]
"""
_RENAMED = {
    "body.0": "stages.0.0", "body.1": "stages.0.1", "body.2": "stages.1.0", "body.3": "stages.1.1",
    "body.4": "stages.2.0", "body.5": "stages.2.1", "deeper.0": "stages.2.2", "body.6": "stages.3.0",
    "deeper.1": "stages.3.1", "body.8": "features.1", "body.9": "features.2",
}  # fmt: skip


def upgraded(saved: dict[str, Any]) -> dict[str, Any]:
    def renamed(key: str) -> str:
        layer = ".".join(key.split(".")[:2])
        return _RENAMED.get(layer, layer) + key.removeprefix(layer)

    weights = {
        which: {renamed(key): weight for key, weight in saved[which].items()}
        for which in ("weights", "latest")
        if which in saved
    }
    return saved | weights | {"network": yaml.safe_load(_NETWORKS)[saved["model"]]}
