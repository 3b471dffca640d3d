"""The app's own scripts and styles."""

import hashlib
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "assets"


@cache
def asset_url(name: str) -> str:
    """The address changes with the files, so a phone never mixes an old script with a new page."""
    contents = b"".join(path.read_bytes() for path in sorted(ASSETS.rglob("*.js")))
    return f"/assets/{hashlib.sha256(contents).hexdigest()[:10]}/{name}"


@cache
def stylesheet() -> str:
    """Every stylesheet in the folder, base.css first."""
    sheets = sorted(ASSETS.rglob("*.css"), key=lambda path: (path.name != "base.css", path))
    return "\n".join(path.read_text("utf-8") for path in sheets)
