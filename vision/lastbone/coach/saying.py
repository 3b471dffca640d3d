"""One thing that the coach says."""

from dataclasses import dataclass
from typing import Literal

from lastbone.game.board import End
from lastbone.game.tiles import Tile

Mood = Literal["ask", "good", "no"]


@dataclass(frozen=True)
class Saying:
    """`short` is the text for a child who barely reads.

    `numbers` and `shown` are pictured with the words. `tiles` and `ends` are lit up where they lie.
    """

    text: str
    short: str
    mood: Mood = "ask"
    numbers: tuple[int, ...] = ()
    shown: tuple[Tile, ...] = ()
    tiles: tuple[Tile, ...] = ()
    ends: tuple[End, ...] = ()
    call_last_bone: bool = False

    @classmethod
    def headed(cls, short: str, more: str = "", shown: tuple[Tile, ...] = ()) -> "Saying":
        """An answer, and then what follows from it."""
        return cls(f"{short}. {more}".strip(), short, shown=shown)

    @property
    def more(self) -> str:
        return self.text.removeprefix(f"{self.short}.").strip()
