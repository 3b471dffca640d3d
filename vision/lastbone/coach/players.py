"""Computer players."""

from collections.abc import Callable
from random import Random

from lastbone.coach.search import choose
from lastbone.coach.view import PlayerView
from lastbone.game.board import Play
from lastbone.game.moves import Move

Player = Callable[[PlayerView, Random], Move]


def at_random(view: PlayerView, random: Random) -> Move:
    """Any play. It never stops early or keeps a drawn tile, which would only make it easier to beat."""
    return random.choice([move for move in view.moves if isinstance(move, Play)] or view.moves[-1:])


def heaviest_first(view: PlayerView, random: Random) -> Move:
    """The tile that counts most, blanks as the game counts them, and every toe it holds."""
    plays = [move for move in view.moves if isinstance(move, Play)]
    rules = view.rules
    return max(plays, key=lambda play: rules.weight(play.tile)) if plays else view.moves[-1]


def coached(budget: int) -> Player:
    return lambda view, random: choose(view, budget).move


# The strong player searches less than a hint does, so that a table of them answers promptly.
STRENGTHS: dict[str, Player] = {"easy": at_random, "medium": heaviest_first, "strong": coached(1500)}
