"""Why a move is not allowed, in words that a child can follow."""

from collections.abc import Sequence
from typing import NamedTuple

from lastbone.game import words
from lastbone.game.board import Board, End, Play
from lastbone.game.moves import Action, Move, Phase
from lastbone.game.tiles import Tile


class Situation(NamedTuple):
    """What the player to move faces. There are no `moves` once the round is over."""

    board: Board
    hand: tuple[Tile, ...]
    usable: Sequence[End]
    moves: tuple[Move, ...]
    phase: Phase
    lead: Tile | None
    on_first_run: bool


def why_not_tile(board: Board, usable: Sequence[End], tile: Tile) -> str:
    """Why a tile fits none of the ends that the player may use."""
    if board.waiting:
        end = board.waiting[0]
        return f"First {words.needs(end.value, end.room)}, and {tile} has no {words.half(end.value)}."
    if any(end.value in tile for end in board.ends):
        return f"{tile} only fits {_not_yours(board)}."
    wanted = sorted({end.value for end in usable})
    if not wanted:
        return f"There is no end for {tile} to go on."
    if len(wanted) <= 4:
        return f"{tile} does not match. You need {words.either([words.a_half(v) for v in wanted])}."
    return f"No open end shows {words.either([words.a_half(value) for value in dict.fromkeys(tile)])}."


def why_not_held(state: Situation, tile: Tile) -> str:
    """Why a tile in the hand of the player to move is in none of the moves on offer."""
    fitting = [end for end in state.board.waiting or state.board.ends if end.value in tile]
    if not state.moves or state.lead is not None:
        return why_not_move(state, Play.lead(tile))
    if usable := [end for end in fitting if end in state.usable or state.on_first_run]:
        return _why_not_play(state, Play(tile, usable[0]))
    return why_not_tile(state.board, state.usable, tile)


def why_not_move(state: Situation, move: Move) -> str:
    if not state.moves:
        return "The round is over."
    if state.lead is not None:
        return f"The round starts with {state.lead}. Lay that first."
    if isinstance(move, Play):
        return _why_not_play(state, move)
    if move is Action.DRAW and state.board.rules.drawing == "never":
        return f"Nobody draws in {state.board.rules.title}."
    if move is Action.DRAW and state.phase is Phase.DREW:
        return "You have drawn your one tile for this turn."
    if move is Action.DRAW and state.phase is Phase.TOES:
        return "You have played this turn, so you do not draw."
    if any(isinstance(offered, Play) for offered in state.moves) and state.phase is not Phase.RUN:
        return "You have a tile that fits, so you must play."
    if move is Action.DRAW:
        return "The boneyard is empty, so there is nothing to draw."
    return "Nothing fits, so draw a tile first."


def _why_not_play(state: Situation, play: Play) -> str:
    tile, end = play
    board = state.board
    if tile not in state.hand:
        return f"You do not have {tile}."
    if end not in board.ends + board.waiting:
        return "There is no room for a tile there."
    if end not in state.usable:
        if board.waiting:
            return f"First {words.needs(board.waiting[0].value, board.waiting[0].room)}."
        if state.on_first_run:
            return "On your first turn you play on your own train."
        return f"That is {_not_yours(board)}."
    if end.value not in tile:
        return f"That end needs {words.a_half(end.value)}, and {tile} has none."
    return "After drawing, you may only play the tile you drew."


def _not_yours(board: Board) -> str:
    return "a line that is not yours" if board.rules.own_lines else "a train that you may not play on now"
