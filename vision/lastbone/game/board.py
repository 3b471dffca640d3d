"""The table as the rules see it: where tiles may go, and what laying one changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lastbone.game.layout import Joint, Layout
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile, Values

ANYONE = -1
NOWHERE = -1
SPINNER_SIDES = 4
_make = tuple.__new__  # builds a NamedTuple at twice the speed of calling it


class End(NamedTuple):
    """Room for `room` more tiles showing `value`, against one half of tile `at`. `owner` is a seat."""

    at: int
    half: int
    value: int
    room: int = 1
    owner: int = ANYONE


class Play(NamedTuple):
    tile: Tile
    end: End

    @classmethod
    def lead(cls, tile: Tile) -> "Play":
        return cls(tile, End(NOWHERE, 0, tile.high))

    @property
    def on(self) -> int:
        return self.end.value


class Board(NamedTuple):
    """`waiting` holds doubles that must be filled before any of `ends` is played on."""

    rules: Rules
    tiles: tuple[Values, ...] = ()
    joints: tuple[Joint, ...] = ()
    ends: tuple[End, ...] = ()
    waiting: tuple[End, ...] = ()
    centre: int | None = None
    marked: frozenset[int] = frozenset()

    @property
    def layout(self) -> Layout:
        return Layout(self.tiles, self.joints, ordered=True)

    def usable(self, seat: int) -> Sequence[End]:
        """The ends that this player may play on now."""
        if self.waiting:
            return self.waiting
        if self.rules.shape == "trains":
            return [e for e in self.ends if e.owner in (seat, ANYONE) or e.owner in self.marked]
        if self.rules.own_lines:
            return [e for e in self.ends if e.owner == seat] or [e for e in self.ends if e.owner == ANYONE]
        return self.ends

    def lay(self, play: Play, seat: int = ANYONE, players: int = 0) -> "Board":
        """The board after a play, which is taken to be legal. `players` sets up trains at the lead."""
        tile, end = play
        if end.at == NOWHERE:
            return self._led(tile, players)
        rules, tiles, joints, ends, waiting, centre, marked = self
        if end in waiting:
            waiting = _one_fewer(waiting, end)
        else:
            ends = _one_fewer(ends, end)
        index, free, owner = len(tiles), tile.other(end.value), end.owner
        if rules.own_lines and end.at == centre:
            owner = seat
        if owner == seat and seat in marked:
            marked -= {seat}
        if free != end.value:
            ends += (End(index, 1, free, 1, owner),)
        elif rules.toes:
            waiting += (End(index, 1, free, rules.toes, owner),)
        elif rules.shape == "spinner" and centre is None:
            centre = index
            if rules.own_lines:
                ends = tuple(e._replace(owner=seat) for e in ends)
            ends += (End(index, 1, free, SPINNER_SIDES - 1),)
        else:
            ends += (End(index, 1, free, 1, owner),)
        joints += (_make(Joint, (end.at, end.half, index, 0)),)
        tiles += ((end.value, free),)
        return _make(Board, (rules, tiles, joints, ends, waiting, centre, marked))

    def _led(self, tile: Tile, players: int) -> "Board":
        rules, value = self.rules, tile.high
        board = Board(rules, ((tile.high, tile.low),))
        if not tile.is_double:
            return board._replace(ends=(End(0, 0, tile.high), End(0, 1, tile.low)))
        if rules.shape == "line":
            return board._replace(ends=(End(0, 0, value, 2),))
        if rules.shape == "feet":
            return board._replace(waiting=(End(0, 0, value, rules.opening),), centre=0)
        if rules.shape == "spinner":
            return board._replace(ends=(End(0, 0, value, SPINNER_SIDES),), centre=0)
        starts = [End(0, 0, value, 1, seat) for seat in range(players)]
        if rules.public_trains:
            starts.append(End(0, 0, value, rules.public_trains))
        return board._replace(ends=tuple(starts), centre=0)

    def counts(self, end: End) -> int:
        """What one end adds to the count in All Fives."""
        first, second = self.tiles[end.at]
        if first != second:
            return end.value
        long_sides_covered = end.at == self.centre and end.room <= SPINNER_SIDES - 2
        return 0 if long_sides_covered else 2 * end.value

    @property
    def total(self) -> int:
        """The ends added up, as in All Fives."""
        return sum(map(self.counts, self.ends))

    @property
    def points(self) -> int:
        """What the play that made this board scores at once."""
        if not self.rules.scores_in_play:
            return 0
        total = self.total
        return 0 if total % 5 else total


def plays_on(ends: Sequence[End], hand: Iterable[Tile]) -> list[Play]:
    """Every way to lay one of these tiles on one of these ends."""
    if len(ends) == 1:
        end, value = ends[0], ends[0].value
        return [_make(Play, (tile, end)) for tile in hand if value in tile]
    by_value: dict[int, list[End]] = {}
    for end in ends:
        if end.value in by_value:
            by_value[end.value].append(end)
        else:
            by_value[end.value] = [end]
    plays: list[Play] = []
    for tile in hand:
        high, low = tile
        if high in by_value:
            for end in by_value[high]:
                plays.append(_make(Play, (tile, end)))
        if low in by_value and low != high:
            for end in by_value[low]:
                plays.append(_make(Play, (tile, end)))
    return plays


def _one_fewer(ends: tuple[End, ...], end: End) -> tuple[End, ...]:
    index = ends.index(end)
    left = (End(end.at, end.half, end.value, end.room - 1, end.owner),) if end.room > 1 else ()
    return ends[:index] + left + ends[index + 1 :]
