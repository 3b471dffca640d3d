"""Layouts as text: `6-6 6-2 2-5 5-1@2-5`, in the order played, matched half first.

`@TILE` names the tile joined. `=me`, `=public` or `=Name` says whose train a tile is in, and a `*`
after that is a marker. On the centre double, they describe a train that has not been started.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lastbone.game.board import Board, End, Play
from lastbone.game.errors import InputError
from lastbone.game.layout import ME, PUBLIC, Joint, Layout, Tag
from lastbone.game.rules import Rules
from lastbone.game.status import table_status
from lastbone.game.tiles import TILE_PATTERN, Tile, Values, check_tiles, not_a_tile, skip_gap, tidy

_OWNER = r"=([^\s,;=*@]+)(\*?)"
_ENTRY = re.compile(rf"{TILE_PATTERN}(?:\s*@\s*{TILE_PATTERN})?((?:{_OWNER})*)")


class Entry(NamedTuple):
    """One typed tile."""

    values: Values
    at: Tile | None = None
    owners: tuple[tuple[str, bool], ...] = ()


@dataclass(frozen=True)
class Typed:
    """`turned` are tiles that were written with the matched half last."""

    layout: Layout
    turned: tuple[int, ...] = ()


def parse_entries(text: str) -> list[Entry]:
    text = tidy(text)
    entries = []
    position = skip_gap(text, 0)
    while position < len(text):
        found = _ENTRY.match(text, position)
        if not found:
            raise not_a_tile(text, position)
        at = Tile.of((int(found[3]), int(found[4]))) if found[3] else None
        owners = tuple((_owner(name), bool(star)) for name, star in re.findall(_OWNER, found[5]))
        entries.append(Entry((int(found[1]), int(found[2])), at, owners))
        position = skip_gap(text, found.end())
    return entries


def lay_out(entries: Sequence[Entry], rules: Rules) -> Typed:
    """Join each tile to the oldest place that the rules allow, or failing that, where it most likely lies."""
    check_tiles((entry.values for entry in entries), rules.top)
    tags = tuple(Tag(index, *owner) for index, entry in enumerate(entries) for owner in entry.owners)
    if tags and not rules.has_owners:
        raise InputError(
            f"Nobody owns a train in this game of {rules.title}, so leave out '={tags[0].owner}'."
        )
    if rules.shape == "grid" or not entries:
        return Typed(Layout(tuple(entry.values for entry in entries), ordered=True))
    if entries[0].at:
        raise InputError("The first tile has nothing to join, so it takes no @.")
    board = _board_of(Layout((entries[0].values,), ordered=True), rules)
    turned = []
    for index, (values, at, _) in enumerate(entries[1:], 1):
        first_half_fits = _end_showing(board, values[0]) or (values[0], values[0]) in board.tiles
        if at is None and not first_half_fits and _end_showing(board, values[1]):
            values = (values[1], values[0])
            turned.append(index)
        board = _joined(board, values, _place(board, values) if at is None else _place_at(board, values, at))
    return Typed(replace(board.layout, tags=tags), tuple(turned))


def parse_layout(text: str, rules: Rules) -> Layout:
    return lay_out(parse_entries(text), rules).layout


def format_layout(layout: Layout, rules: Rules) -> str:
    """A layout whose order of play is known, as text that reads back to it."""
    if not layout.ordered:
        raise InputError("Only a layout whose order of play is known can be written as text.")
    words = [f"{first}-{second}" for first, second in layout.tiles]
    board = _board_of(Layout(layout.tiles[:1], ordered=True), rules)
    for joint in layout.joints:
        values = layout.tiles[joint.b]
        usual = _end_showing(board, values[0])
        if usual is None or usual.at != joint.a:
            words[joint.b] += "@{}-{}".format(*layout.tiles[joint.a])
            usual = _place_at(board, values, Tile.of(layout.tiles[joint.a]))
        board = _joined(board, values, usual)
    for tag in layout.tags:
        words[tag.tile] += f"={'_'.join(tag.owner.split())}{'*' * tag.marked}"
    return " ".join(words)


def _owner(name: str) -> str:
    return name.lower() if name.lower() in (ME, PUBLIC) else name


def _board_of(layout: Layout, rules: Rules) -> Board:
    return table_status(layout, rules).board


def _oldest(ends: Sequence[End]) -> End | None:
    return min(ends, key=lambda end: end.at, default=None)


def _end_showing(board: Board, value: int) -> End | None:
    waiting, free = ([end for end in ends if end.value == value] for ends in (board.waiting, board.ends))
    return _oldest(waiting or free)


def _place(board: Board, values: Values) -> End:
    if end := _end_showing(board, values[0]):
        return end
    for value in values:  # one tile too many on a double
        if (value, value) in board.tiles:
            return End(board.tiles.index((value, value)), 1, value)
    return _oldest(board.waiting or board.ends) or End(len(board.tiles) - 1, 1, board.tiles[-1][1])


def _place_at(board: Board, values: Values, at: Tile) -> End:
    index = next((i for i, laid in enumerate(board.tiles) if Tile.of(laid) == at), None)
    if index is None:
        raise InputError(f"{Tile.of(values)} cannot join {at}, which is not on the table before it.")
    free = [end for end in board.waiting + board.ends if end.at == index]
    covered = [End(index, half, board.tiles[index][half]) for half in (1, 0)]
    return next((end for end in free + covered if end.value == values[0]), (free + covered)[0])


def _joined(board: Board, values: Values, end: End) -> Board:
    if end.value == values[0] and end in board.waiting + board.ends:
        return board.lay(Play(Tile.of(values), end))
    joint = Joint(end.at, end.half, len(board.tiles), 0)
    return _board_of(Layout((*board.tiles, values), (*board.joints, joint), ordered=True), board.rules)
