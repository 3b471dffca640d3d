"""Players' names from a list that was typed, or pasted from a spreadsheet or a message."""

import csv
import re
from typing import NamedTuple

# Commas and semicolons in any script.
_PARTING = re.compile(r"[\t,;\u060c\u061b\u3001\uff0c\uff1b\uff64\ufe50\ufe51\ufe54]")
_NUMBERING = re.compile(
    r"^(?:#?\d{1,3}(?:[.):\uff0e\uff09]\s*|\s+(?:[-\u2013]\s+)?)|[-*\u2022\u2013]\s+)(?=\S)"
)
_NAME_HEADING = re.compile(
    r"((full|first|given|last|family|player'?s?|nick|fore|sur)[ _-]?)?names?|players?|first|last"
)
_OTHER_HEADING = re.compile(
    r"#|no\.?|nr\.?|number|id|row|seat|table( ?\d+)?|e-?mail|phone|notes?|score|total|sep=.?"
)
_SURNAME_HEADING = re.compile("sur|last|family")


class NameList(NamedTuple):
    """`joined`: each line's parts were taken for one person. `left_out` was taken for something else."""

    names: list[str]
    joined: bool = False
    left_out: tuple[str, ...] = ()

    @property
    def guessed(self) -> bool:
        return self.joined or bool(self.left_out)


def read_names(typed: str, *, join: bool = True) -> NameList:
    """Lines with the same columns are a player each, unless `join` is off. Otherwise every part is a name."""
    lines = [line for line in typed.replace("\ufeff", "").splitlines() if _PARTING.sub("", line).strip()]
    rows = list(map(_cells, lines))
    head = next((n for n, row in enumerate(rows[:-1][:5]) if any(map(_heads_names, row))), None)
    start, headings = (_titles_above(lines), []) if head is None else (head + 1, rows[head])
    left_out = [cell for row in rows[:start] for cell in row]
    lines, rows = lines[start:], [_under(headings, row) for row in rows[start:]]
    left_out += [cell for row in rows for cell in row if not _is_a_name(cell, row)]
    people = [[_unnumbered(cell) for cell in row if cell and _is_a_name(cell, row)] for row in rows]
    joined = join and any(len(parts) > 1 for parts in people) and (start > 0 or _in_columns(lines, people))
    if joined:
        between = ", " if len(headings) < 2 and all(", " in line for line in lines) else " "
        people = [[between.join(parts)] for parts in people if parts]
    return NameList([name for parts in people for name in parts], joined, tuple(filter(None, left_out)))


def _titles_above(lines: list[str]) -> int:
    """How many lines come before a spreadsheet's columns."""
    in_columns = [n for n, line in enumerate(lines) if "\t" in line]
    return in_columns[0] if len(in_columns) > 1 else 0


def _under(headings: list[str], row: list[str]) -> list[str]:
    """The cells of the columns that hold names, with the surname last."""
    if len(headings) < 2:
        return row
    named = [
        (heading.casefold(), cell)
        for heading, cell in zip(headings, row, strict=False)
        if _heads_names(heading)
    ]
    return [cell for heading, cell in sorted(named, key=lambda pair: bool(_SURNAME_HEADING.match(pair[0])))]


def _unnumbered(cell: str) -> str:
    return _NUMBERING.sub("", cell) if any(map(str.isalpha, cell)) else cell


def _cells(line: str) -> list[str]:
    """A spreadsheet quotes a cell that holds its own separator, or else parts its cells by tabs."""
    parting = "\t" if "\t" in line else next(iter(_PARTING.findall(re.sub('"[^"]*"', "", line))), ",")
    if "\t" in line or '"' in line:
        return [
            " ".join(cell.split())
            for cell in next(csv.reader([line[:10_000]], delimiter=parting, skipinitialspace=True))
        ]
    return [" ".join(cell.split()) for cell in _PARTING.split(line)]


def _heads_names(cell: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(cell.casefold().rstrip(":")))


def _is_a_name(cell: str, row: list[str]) -> bool:
    """Row numbers, scores, phone numbers and addresses come along with the names."""
    beside_a_name = len(row) > 1 and re.fullmatch(r"[\d\s#.,:/()+-]+|\S+@\S+\.\w+", cell)
    return (
        not beside_a_name
        and not _OTHER_HEADING.fullmatch(cell.casefold().rstrip(":"))
        and not _heads_names(cell)
    )


def _in_columns(lines: list[str], people: list[list[str]]) -> bool:
    if len(lines) < 2:
        return False
    pasted = all("\t" in line or len(parts) < 2 for line, parts in zip(lines, people, strict=True))
    marks = {tuple(_PARTING.findall(line.strip(" ,;"))) for line in lines}
    return pasted or (len(marks) == 1 and max(map(len, people)) == 2)
