"""The two networks, each built from a description of its layers. The shipped ones are in the YAML files."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml
from torch import Tensor, nn
from torch.nn import functional

from lastbone.camera.shapes import CROP

Description = dict[str, Any]
# The reader's last layer: value with turn, value, turn, kind, hidden share, shift, mirrored.
_READER_OUTPUTS = [19 * 5, 19, 5, 3, 1, 4, 1]
# The detector's outputs before it has learnt anything, in the order of models/detector.md.
_DETECTOR_SAYS_NOTHING = [-3.0, -4.0, *[0.0] * 8, -3.0, -5.0, -5.0, -5.0, -5.0]


class Network(nn.Module):
    def __init__(self, description: Description) -> None:
        super().__init__()
        self.description = description

    def take(self, weights: dict[str, Tensor]) -> "Network":
        """Takes on the weights of this network or a smaller one. What it has besides starts with no say."""
        mine = self.state_dict()
        for key, old in weights.items():
            if key not in mine or any(a > b for a, b in zip(old.shape, mine[key].shape, strict=True)):
                raise ValueError(f"This network is smaller than the checkpoint's at {key}. It can only grow.")
            if old.ndim > 1:
                mine[key][: len(old)] = 0
            mine[key][tuple(map(slice, old.shape))] = old
        return self


class Detector(Network):
    def __init__(self, description: Description) -> None:
        super().__init__(description)
        os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")
        from ultralytics.nn.tasks import Bottleneck, parse_model

        width = description["head"][-1][3][0]
        head = [*description["head"], [-1, 1, "nn.Conv2d", [width, len(_DETECTOR_SAYS_NOTHING), 1]]]
        # `parse_model` writes into the lists that it is given.
        copy = yaml.safe_load(yaml.safe_dump(description | {"head": head}))
        self.layers, _ = parse_model(copy, 3, verbose=False)
        for block in self.modules():
            if isinstance(block, Bottleneck):
                nn.init.constant_(block.cv2.bn.weight, 0.05)
        nn.init.zeros_(self.layers[-1].weight)
        self.layers[-1].bias.data = torch.tensor(_DETECTOR_SAYS_NOTHING)

    def forward(self, pictures: Tensor) -> Tensor:
        """Bytes as (picture, row, column, RGB) in; (picture, output, row / 8, column / 8) out."""
        outputs = [pictures.permute(0, 3, 1, 2).float() / 128 - 1]
        for layer in self.layers[:-1]:
            sources = [outputs[n if n < 0 else n + 1] for n in np.atleast_1d(layer.f).tolist()]
            outputs.append(layer(sources if len(sources) > 1 else sources[0]))
        # Positions need more digits than bfloat16 has.
        with torch.autocast(pictures.device.type, enabled=False):
            cells: Tensor = self.layers[-1](outputs[-1].float())
        return cells


class Reader(Network):
    def __init__(self, description: Description) -> None:
        super().__init__(description)
        self.stages, widths, count = nn.ModuleList(), [3], description["features"]
        for stage in description["stages"]:
            before = [widths[-1], *stage["widths"]]
            layers: list[nn.Module] = [
                _conv(before[n], after, 1 if n else 2, 4 if before[n] == 3 else 3)
                for n, after in enumerate(stage["widths"])
            ]
            self.stages.append(
                nn.Sequential(*layers, *(_Residual(before[-1]) for _ in range(stage["residuals"])))
            )
            widths.append(before[-1])
        self.features = nn.Sequential(
            nn.Flatten(), nn.Linear(widths[-1] * 9, count, bias=False), nn.BatchNorm1d(count), nn.ReLU()
        )
        self.counter = _Counter(widths[2], widths[3], count)
        self.head = nn.Linear(count, sum(_READER_OUTPUTS))
        nn.init.zeros_(self.head.weight)
        self.head.bias.data[-1] = -3

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        """As `models/reader.md` lists them: faces, kinds, covered, shift, features, mirrored and pips."""
        # With each row's colours side by side, so that no loop runs over only three numbers.
        x = crops.flatten(2).float()
        mean = x[:, 6:42, 18:126].mean(1).reshape(-1, 36, 3).mean(1)[:, None]
        x = x - mean.repeat(1, 1, CROP)
        contrast = x[:, 6:42, 18:126].abs().mean((1, 2), keepdim=True)
        x = (x / (contrast + 0.05 * mean.mean(2, keepdim=True) + 2)).clamp(-6, 6)
        x = x.reshape(-1, CROP, CROP, 3).permute(0, 3, 1, 2)
        fine = self.stages[1](self.stages[0](x))
        coarse = self.stages[2](fine)
        features = self.features(self.stages[3](coarse))
        both, value, turn, kind, covered, shift, mirrored = self.head(features).split(_READER_OUTPUTS, 1)
        pips, miscounted = self.counter(fine, coarse, features)
        faces = both.reshape(-1, 19, 5) + value[:, :, None] + turn[:, None]
        faces = torch.cat([faces[..., :4], faces[..., 4:] - miscounted[..., None]], 2)
        return faces, kind, covered[:, 0], shift / 10, features, mirrored[:, 0], pips


def _conv(before: int, after: int, stride: int, size: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


class _Residual(nn.Module):
    """Starts by changing nothing, so weights trained without it still fit."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv, self.norm = nn.Conv2d(channels, channels, 3, 1, 1, bias=False), nn.BatchNorm2d(channels)
        nn.init.zeros_(self.norm.weight)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x + self.norm(self.conv(x)))


class _Counter(nn.Module):
    """Counts pips by adding up a map of them, which reads patterns that no maker in training used."""

    def __init__(self, fine: int, coarse: int, features: int) -> None:
        super().__init__()
        self.near, self.around = nn.Conv2d(fine, 16, 3, 1, 1), nn.Conv2d(coarse, 16, 1)
        self.mark, self.trust = nn.Conv2d(16, 1, 1), nn.Linear(features, 1)
        nn.init.constant_(self.mark.bias, -0.6)  # type: ignore[arg-type]
        # Nearly no say at first, so that weights trained without it still fit.
        nn.init.zeros_(self.trust.weight)
        nn.init.constant_(self.trust.bias, 1e-4)

    def forward(self, fine: Tensor, coarse: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """The count, and what it takes off the logit of each number of pips."""
        both = self.near(fine) + functional.interpolate(self.around(coarse), scale_factor=2)
        count = (4 * self.mark(both.relu())).float().sigmoid().sum((1, 2, 3))
        off = (torch.arange(19.0, device=count.device) - count[:, None]).abs()
        return count, 2 * self.trust(features).abs() * off


def build(name: str, description: Description) -> Network:
    try:
        return {"detector": Detector, "reader": Reader}[name](description)
    except (KeyError, TypeError, IndexError) as error:
        raise ValueError(f"That does not describe a {name}. See {description_file(name)}.") from error


def description_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.yaml")


def described_in(path: Path) -> Description:
    try:
        description: Description = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not YAML: {error}") from error
    return description
