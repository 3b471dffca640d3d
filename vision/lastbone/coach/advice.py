"""The coach's choice for a whole turn, with its reason."""

from dataclasses import dataclass, replace
from functools import lru_cache

from lastbone.coach.judgement import owed_plays, run_on_my_train
from lastbone.coach.reasons import reason_for
from lastbone.coach.search import choose
from lastbone.coach.view import PlayerView
from lastbone.game.board import Play
from lastbone.game.moves import Move
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile


@dataclass(frozen=True)
class Advice:
    """`then` are tiles to lay after `move` in the same turn."""

    move: Move
    why: str
    then: tuple[Tile, ...] = ()
    call_last_bone: bool = False


@lru_cache(128)  # a page is drawn many times in one turn
def advise(view: PlayerView) -> Advice:
    choice = choose(view)
    move, why = choice.move, reason_for(view, choice).text
    if not isinstance(move, Play):
        return Advice(move, why)
    running = view.on_first_run and not view.so_far.drew and move.end.owner == view.seat
    then = _run_after(view, move) if running else _rest_of_turn(view, move)
    return Advice(move, why, then, view.rules.last_bone and len(view.hand) - len(then) == 2)


def when_stuck(rules: Rules) -> str:
    """For a player whose boneyard the coach cannot see."""
    if not rules.usually_draws:
        return "None of your tiles fits, so pass."
    if rules.drawing == "until-able":
        return "None of your tiles fits, so draw until one does. Pass if the boneyard runs out."
    return "None of your tiles fits, so draw one. Pass if the boneyard is empty."


def _run_after(view: PlayerView, first: Play) -> tuple[Tile, ...]:
    rest = [tile for tile in view.hand if tile != first.tile]
    return run_on_my_train(view.seat, rest, view.board.lay(first, view.seat))


def _rest_of_turn(view: PlayerView, first: Play) -> tuple[Tile, ...]:
    """More toes, or the tiles owed after doubles."""
    laid: list[Tile] = []
    move = first
    while view.rules.several != "no" or view.rules.play_again:
        board = view.board.lay(move, view.seat)
        hand = tuple(tile for tile in view.hand if tile != move.tile)
        end = next((end for end in board.waiting if end.value == first.on), None)
        toes = [Play(tile, end) for tile in hand if end.value in tile] if end else []
        plays = owed_plays(view, board, hand) if view.rules.play_again else toes
        if not plays:
            break
        sizes = tuple(size - (seat == view.seat) for seat, size in enumerate(view.sizes))
        so_far = view.so_far._replace(laid=True)
        view = replace(view, board=board, hand=hand, moves=tuple(plays), sizes=sizes, so_far=so_far)
        following = choose(view, budget=0).move
        assert isinstance(following, Play)
        laid.append((move := following).tile)
    return tuple(laid)
