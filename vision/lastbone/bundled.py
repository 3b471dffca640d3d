"""Where the shipped weights and sample photos are: in an installed wheel, or beside a checkout's source."""

import os
from pathlib import Path


def bundled(folder: str) -> Path:
    """`folder` is "models" or "datasets/samples"."""
    package = Path(__file__).parent
    installed = package / "_data" / folder
    return installed if installed.is_dir() else package.parents[1] / folder


def models_folder() -> Path:
    """The shipped weights, or those on trial in `LASTBONE_MODELS`."""
    return Path(os.environ.get("LASTBONE_MODELS") or bundled("models"))
