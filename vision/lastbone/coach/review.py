"""A look back at the move that cost most, judged only by what the player knew at the time."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from lastbone.coach.judgement import effect
from lastbone.coach.practice import Practice
from lastbone.coach.reasons import reason_for
from lastbone.coach.recall import recall_of, sure_flip
from lastbone.coach.search import HINT_BUDGET, choose, play_out
from lastbone.coach.view import PlayerView, view_of
from lastbone.game.board import Play
from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.moves import Move
from lastbone.game.round import Round

_KEPT = "A tile that you lay cannot count against you."


@dataclass(frozen=True)
class Slip:
    """Move `number` of the round. `cost` is an estimate in points, from imagined deals."""

    number: int
    played: Move
    better: Move
    why: str
    cost: float


@dataclass(frozen=True)
class MissedPair:
    """At move `number` of Concentration, the tiles in `cells` had both been seen and made a pair."""

    number: int
    cells: tuple[int, int]


def look_back(practice: Practice) -> Slip | MissedPair | None:
    """None if I could not have done better."""
    turns, missed = {}, None
    for number in practice.my_moves:
        state, place = practice.states[number], practice.taken[number].place
        if isinstance(state, Round):
            turns[number] = view_of(state), state.moves[place]
        else:
            missed = missed or _missed_pair(number, state, state.moves[place])
    return missed or costliest(turns)


def costliest(turns: Mapping[int, tuple[PlayerView, Move]]) -> Slip | None:
    """None if no move that a hint would have changed did worse."""
    slips = []
    for number, (view, played) in turns.items():
        choice = choose(view, HINT_BUDGET)
        if effect(view.board, choice.move) != effect(view.board, played):
            better, worse = play_out(view, [choice.move, played], HINT_BUDGET, winning=0)
            cost = fmean(better) - fmean(worse)
            why = reason_for(view, choice).text if isinstance(played, Play) else _KEPT
            slips.append(Slip(number, played, choice.move, why, cost))
    return max((slip for slip in slips if slip.cost >= 0.5), key=lambda slip: slip.cost, default=None)


def _missed_pair(number: int, state: MemoryRound, played: Flip) -> MissedPair | None:
    """A second flip that missed, when the first tile's partner had been seen."""
    partner = sure_flip(recall_of(state))
    if state.up is None or partner is None or state.apply(played).grid[state.up] is None:
        return None
    return MissedPair(number, (state.up, partner.cell))
