"""Where the screens' scripts and styles are."""

from pathlib import Path

ASSETS = Path(__file__).parents[1] / "assets"


def stylesheets() -> list[Path]:
    return sorted(ASSETS.glob("*.css"), key=lambda path: (path.name != "base.css", path))
