"""One seeded, time-boxed, resumable training loop for both networks."""

import copy
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from lastbone.camera.arrays import Floats
from lastbone.training import detector, reader
from lastbone.training.labels import Example, load_examples
from lastbone.training.muon import Muon

FORMAT = 1
SAVE_EVERY_SECONDS = 60
Batches = Callable[[np.random.Generator, list[Example]], Iterator[list[Floats]]]
Loss = Callable[[Any, list[torch.Tensor]], dict[str, torch.Tensor]]
MODELS: dict[str, tuple[Callable[[], nn.Module], Batches, Loss]] = {
    "detector": (detector.Detector, detector.batches, detector.loss),
    "reader": (reader.Reader, reader.batches, reader.loss),
}


@dataclass
class Progress:
    """`seconds` counts this run; `views` counts every run that these weights have had."""

    seconds: float = 0
    steps: int = 0
    views: int = 0


def load_checkpoint(name: str, path: Path) -> tuple[nn.Module, Progress]:
    saved = torch.load(path, map_location="cpu", weights_only=True)
    if saved.get("format") != FORMAT or saved.get("model") != name:
        raise ValueError(f"{path} is not a checkpoint of the {name} that this version can read.")
    model = MODELS[name][0]()
    model.load_state_dict(saved["weights"])
    return model, Progress(**saved["progress"])


def _save(name: str, model: nn.Module, progress: Progress, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    torch.save(
        {"format": FORMAT, "model": name, "weights": model.state_dict(), "progress": asdict(progress)}, draft
    )
    draft.replace(path)


def _has_bfloat16(device: str) -> bool:
    """Where the hardware has it, bfloat16 doubles the speed; emulated, it is far slower than float32."""
    return torch.cuda.is_bf16_supported() if device == "cuda" else bool(torch.cpu._is_avx512_bf16_supported())


def train(
    name: str,
    folders: list[Path],
    out: Path,
    *,
    minutes: float,
    seed: int,
    rate: float,
    threads: int,
    start: Path | None,
) -> Progress:
    """Train until `out` has had `minutes`. An existing `out` is resumed; a new one begins from `start`."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    build, batches, loss = MODELS[name]
    model: nn.Module
    if out.exists():
        model, progress = load_checkpoint(name, out)
    elif start:
        model, earlier = load_checkpoint(name, start)
        progress = Progress(views=earlier.views)
    else:
        model, progress = build(), Progress()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = model.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    average = copy.deepcopy(model)
    forward = torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device))(model.forward)
    inner = [weight for weight in model.parameters() if weight.ndim > 1][1:-1]
    muon = Muon(list(inner), decay=0.08, bfloat16=_has_bfloat16(device))
    adam = torch.optim.AdamW(
        [w for w in model.parameters() if not any(w is other for other in inner)], weight_decay=0
    )
    examples = [example for folder in folders for example in load_examples(folder)]
    source = batches(np.random.default_rng([seed, progress.views]), examples)
    budget, first_step, saved_at = minutes * 60, progress.steps, progress.seconds
    began = time.monotonic() - progress.seconds
    recent: dict[str, float] = {}
    with tqdm(
        desc=f"Training the {name}", total=round(budget), initial=int(saved_at), unit="s", mininterval=5
    ) as bar:
        while progress.seconds < budget:
            batch = [torch.from_numpy(part).to(device) for part in next(source)]
            losses = loss(forward, batch)
            model.zero_grad()
            torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
            age = progress.steps - first_step + 1
            now = rate * min(age / 40, 1, 0.01 + (1 - progress.seconds / budget) / 0.75)
            adam.param_groups[0]["lr"] = now
            adam.step()
            muon.step(now)
            # Averaged weights are saved, so a checkpoint from mid-run is already usable.
            for kept, new in zip(average.state_dict().values(), model.state_dict().values(), strict=True):
                if kept.is_floating_point():
                    kept.lerp_(new, max(0.015, 1 / age))
            recent = {
                k: recent.get(k, 0) + (v.item() - recent.get(k, 0)) / min(age, 200) for k, v in losses.items()
            }
            progress = Progress(time.monotonic() - began, progress.steps + 1, progress.views + len(batch[0]))
            bar.set_postfix({**recent, "views": str(progress.views)}, refresh=False)
            bar.update(int(min(budget, progress.seconds)) - bar.n)
            if progress.seconds - saved_at > SAVE_EVERY_SECONDS:
                _save(name, average, progress, out)
                saved_at = progress.seconds
    _save(name, average, progress, out)
    return progress
