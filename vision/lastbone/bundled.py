"""Where the shipped weights and sample photos are: in an installed wheel, or beside a checkout's source."""

import os
from pathlib import Path


def bundled(name: str) -> Path:
    """`name` is "models", "datasets/samples" or "LICENSE"."""
    package = Path(__file__).parent
    installed = package / "_data" / name
    return installed if installed.exists() else package.parents[1] / name


def models_folder() -> Path:
    """The shipped weights, or those on trial in `LASTBONE_MODELS`."""
    return Path(os.environ.get("LASTBONE_MODELS") or bundled("models"))
