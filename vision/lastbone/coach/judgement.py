"""A first opinion of each move, from rules of thumb. Higher is better."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from lastbone.coach.chains import Aim, best_chain
from lastbone.coach.view import PlayerView
from lastbone.game.board import Board, Play, plays_on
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
_RUN = Aim(each_tile=10, each_point=1)
_MOST_RUN_STEPS = 500
_DOUBLE_WITH_NOTHING_TO_FOLLOW = -15
_EACH_END_THAT_PARTNER_LACKS = -25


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
    rest = _without(view.hand, move.tile)
    after = view.board.lay(move, view.seat, len(view.sizes))
    if goes_out(view, after, rest):
        return GOING_OUT + after.points
    if view.rules.shape == "feet":
        return _rate_feet(view, move.tile, rest, after)
    if view.rules.shape == "trains":
        return _rate_trains(view, move.tile, rest, after)
    return _rate_line(view, move.tile, rest, after)


def goes_out(view: PlayerView, after: Board, rest: Sequence[Tile]) -> bool:
    """Whether the rest of the hand, if any, can follow in this same turn."""
    if owed := owed_plays(view, after, rest):
        return any(goes_out(view, after.lay(p, view.seat), _without(rest, p.tile)) for p in owed)
    if after.rules.several == "no" or not after.waiting:
        return not rest
    end = after.waiting[0]
    return len(rest) <= end.room and all(end.value in tile for tile in rest)


def owes_a_tile(after: Board) -> bool:
    return after.rules.play_again and len(after.tiles) > 1 and Tile.of(after.tiles[-1]).is_double


def owed_plays(view: PlayerView, after: Board, rest: Sequence[Tile]) -> list[Play]:
    """The ways to lay the tile that a double has just left me owing."""
    if not owes_a_tile(after):
        return []
    ends = [end for end in after.usable(view.seat) if end.owner == view.seat or not view.on_first_run]
    return plays_on(ends, rest)


def run_on_my_train(seat: int, rest: Sequence[Tile], after: Board) -> tuple[Tile, ...]:
    mine = [end for end in after.ends + after.waiting if end.owner == seat]
    if not mine:
        return ()
    return best_chain(mine[0].value, rest, after.rules, _RUN, lambda steps: steps > _MOST_RUN_STEPS).tiles


def _without(tiles: Sequence[Tile], tile: Tile) -> list[Tile]:
    return [other for other in tiles if other != tile]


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
    weight = view.rules.weight(tile)
    if owed := owed_plays(view, after, rest):
        onward = (_rate_trains(view, p.tile, _without(rest, p.tile), after.lay(p, view.seat)) for p in owed)
        return weight + _RUN.each_tile + max(onward)
    run = sum(_RUN.worth(view.rules, other) for other in run_on_my_train(view.seat, rest, after))
    return weight + run + _DOUBLE_WITH_NOTHING_TO_FOLLOW * (owes_a_tile(after) and bool(rest))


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
    if view.partner is not None:
        shut = view.lacks(view.partner)
        control += _EACH_END_THAT_PARTNER_LACKS * sum(e.value in shut for e in after.usable(view.partner))
    return _EACH_POINT * after.points + tile.pips + 15 * tile.is_double + control + blocking
