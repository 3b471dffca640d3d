"""Tiles, sets, and tiles as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lastbone.game.errors import InputError

SETS = (6, 9, 12, 15, 18)

Values = tuple[int, int]


class Tile(NamedTuple):
    """A domino, larger half first."""

    high: int
    low: int

    @classmethod
    def of(cls, values: Values) -> "Tile":
        first, second = values
        return cls(first, second) if first >= second else cls(second, first)

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, value: int) -> int:
        """The half left free when `value` is matched."""
        return self.low if value == self.high else self.high

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


@cache
def full_set(top: int) -> tuple[Tile, ...]:
    return tuple(Tile(high, low) for high in range(top + 1) for low in range(high + 1))


def smallest_set(tiles: Iterable[Values], at_least: int = SETS[0]) -> int:
    """The smallest set, from `at_least` up, that holds these tiles; the largest if none does."""
    highest = max((max(values) for values in tiles), default=0)
    return next((top for top in SETS if top >= max(highest, at_least)), SETS[-1])


# Phones and word processors turn a typed hyphen into any of these dashes.
_HALVES = r"([0-9]{1,3})\s*[-|:/\u2010-\u2015\u2212]\s*([0-9]{1,3})(?![0-9])"
TILE_PATTERN = rf"(?:[\[(]\s*)?{_HALVES}(?:\s*[\])])?"
GAP = re.compile(r"[\s,;\u200b\ufeff]*")
_TILE = re.compile(TILE_PATTERN)


def tidy(text: str) -> str:
    """Full-width digits and odd spaces as their plain forms."""
    return unicodedata.normalize("NFKC", text)


def skip_gap(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position


def not_a_tile(text: str, position: int) -> InputError:
    word = (re.split(r"[\s,;]", text[:position])[-1] + text[position:]).split()[0][:20]
    return InputError(
        f"{word!r} is not a tile. Write each tile as two numbers, like 6-2, with 0 for a blank."
    )


def parse_tiles(text: str, top: int | None = None) -> tuple[Tile, ...]:
    """Read `6-2`, `6|2`, `6:2` or `[6|2]`, parted by spaces or commas."""
    text = tidy(text)
    tiles = []
    position = skip_gap(text, 0)
    while position < len(text):
        found = _TILE.match(text, position)
        if not found:
            raise not_a_tile(text, position)
        tiles.append(Tile.of((int(found[1]), int(found[2]))))
        position = skip_gap(text, found.end())
    check_tiles(tiles, top)
    return tuple(tiles)


def parse_double(text: str) -> int:
    """The number on a double written as `12` or as `12-12`."""
    found = re.fullmatch(rf"([0-9]{{1,3}})|{TILE_PATTERN}", tidy(text).strip())
    numbers = {int(half) for half in found.groups() if half} if found else set()
    if len(numbers) != 1:
        raise InputError(f"{text[:20]!r} is not a double. Write it like 12, or 12-12.")
    return numbers.pop()


def check_tiles(tiles: Iterable[Values], top: int | None = None) -> None:
    """Refuse a tile outside the set, or one given twice."""
    seen = set()
    for tile in map(Tile.of, tiles):
        if tile.low < 0 or tile.high > (top or SETS[-1]):
            where = f"a double-{top} set" if top else f"any set: the largest is double-{SETS[-1]}"
            raise InputError(f"{tile} is not in {where}.")
        if tile in seen:
            raise InputError(f"{tile} is given twice, and a set has only one.")
        seen.add(tile)


def format_tiles(tiles: Iterable[Values]) -> str:
    return " ".join(f"{first}-{second}" for first, second in tiles)
