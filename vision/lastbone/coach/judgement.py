"""A first opinion of each move, from rules of thumb. Higher is better."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from lastbone.coach.view import PlayerView
from lastbone.game.board import Board, Play
from lastbone.game.moves import PASS, Move
from lastbone.game.tiles import Tile

GOING_OUT = 10_000.0

# Games with feet. Each tuple is indexed by how many tiles of that number stay in hand, up to three.
# Fitted by simulated play of four-player double-15 Long Beach Bones, then rounded.
_LAYING_A_DOUBLE = (-40, 60, 110, 120)
_TOES_FOR_MY_DOUBLE = (0, 10, 15, 20)
_TOES_FOR_THEIR_DOUBLE = (0, 12, 20, 22)
_END_OPEN_FOR_THEIR_DOUBLE = (-16, 8, 11, 11)
_EACH_TOE_ELSEWHERE = 10
_FOOT_THAT_CANNOT_FILL = -48
_HURRY = 8

_EACH_POINT = 8
_EACH_TILE_OF_A_RUN = 10
_MOST_RUN_STEPS = 3000


def ranked(view: PlayerView) -> list[Move]:
    """The moves that differ in effect, best first."""
    distinct: dict[object, Move] = {}
    for move in view.moves:
        distinct.setdefault(effect(view.board, move), move)
    moves = list(distinct.values())
    return sorted(moves, key=lambda move: -rate(view, move)) if len(moves) > 1 else moves


def effect(board: Board, move: Move) -> object:
    """Equal for two moves that differ only in which of two like ends they use."""
    if not isinstance(move, Play):
        return move
    counted = board.counts(move.end) if board.rules.scores_in_play and board.tiles else 0
    return move.tile, move.on, move.end.owner, counted


def rate(view: PlayerView, move: Move) -> float:
    if not isinstance(move, Play):
        return -GOING_OUT if move is PASS else -2 * GOING_OUT
    rest = [tile for tile in view.hand if tile != move.tile]
    after = view.board.lay(move, view.seat, len(view.sizes))
    if goes_out(after, rest):
        return GOING_OUT + after.points
    if view.rules.shape == "feet":
        return _rate_feet(view, move.tile, rest, after)
    if view.rules.shape == "trains":
        return _rate_trains(view, move.tile, rest, after)
    return _rate_line(view, move.tile, rest, after)


def goes_out(after: Board, rest: Sequence[Tile]) -> bool:
    """Whether the rest of the hand, if any, can follow in this same turn."""
    if after.rules.several == "no" or not after.waiting:
        return not rest
    end = after.waiting[0]
    return len(rest) <= end.room and all(end.value in tile for tile in rest)


def longest_run(start: int, tiles: Sequence[Tile]) -> list[Tile]:
    """The best chain of these tiles from a number, among those found in a bounded search."""
    best: list[Tile] = []
    best_worth = steps = 0

    def extend(value: int, run: list[Tile], worth: int) -> None:
        nonlocal best, best_worth, steps
        steps += 1
        if worth > best_worth:
            best, best_worth = run, worth
        for tile in tiles:
            if value in tile and tile not in run and steps < _MOST_RUN_STEPS:
                extend(tile.other(value), [*run, tile], worth + tile.pips + _EACH_TILE_OF_A_RUN)

    extend(start, [], 0)
    return best


def run_on_my_train(seat: int, rest: Sequence[Tile], after: Board) -> list[Tile]:
    mine = [end for end in after.ends + after.waiting if end.owner == seat]
    return longest_run(mine[0].value, rest) if mine else []


def _rate_feet(view: PlayerView, tile: Tile, rest: list[Tile], after: Board) -> float:
    """Feet decide these games: everyone without the number draws, and whoever holds it sheds tiles."""
    nearest_to_out = min(size for seat, size in enumerate(view.sizes) if seat != view.seat)
    worth = view.rules.tile_score(tile) * (1 + _HURRY / max(1, nearest_to_out))
    held = Counter(value for other in rest if not other.is_double for value in other)
    if tile.is_double:
        toes, elsewhere = held[tile.high], view.unseen_with[tile.high]
        worth += _LAYING_A_DOUBLE[min(toes, 3)]
        if toes < 3:
            worth += _EACH_TOE_ELSEWHERE * elsewhere + _FOOT_THAT_CANNOT_FILL * (toes + elsewhere < 3)
    worth += sum(_TOES_FOR_MY_DOUBLE[min(held[other.high], 3)] for other in rest if other.is_double)
    showing = {end.value for end in after.ends}
    for value in view.unseen_doubles:
        toes = min(held[value], 3)
        worth += _TOES_FOR_THEIR_DOUBLE[toes] + _END_OPEN_FOR_THEIR_DOUBLE[toes] * (value in showing)
    return worth


def _rate_trains(view: PlayerView, tile: Tile, rest: list[Tile], after: Board) -> float:
    run = run_on_my_train(view.seat, rest, after)
    return tile.pips + sum(other.pips + _EACH_TILE_OF_A_RUN for other in run)


def _rate_line(view: PlayerView, tile: Tile, rest: list[Tile], after: Board) -> float:
    """Keep the ends on my own numbers, and leave the next player few answers.

    The weights were fitted by simulated play of two-player Block, then rounded.
    """
    mine = [end.value for end in after.usable(view.seat)]
    following = (view.seat + 1) % len(view.sizes)
    lacked, size = view.lacks(following), view.sizes[following]
    theirs = {end.value for end in after.usable(following)}
    possible = [other for other in view.unseen if lacked.isdisjoint(other)]
    answers = sum(not theirs.isdisjoint(other) for other in possible)
    stuck = comb(len(possible) - answers, size) / max(1, comb(len(possible), size))
    matches = [sum(value in other for value in mine) for other in rest]
    numbers = len({value for other in rest for value in other})
    control = 2 * sum(map(bool, matches)) + 3.5 * sum(matches) - 4.5 * numbers
    blocking = stuck * (47 if any(matches) else 26) - 4 * answers
    return _EACH_POINT * after.points + tile.pips + 15 * tile.is_double + control + blocking
