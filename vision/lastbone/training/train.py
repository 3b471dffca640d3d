"""One seeded, time-boxed, resumable training loop for both networks."""

import copy
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from lastbone.camera.arrays import Floats
from lastbone.training import detector, reader
from lastbone.training.checkpoints import NETWORKS, Checkpoint, Progress, load_checkpoint, save_checkpoint
from lastbone.training.examples import load_examples
from lastbone.training.labels import Example
from lastbone.training.muon import Muon

SAVE_EVERY_SECONDS = 300
VALIDATION_BATCHES = 32
Batches = Callable[[np.random.Generator, list[Example]], Iterator[list[Floats]]]
Loss = Callable[[Any, list[Tensor]], dict[str, Tensor]]
TEACHING: dict[str, tuple[Batches, Loss]] = {
    "detector": (detector.batches, detector.loss),
    "reader": (reader.batches, reader.loss),
}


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
    state = _opened(name, out, start)
    examples = [example for folder in folders for example in load_examples(folder)]
    taught = [example for example in examples if not example.held_out]
    if not taught:
        raise ValueError("Every photo is in a validation folder, so there is nothing to train on.")
    batches, loss = TEACHING[name]
    learner = Learner(state.latest, loss)
    validation = Validation(name, [example for example in examples if example.held_out])
    lowest = sum(validation.losses(state.best.to(learner.device)).values())
    budget, saved_at = minutes * 60, state.progress.seconds
    began = time.monotonic() - saved_at
    source = _prefetched(batches(np.random.default_rng([seed, state.progress.views]), taught))
    title = f"Training the {name}"
    with tqdm(desc=title, total=round(budget), initial=int(saved_at), unit="s", mininterval=5) as bar:
        while (done := state.progress).seconds < budget:
            batch = next(source)
            learner.step(batch, rate * min(1, 0.01 + (1 - done.seconds / budget) / 0.75))
            done = Progress(time.monotonic() - began, done.steps + 1, done.views + len(batch[0]))
            state.progress = done
            bar.update(int(min(budget, done.seconds)) - bar.n)
            if done.seconds - saved_at > SAVE_EVERY_SECONDS or done.seconds >= budget:
                losses = validation.losses(state.latest)
                if sum(losses.values()) <= lowest:
                    lowest, state.best = sum(losses.values()), copy.deepcopy(state.latest)
                save_checkpoint(name, state, out)
                saved_at = done.seconds
                if losses:
                    parts = ", ".join(f"{part} {size:.4f}" for part, size in losses.items())
                    bar.write(
                        f"Minute {done.seconds / 60:.0f}: validation {sum(losses.values()):.4f} ({parts})"
                    )
    return state.progress


def _opened(name: str, out: Path, start: Path | None) -> Checkpoint:
    if out.exists():
        return load_checkpoint(name, out)
    if start is None:
        network = NETWORKS[name]()
        return Checkpoint(copy.deepcopy(network), network, Progress())
    earlier = load_checkpoint(name, start)
    return Checkpoint(earlier.best, copy.deepcopy(earlier.best), Progress(views=earlier.progress.views))


class Validation:
    """The same batches every time, from pictures that are never trained on. There may be none."""

    def __init__(self, name: str, examples: list[Example]) -> None:
        batches, self._loss = TEACHING[name]
        count = min(VALIDATION_BATCHES, len(examples))
        self._batches = list(islice(batches(np.random.default_rng(0), examples), count))

    @torch.no_grad()
    def losses(self, network: nn.Module) -> dict[str, float]:
        device, totals = next(network.parameters()).device, Counter[str]()
        for batch in self._batches:
            parts = self._loss(network.eval(), [torch.from_numpy(part).to(device) for part in batch])
            totals.update({part: size.item() for part, size in parts.items()})
        return {part: total / len(self._batches) for part, total in totals.items()}


class Learner:
    """Trains a copy of `average` and keeps `average` near it, so that a checkpoint from mid-run is usable."""

    def __init__(self, average: nn.Module, loss: Loss) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self._average = average.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._network, self._loss, self._steps = copy.deepcopy(average).train(), loss, 0
        bfloat16 = _has_bfloat16(self.device)
        self._forward = torch.autocast(self.device, torch.bfloat16, enabled=bfloat16)(self._network.forward)
        inner = [weight for weight in self._network.parameters() if weight.ndim > 1][1:-1]
        rest = [weight for weight in self._network.parameters() if not any(weight is w for w in inner)]
        self._muon = Muon(list(inner), decay=0.08, bfloat16=bfloat16)
        self._adam = torch.optim.AdamW(rest, weight_decay=0)

    def step(self, batch: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / 40)
        losses = self._loss(self._forward, [torch.from_numpy(part).to(self.device) for part in batch])
        self._network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._muon.step(rate)
        kept, new = self._average.state_dict(), self._network.state_dict()
        for key in kept:
            if kept[key].is_floating_point():
                kept[key].lerp_(new[key], max(0.004, 4 / (self._steps + 3)))


def _has_bfloat16(device: str) -> bool:
    """Where the hardware has it, bfloat16 doubles the speed; emulated, it is far slower than float32."""
    return torch.cuda.is_bf16_supported() if device == "cuda" else bool(torch.cpu._is_avx512_bf16_supported())


def _prefetched(batches: Iterator[list[Floats]]) -> Iterator[list[Floats]]:
    """The next batch is made while this one is learnt."""
    with ThreadPoolExecutor(1) as loader:
        coming = loader.submit(batches.__next__)
        while True:
            batch, coming = coming.result(), loader.submit(batches.__next__)
            yield batch
