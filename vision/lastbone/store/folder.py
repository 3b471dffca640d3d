"""Where a user's data lives."""

import os
from pathlib import Path

import platformdirs


def data_folder(chosen: Path | None = None) -> Path:
    """The folder asked for, else `LASTBONE_DATA`, else this system's usual place. It may not exist yet."""
    if chosen is None and (named := os.environ.get("LASTBONE_DATA")):
        chosen = Path(named)
    if chosen is None:
        return platformdirs.user_data_path("lastbone", appauthor=False)
    return chosen.expanduser().resolve()
