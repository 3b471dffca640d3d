"""The lines of a round's journal: what a camera saw, and what a person said. `play/` makes sense of them."""

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lastbone.game.tiles import Values

# Stands for the device on a table camera's lines.
CAMERA = ""
# A place is named by the lines that showed it: each line, the tile's row there, and whether it lay turned.
Views = tuple[tuple[str, int, bool], ...]


class Where(NamedTuple):
    """A round, and the `part` of it that is meant: "table", "rack", "hand", "hand:PLAYER", "round" or "set".

    With no game on the table is `HOME`, and its round is `OWN` or `FILMED`.
    """

    table: int
    round: int
    part: str = "table"

    def to(self, part: str) -> "Where":
        return self._replace(part=part)


# Each device has a table of its own, unless a camera is on the one that they share.
OWN, FILMED = 0, 1


@dataclass(frozen=True)
class Sighting:
    """A packed `Seen`, of a `new` picture, of one `added` to the last, or of a `change` in a film.

    `guessed`: nobody said which part it shows.
    """

    seen: bytes = field(repr=False)
    how: Literal["new", "added", "change"] = "new"
    guessed: bool = False


@dataclass(frozen=True)
class Shows:
    """That sighting is of this line's part, whatever it was taken for."""

    sighting: str


@dataclass(frozen=True)
class Named:
    """With `checked`, these are all the tiles, so no doubt about the picture stands."""

    tiles: tuple[tuple[Views, Values], ...]
    checked: bool = False


@dataclass(frozen=True)
class Removed:
    """What was taken for a tile with these `values` is none."""

    tile: Views
    values: Values


@dataclass(frozen=True)
class Added:
    """Tiles that the sighting `to` lacks, in the group of the tile `beside`. `drawn`: in this turn."""

    tiles: tuple[Values, ...]
    to: str | None = None
    beside: Views = ()
    drawn: bool = False


@dataclass(frozen=True)
class Grouped:
    """These tiles are one hand, or are part of the layout. Those left `aside` do not count here."""

    tiles: tuple[Views, ...]
    kind: Literal["hand", "layout"]
    aside: tuple[Views, ...] = ()


@dataclass(frozen=True)
class Joined:
    """With no `halves`, the two were not played against each other."""

    a: Views
    b: Views
    halves: tuple[int, int] | None


@dataclass(frozen=True)
class Centre:
    tile: Views


@dataclass(frozen=True)
class Train:
    """Whose train starts with this tile, and what the camera wrongly made of its marker, if anything."""

    first: Views
    owner: str | None
    misread: bool | None = None


@dataclass(frozen=True)
class Vouched:
    """These are all my tiles, for the table as it is."""


@dataclass(frozen=True)
class Cleared:
    """I hold none of these."""


@dataclass(frozen=True)
class NewRound:
    """What follows is another deal."""


@dataclass(frozen=True)
class Owned:
    """The players' `seating`, clockwise; the owners `named` for hands, each by a tile; and who went `out`."""

    seating: tuple[int, ...]
    named: tuple[tuple[Views, int], ...] = ()
    out: int | None = None


@dataclass(frozen=True)
class Seated:
    """Each name with its bearing in the table camera's picture, as in `play/seats.py`."""

    seats: tuple[tuple[str, float], ...]


Statement = (
    Shows
    | Named
    | Removed
    | Added
    | Grouped
    | Joined
    | Centre
    | Train
    | Vouched
    | Cleared
    | NewRound
    | Owned
    | Seated
)


@dataclass(frozen=True)
class Line:
    """`at` is when the shutter fell or the word was said, in seconds since 1970."""

    device: str
    part: str
    at: float
    said: Sighting | Statement
    photo: str | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
