"""Generated photos that ship with the product, for trying it with no dominoes."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lastbone.bundled import bundled


@dataclass(frozen=True)
class Sample:
    """`scene` is "hand", "rack" or "layout". `tiles` is every face-up tile."""

    path: Path
    title: str
    scene: str
    game: str
    top: int
    tiles: tuple[tuple[int, int], ...]


@cache
def samples() -> tuple[Sample, ...]:
    folder = bundled("datasets/samples")
    rows = map(json.loads, (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines())
    return tuple(
        Sample(
            folder / r["image"], r["title"], r["scene"], r["game"], r["set"], tuple(map(tuple, r["tiles"]))
        )
        for r in rows
    )
