"""What a player can do on a turn, and the public record of it."""

from enum import Enum
from typing import NamedTuple

from lastbone.game.board import Play


class Action(Enum):
    DRAW = "draw"
    PASS = "pass"  # also keeps a drawn tile, or ends a turn that could go on


class Phase(Enum):
    """How far into the turn the player is."""

    START = "start"
    DREW = "drew"
    TOES = "toes"
    RUN = "run"
    AGAIN = "again"  # a double was laid, and one more tile is owed


class SoFar(NamedTuple):
    """What a turn of Mexican Train has held, which decides whether it goes on, and the marker at its end."""

    laid: bool = False
    on_own_train: bool = False
    drew: bool = False
    owes: bool = False


NOTHING_YET = SoFar()


Move = Play | Action
DRAW, PASS = Action.DRAW, Action.PASS


class Event(NamedTuple):
    """A move as everyone saw it. `lacked` holds numbers that it proved the player did not hold."""

    seat: int
    move: Move
    lacked: frozenset[int] = frozenset()
