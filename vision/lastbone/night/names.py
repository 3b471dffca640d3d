"""Players' names from a list that was typed, or pasted from a spreadsheet or a message."""

import csv
import re
from typing import NamedTuple

from lastbone.night.name_cleaning import CONTACT, cleaned

# Chat apps wrap names and phone numbers in marks of direction.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# Commas and semicolons in any script.
_PARTING = re.compile(r"[\t,;\u060c\u061b\u3001\uff0c\uff1b\uff64\ufe50\ufe51\ufe54]")
_AND = re.compile(r"(?:^|\s)(?:and|&)\s", re.IGNORECASE)
# A spreadsheet's cell may hold a line break.
_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t,;]))"(?:[^"]|"")*"(?=[\t,;\r]|$)', re.MULTILINE)
# Such as "Tonight's players:" or "Table 1:", alone on a line or before its names.
_LABEL = re.compile(
    r"\s*[^\t,;:\uff1a]{0,30}?\b(?:players?|names?|table|team|playing|tonight)\b[^\t,;:\uff1a]{0,20}[:\uff1a]"
    r"(?= *$|[^\t]*[^\W\d])",
    re.IGNORECASE,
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
    lines = _QUOTED_CELL.sub(
        lambda cell: " ".join(cell[0].splitlines()), _INVISIBLE.sub("", typed)
    ).splitlines()
    labelled = any(_LABEL.match(line) and not _LABEL.fullmatch(line.rstrip()) for line in lines)
    labels = [found[0].strip() for line in lines if (found := _LABEL.match(line))]
    lines = [line[found.end() :] if (found := _LABEL.match(line)) else line for line in lines]
    lines = [line for line in lines if _PARTING.sub("", line).strip().strip("`-=_*~ ")]
    rows = list(map(_cells, lines))
    head = next((n for n, row in enumerate(rows[:-1][:5]) if any(map(_heads_names, row))), None)
    start, headings = (_titles_above(lines), []) if head is None else (head + 1, rows[head])
    left_out = labels + [cell for row in rows[:start] for cell in row]
    lines, rows = lines[start:], [_under(headings, row) for row in rows[start:]]
    left_out += [cell for row in rows for cell in row if not _is_a_name(cell, row)]
    people = [[cell for cell in row if cell and _is_a_name(cell, row)] for row in rows]
    # Under one heading, or none, a line with "and" or three parts is a list and not a row.
    typed_lines = [line for line in lines if "\t" not in line and len(headings) < 2]
    listed = any(map(_AND.search, typed_lines)) or (bool(typed_lines) and max(map(len, people)) > 2)
    in_columns = not listed and (start > 0 or (not labelled and _in_columns(lines, people)))
    joined = join and in_columns and any(len(parts) > 1 for parts in people)
    if joined:
        between = ", " if len(headings) < 2 and all(", " in line for line in lines) else " "
        people = [[between.join(parts)] for parts in people if parts]
    elif listed:
        people = [_parted_by_and(parts, line) for parts, line in zip(people, lines, strict=True)]
    names, taken = cleaned([name for parts in people for name in parts])
    return NameList(names, joined, tuple(filter(None, left_out + taken)))


def _parted_by_and(cells: list[str], line: str) -> list[str]:
    """Quotation marks keep "Mum and Dad" together. A full stop after the last name is not part of it."""
    names = [name.strip() for cell in cells for name in ([cell] if f'"{cell}"' in line else _AND.split(cell))]
    if len(names) > 1:
        names[-1] = re.sub(r"(?<=[a-z])(?<![JS]r)[.!]$", "", names[-1])
    return list(filter(None, names))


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
        and not CONTACT.fullmatch(cell)
        and not _OTHER_HEADING.fullmatch(cell.casefold().rstrip(":"))
        and not _heads_names(cell)
    )


def _in_columns(lines: list[str], people: list[list[str]]) -> bool:
    if len(lines) < 2:
        return False
    pasted = all("\t" in line or len(parts) < 2 for line, parts in zip(lines, people, strict=True))
    marks = {tuple(_PARTING.findall(line.strip(" ,;"))) for line in lines}
    return pasted or (len(marks) == 1 and max(map(len, people)) == 2)
