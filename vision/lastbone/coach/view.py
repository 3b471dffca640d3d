"""What one player knows. The coach is given this and nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lastbone.game.board import Board, Play, plays_on
from lastbone.game.moves import DRAW, Event, Move, Phase
from lastbone.game.round import Round
from lastbone.game.rules import Rules
from lastbone.game.status import Status
from lastbone.game.tiles import Tile, full_set
from lastbone.game.trains import MY_SEAT


@dataclass(frozen=True)
class PlayerView:
    board: Board
    seat: int
    hand: tuple[Tile, ...]
    moves: tuple[Move, ...]
    sizes: tuple[int, ...]
    phase: Phase = Phase.START
    runs_due: frozenset[int] = frozenset()
    log: tuple[Event, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return tuple(move for move in self.moves if isinstance(move, Play))

    @cached_property
    def unseen(self) -> tuple[Tile, ...]:
        """Tiles in other hands or in the boneyard."""
        seen = {*map(Tile.of, self.board.tiles), *self.hand}
        return tuple(tile for tile in full_set(self.rules.top) if tile not in seen)

    @cached_property
    def unseen_with(self) -> Counter[int]:
        return Counter(value for tile in self.unseen for value in set(tile))

    @cached_property
    def unseen_doubles(self) -> frozenset[int]:
        return frozenset(high for high, low in self.unseen if high == low)

    @cached_property
    def ruled_out(self) -> tuple[tuple[frozenset[int], ...], ...]:
        """For each tile of each hand, the numbers that its holder's draws and passes rule out."""
        return tuple(self._ruled_out(seat) for seat in range(len(self.sizes)))

    def lacks(self, seat: int) -> frozenset[int]:
        """Numbers that this player is known not to hold."""
        return frozenset.intersection(*self.ruled_out[seat]) if self.sizes[seat] else frozenset()

    def _ruled_out(self, seat: int) -> tuple[frozenset[int], ...]:
        events = [event for event in self.log if event.seat == seat]
        dealt = self.sizes[seat] + sum(isinstance(e.move, Play) - (e.move is DRAW) for e in events)
        slots: list[frozenset[int]] = [frozenset()] * dealt
        for _, move, lacked in events:
            if isinstance(move, Play):
                # Older tiles have more ruled out, so taking the oldest that fits assumes the least.
                slots.pop(next((n for n, slot in enumerate(slots) if slot.isdisjoint(move.tile)), -1))
            elif lacked:
                slots = [slot | lacked for slot in slots]
            if move is DRAW:
                slots.append(frozenset())
        return tuple(slots)


def view_of(state: Round) -> PlayerView:
    """What the player to move knows."""
    sizes = tuple(map(len, state.hands))
    return PlayerView(
        state.board, state.turn, state.hand, state.moves, sizes, state.phase, state.runs_due, state.log
    )


def view_of_table(status: Status, hand: Sequence[Tile], players: int) -> PlayerView:
    """What a photo or a typed table tells. Other hands are taken to be the size of mine."""
    board, hand = status.board, sorted(hand)  # the order of a rack must not change the advice
    moves = status.places(hand)
    if not status.tree:
        moves = sorted(moves, key=lambda play: play.tile)[-1:]
    elif board.rules.shape == "trains" and len(status.tree.order) == 1 and not status.trains and moves:
        # On a bare centre, the first train that I start is my own.
        mine = moves[0].end._replace(room=1, owner=MY_SEAT)
        board, moves = board._replace(ends=(mine, *board.ends)), plays_on([mine], hand)
    # An unstarted train with no marker has not had its owner's first turn, which may be a whole run.
    own_start = [play for play in moves if (play.end.at, play.end.owner) == (board.centre, MY_SEAT)]
    first_run = board.rules.shape == "trains" and bool(own_start) and MY_SEAT not in board.marked
    players = max(players, *(end.owner + 1 for end in board.ends + board.waiting), 2)
    unseen = len({*full_set(board.rules.top)} - {*map(Tile.of, board.tiles), *hand})
    each = min(len(hand), max(1, unseen // (players - 1)))
    others = [min(each, max(0, unseen - each * n)) for n in range(players - 1)]
    runs_due = frozenset([MY_SEAT] if first_run else [])
    offered = tuple(own_start if first_run else moves)
    return PlayerView(board, MY_SEAT, tuple(hand), offered, (len(hand), *others), runs_due=runs_due)
