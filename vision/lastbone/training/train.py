"""One seeded, time-boxed, resumable training loop for both networks."""

import copy
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info
from tqdm import tqdm

from lastbone.camera.arrays import Floats
from lastbone.training import detector, reader
from lastbone.training.checkpoints import Checkpoint, Progress, load_checkpoint, save_checkpoint
from lastbone.training.examples import load_examples
from lastbone.training.labels import Example
from lastbone.training.muon import Muon
from lastbone.training.networks import build, described_in, description_file
from lastbone.training.validation import MOST_PHOTOS, clearly_fewer, exact_photos

SAVE_EVERY_SECONDS = 300
VALIDATE_EVERY_SECONDS = 1200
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
    workers: int,
    start: Path | None,
    network: Path | None,
) -> Progress:
    """Train until `out` has had `minutes`.

    An existing `out` is resumed. A new one begins from `start`, grown to the layers in `network`.
    """
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    state = _opened(name, out, start, network)
    examples = [example for folder in folders for example in load_examples(folder)]
    taught, held_out = ([each for each in examples if each.held_out == held] for held in (False, True))
    if not taught:
        raise ValueError("Every photo is in a validation folder, so there is nothing to train on.")
    learner = Learner(state.latest, TEACHING[name][1])
    most = exact_photos(name, state.best.to(learner.device), held_out) if state.progress.seconds else set()
    loader = DataLoader(
        _Lessons(name, taught, [seed, state.progress.views]),
        batch_size=None,
        num_workers=workers,
        pin_memory=learner.device == "cuda",
        # A forked process would inherit the locks of threads that it does not have.
        multiprocessing_context="spawn" if workers else None,
    )
    source, budget = iter(loader), minutes * 60
    saved_at = validated_at = state.progress.seconds
    began, losses, steps = time.monotonic() - saved_at, Counter[str](), 0
    with tqdm(
        desc=f"Training the {name}", total=round(budget), initial=int(saved_at), unit="s", mininterval=5
    ) as bar:
        while (done := state.progress).seconds < budget:
            batch = next(source)
            losses.update(learner.step(batch, rate * min(1, 0.01 + (1 - done.seconds / budget) / 0.75)))
            done = Progress(time.monotonic() - began, done.steps + 1, done.views + len(batch[0]))
            state.progress, steps, finished = done, steps + 1, done.seconds >= budget
            bar.update(int(min(budget, done.seconds)) - bar.n)
            if done.seconds - validated_at > VALIDATE_EVERY_SECONDS or finished:
                if not clearly_fewer(exact := exact_photos(name, state.latest, held_out), most):
                    most, state.best = exact, copy.deepcopy(state.latest)
                parts = ", ".join(f"{part} {float(total) / steps:.4f}" for part, total in losses.items())
                tried = min(MOST_PHOTOS, len(held_out))
                bar.write(f"Minute {done.seconds / 60:.0f}: {len(exact)} of {tried} photos exact. {parts}")
                validated_at, losses, steps = done.seconds, Counter(), 0
            if done.seconds - saved_at > SAVE_EVERY_SECONDS or finished:
                save_checkpoint(name, state, out)
                saved_at = done.seconds
    return state.progress


def _opened(name: str, out: Path, start: Path | None, network: Path | None) -> Checkpoint:
    if out.exists():
        return load_checkpoint(name, out)
    earlier = load_checkpoint(name, start) if start else None
    if earlier and not network:
        first = earlier.best
    else:
        first = build(name, described_in(network or description_file(name)))
        first.take(earlier.best.state_dict() if earlier else {})
    return Checkpoint(copy.deepcopy(first), first, Progress(views=earlier.progress.views if earlier else 0))


class _Lessons(IterableDataset[list[Floats]]):
    """Endless batches, and other ones in each worker."""

    def __init__(self, name: str, examples: list[Example], seed: list[int]) -> None:
        self._name, self._examples, self._seed = name, examples, seed

    def __iter__(self) -> Iterator[list[Floats]]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        return TEACHING[self._name][0](rng, self._examples)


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

    def step(self, batch: list[Tensor], rate: float) -> dict[str, Tensor]:
        self._steps += 1
        rate *= min(1, self._steps / 40)
        losses = self._loss(self._forward, [part.to(self.device, non_blocking=True) for part in batch])
        self._network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._muon.step(rate)
        kept, new = self._average.state_dict(), self._network.state_dict()
        for key in kept:
            if kept[key].is_floating_point():
                kept[key].lerp_(new[key], max(0.002, 4 / (self._steps + 3)))
        return {part: loss.detach() for part, loss in losses.items()}


def _has_bfloat16(device: str) -> bool:
    """Where the hardware has it, bfloat16 doubles the speed; emulated, it is far slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
