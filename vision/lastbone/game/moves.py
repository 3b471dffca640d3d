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


Move = Play | Action
DRAW, PASS = Action.DRAW, Action.PASS


class Event(NamedTuple):
    """A move as everyone saw it. `lacked` holds numbers that it proved the player did not hold."""

    seat: int
    move: Move
    lacked: frozenset[int] = frozenset()
