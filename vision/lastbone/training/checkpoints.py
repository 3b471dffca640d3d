"""A network on disk: its layers, its weights, and how far its training has come."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from lastbone.training.earlier_checkpoints import upgraded
from lastbone.training.networks import Network, build

FORMAT = 3


@dataclass
class Progress:
    """`seconds` counts this run; `views` counts every run that these weights have had."""

    seconds: float = 0
    steps: int = 0
    views: int = 0


@dataclass
class Checkpoint:
    """`best` is by the photos read exactly, and is what is exported. A run resumes from `latest`."""

    best: Network
    latest: Network
    progress: Progress


def load_checkpoint(name: str, path: Path) -> Checkpoint:
    saved = torch.load(path, map_location="cpu", weights_only=True)
    if saved.get("format") not in range(1, FORMAT + 1) or saved.get("model") != name:
        raise ValueError(f"{path} is not a checkpoint of the {name} that this version can read.")
    if saved["format"] < FORMAT:
        saved = upgraded(saved)
    best, latest = (
        build(name, saved["network"]).take(weights)
        for weights in (saved["weights"], saved.get("latest", saved["weights"]))
    )
    return Checkpoint(best, latest, Progress(**saved["progress"]))


def save_checkpoint(name: str, checkpoint: Checkpoint, path: Path) -> None:
    best, latest = checkpoint.best.state_dict(), checkpoint.latest.state_dict()
    saved = {"format": FORMAT, "model": name, "network": checkpoint.best.description, "weights": best}
    saved["progress"] = asdict(checkpoint.progress)
    if not all(torch.equal(best[key], latest[key]) for key in best):
        saved["latest"] = latest
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    torch.save(saved, draft)
    draft.replace(path)


def blend_checkpoints(name: str, early: Path, late: Path, early_share: float, out: Path) -> None:
    """Averages the best weights of two runs, of which the late one started from the early one."""
    first, last = load_checkpoint(name, early).best.state_dict(), load_checkpoint(name, late)
    for key, weights in last.best.state_dict().items():
        if weights.is_floating_point():
            weights.lerp_(first[key], early_share)
    save_checkpoint(name, Checkpoint(last.best, last.best, last.progress), out)
