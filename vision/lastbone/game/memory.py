"""One round of Concentration."""

from dataclasses import dataclass, replace
from math import isqrt
from random import Random
from typing import NamedTuple

from lastbone.game.errors import IllegalMoveError
from lastbone.game.rules import Rules
from lastbone.game.scoring import pair_up
from lastbone.game.tiles import Tile, full_set


class Flip(NamedTuple):
    cell: int


@dataclass(frozen=True)
class MemoryRound:
    """`grid` has None where a tile was taken. `shown`: the last two turned up. `seen`: all so far."""

    rules: Rules
    grid: tuple[Tile | None, ...]
    piles: tuple[tuple[Tile, ...], ...]
    turn: int
    up: int | None = None
    shown: tuple[tuple[int, Tile], ...] = ()
    seen: tuple[int, ...] = ()
    last: int | None = None
    over: bool = False

    @property
    def players(self) -> int:
        return len(self.piles)

    @property
    def target(self) -> int:
        return 2 * self.rules.top

    @property
    def columns(self) -> int:
        """7 for a double-6 set."""
        size = len(self.grid)
        return next(columns for columns in range(isqrt(size) + 1, size + 1) if size % columns == 0)

    @property
    def points(self) -> tuple[int, ...]:
        if self.rules.method == "last-pair" and not self.over:
            return (0,) * self.players
        return self.rules.settle(self.piles, self.last)

    @property
    def moves(self) -> tuple[Flip, ...]:
        if self.over:
            return ()
        return tuple(Flip(cell) for cell, tile in enumerate(self.grid) if tile and cell != self.up)

    def apply(self, move: Flip) -> "MemoryRound":
        cell = move.cell
        tile = self.grid[cell] if 0 <= cell < len(self.grid) else None
        if self.over:
            raise IllegalMoveError("The round is over.")
        if tile is None:
            raise IllegalMoveError("There is no tile there.")
        if cell == self.up:
            raise IllegalMoveError("That tile is already face up. Pick another one.")
        before = self.seen.index(cell) if cell in self.seen else len(self.seen)
        seen = (*self.seen[:before], *self.seen[before + 1 :], cell)
        if self.up is None:
            return replace(self, up=cell, shown=((cell, tile),), seen=seen)
        first = self.shown[0][1]
        state = replace(self, up=None, shown=(*self.shown, (cell, tile)), seen=seen)
        if first.pips + tile.pips != self.target:
            return replace(state, turn=(self.turn + 1) % self.players)
        grid = tuple(None if index in (cell, self.up) else t for index, t in enumerate(self.grid))
        piles = tuple((*pile, first, tile) if s == self.turn else pile for s, pile in enumerate(self.piles))
        over = not pair_up([t for t in grid if t], self.target)
        return replace(state, grid=grid, piles=piles, last=self.turn, over=over)


def spread(rules: Rules, players: int, seed: int, starter: int | None = None) -> MemoryRound:
    """The whole set, shuffled and face down."""
    rules.check_players(players)
    random = Random(seed)
    tiles = list(full_set(rules.top))
    random.shuffle(tiles)
    turn = random.randrange(players) if starter is None else starter
    return MemoryRound(rules, tuple(tiles), ((),) * players, turn)
