"""One page of the app."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Screen:
    """`icon` is a Material Symbols name. With a `blurb` it is listed on Home, and with `short` in the bar."""

    path: str
    title: str
    icon: str
    blurb: str
    show: Callable[[], None]
    short: str | None = None
    host_only: bool = False
    wide: bool = False
