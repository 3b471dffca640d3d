"""A network's weights on disk, with how far its training has come."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from lastbone.training.detector import Detector
from lastbone.training.reader import Reader

# Format 1 had smaller networks, and no `latest`.
FORMAT = 2
NETWORKS: dict[str, type[nn.Module]] = {"detector": Detector, "reader": Reader}


@dataclass
class Progress:
    """`seconds` counts this run; `views` counts every run that these weights have had."""

    seconds: float = 0
    steps: int = 0
    views: int = 0


@dataclass
class Checkpoint:
    """`best` validated best and is what is exported. A run resumes from `latest`."""

    best: nn.Module
    latest: nn.Module
    progress: Progress


def load_checkpoint(name: str, path: Path) -> Checkpoint:
    saved = torch.load(path, map_location="cpu", weights_only=True)
    if saved.get("format") not in (1, FORMAT) or saved.get("model") != name:
        raise ValueError(f"{path} is not a checkpoint of the {name} that this version can read.")
    best, latest = (
        _network(name, weights, grow=saved["format"] == 1)
        for weights in (saved["weights"], saved.get("latest", saved["weights"]))
    )
    return Checkpoint(best, latest, Progress(**saved["progress"]))


def _network(name: str, weights: dict[str, Tensor], grow: bool) -> nn.Module:
    """To `grow` is to add today's further layers and outputs, which start by saying nothing."""
    network = NETWORKS[name]()
    if grow:
        weights = network.state_dict() | weights
        for key, new in network.state_dict().items():
            if (old := weights[key]).shape != new.shape:
                weights[key] = torch.cat([old, new[len(old) :] * (new.ndim == 1)])
    network.load_state_dict(weights)
    return network


def save_checkpoint(name: str, checkpoint: Checkpoint, path: Path) -> None:
    best, latest = checkpoint.best.state_dict(), checkpoint.latest.state_dict()
    saved = {"format": FORMAT, "model": name, "weights": best, "progress": asdict(checkpoint.progress)}
    if not all(torch.equal(best[key], latest[key]) for key in best):
        saved["latest"] = latest
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    torch.save(saved, draft)
    draft.replace(path)
