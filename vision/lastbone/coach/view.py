"""What one player knows. The coach is given this and nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lastbone.game.board import ANYONE, Board, Play, plays_on
from lastbone.game.moves import DRAW, NOTHING_YET, Event, Move, Phase, SoFar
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
    so_far: SoFar = NOTHING_YET

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def on_first_run(self) -> bool:
        return self.seat in self.runs_due and (self.so_far.laid or not self.board.waiting)

    @property
    def partner(self) -> int | None:
        return next((seat for seat in self.rules.side(self.seat) if seat != self.seat), None)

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
        state.board,
        state.turn,
        state.hand,
        state.moves,
        sizes,
        state.phase,
        state.runs_due,
        state.log,
        state.so_far,
    )


def view_of_table(status: Status, hand: Sequence[Tile], players: int) -> PlayerView:
    """What a photo or a typed table tells. Other hands are taken to be the size of mine."""
    board, hand = status.board, sorted(hand)  # the order of a rack must not change the advice
    moves = status.places(hand)
    if board.rules.partners:
        board, players = _seated_for_four(board), 4
        moves = plays_on(board.usable(MY_SEAT), hand) if status.tree else moves
    if not status.tree:
        moves = sorted(moves, key=lambda play: play.tile)[-1:]
    elif board.rules.shape == "trains" and len(status.tree.order) == 1 and not status.trains and moves:
        # On a bare centre, the first train that I start is my own.
        mine = moves[0].end._replace(room=1, owner=MY_SEAT)
        board, moves = board._replace(ends=(mine, *board.ends)), plays_on([mine], hand)
    # An unstarted train with no marker has not had its owner's first turn, which may be a whole run.
    own_start = [play for play in moves if (play.end.at, play.end.owner) == (board.centre, MY_SEAT)]
    first_run = board.rules.first_run and bool(own_start) and MY_SEAT not in board.marked
    players = max(players, *(end.owner + 1 for end in board.ends + board.waiting), 2)
    unseen = len({*full_set(board.rules.top)} - {*map(Tile.of, board.tiles), *hand})
    each = min(len(hand), max(1, unseen // (players - 1)))
    if board.rules.partners and board.rules.top == 6:  # every tile was dealt
        each = min(7, -(-unseen // 3))
    others = [min(each, max(0, unseen - each * n)) for n in range(players - 1)]
    runs_due = frozenset([MY_SEAT] if first_run else [])
    offered = tuple(own_start if first_run else moves)
    return PlayerView(board, MY_SEAT, tuple(hand), offered, (len(hand), *others), runs_due=runs_due)


def _seated_for_four(board: Board) -> Board:
    """A table does not show whose line is whose, so the other players' are dealt out to the three seats."""
    theirs = sorted({end.owner for end in board.ends} - {MY_SEAT, ANYONE})
    seats = {owner: 1 + number % 3 for number, owner in enumerate(theirs)}
    return board._replace(ends=tuple(e._replace(owner=seats.get(e.owner, e.owner)) for e in board.ends))
