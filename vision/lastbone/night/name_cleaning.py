"""Takes off what comes along with a list's names: bullets, row numbers, scores, phone numbers and emails."""

import re
from collections.abc import Sequence

_BULLET = re.compile(
    r"^(?:[-*+>\u00b7\u2013\u2014\u2022\u2023\u2043\u25a0-\u25ff\u2610-\u2612\u2705\u2713\u2714\u30fb\uf0b7]"
    r"\ufe0f?\s*|\[[ xX]?\]\s*)+"
)
_ROW_NUMBER = re.compile(r"^(?:[#(]?(\d{1,3})(?:[.):\uff0e\uff09]\s*|\s*[-\u2013]\s+)|#(\d{1,3})\s+)(?=\S)")
_BARE_ROW_NUMBER = re.compile(r"^(\d{1,3})\s+(?=\S)")
_EMAIL = r"[^\s@<(\[]+@[^\s@]+\.\w+"
_PHONE = r"\+?\(?\d(?:[ .()/\u2010-\u2013-]{0,2}\d){6,}"
CONTACT = re.compile(f"{_EMAIL}|{_PHONE}")
_POINTS = r"[-+]?\d+(?:\.\d+)?(?: ?(?:points?|pts?)\.?)?"
_TRAILING = re.compile(
    rf"(?:[\s:\u2013\u2014|/-]+|(?=[<(\[]))[<(\[]?({_EMAIL}|{_PHONE})[>)\]]?$"
    rf"|\s*[(\[]({_POINTS})[)\]]$|(?:\s*[:=]|\s+[-\u2013\u2014|])\s*({_POINTS})$"
    r"|\s+(\d+ ?(?:points?|pts?)\.?)$",
    re.IGNORECASE,
)
_BARE_SCORE = re.compile(r"(?<!^player)\s+(\d+)$", re.IGNORECASE)
# No name is longer, and the patterns above would be slow on a page of text.
_LONGEST = 200


def cleaned(cells: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, and what was taken off their ends. A bare number is judged by the rest of the list."""
    names, taken = _unnumbered([_without(_BULLET, cell).rstrip("*") or cell for cell in cells]), []
    for place, name in enumerate(names):
        while len(name) < _LONGEST and (found := _TRAILING.search(name)) and _is_named(name[: found.start()]):
            taken.append(next(filter(None, found.groups())))
            names[place] = name = name[: found.start()]
    scores = [_BARE_SCORE.search(name) if _is_named(name) else None for name in names]
    # "Ann 2" is the second Ann, unless the others have scores too.
    if any(found and (len(found[1]) > 1 or found[1] in "01") for found in scores) or (
        len(names) > 1 and all(scores)
    ):
        for place, found in enumerate(scores):
            if found and not _has_a_namesake(names[place][: found.start()], place, cells):
                taken.append(found[1])
                names[place] = names[place][: found.start()]
    return names, taken


def _unnumbered(cells: list[str]) -> list[str]:
    """50 Cent keeps his name, unless the list counts up to him."""
    found = [_ROW_NUMBER.match(cell) or _BARE_ROW_NUMBER.match(cell) for cell in cells]
    numbers = [each and int(next(filter(None, each.groups()))) for each in found]
    from_one = numbers[:1] == [1] and all(number and number <= 2 * len(cells) for number in numbers)

    def counted(place: int, number: int) -> bool:
        return from_one or number - 1 in numbers[:place][-1:] or number + 1 in numbers[place + 1 : place + 2]

    return [
        _without(each.re, cell) if each and (each.re is _ROW_NUMBER or counted(place, number or 0)) else cell
        for place, (cell, each, number) in enumerate(zip(cells, found, numbers, strict=True))
    ]


def _has_a_namesake(name: str, place: int, cells: Sequence[str]) -> bool:
    """Then the number is what tells them apart, as in "Team 1" and "Team 2"."""
    return any(_BARE_SCORE.sub("", other) == name for n, other in enumerate(cells) if n != place)


def _without(start: re.Pattern[str], cell: str) -> str:
    return rest if _is_named(rest := start.sub("", cell)) else cell


def _is_named(text: str) -> bool:
    return any(map(str.isalpha, text))
