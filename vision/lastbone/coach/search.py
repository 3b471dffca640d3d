"""Choose a move by playing out imagined deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean

from lastbone.coach.judgement import ranked
from lastbone.coach.sampling import imagine
from lastbone.coach.view import PlayerView
from lastbone.game.board import Play
from lastbone.game.moves import Move
from lastbone.game.round import Round

# A budget is counted in moves played out, not in seconds, so the same position always gets the same advice.
HINT_BUDGET = 8000
_CANDIDATES = 4
_FEWEST_DEALS, _MOST_DEALS = 8, 400
_WINNING = 40  # what winning a round is worth, beyond its points


@dataclass(frozen=True)
class Choice:
    """`deals` were imagined. `overruled`: they changed the first opinion."""

    move: Move
    deals: int = 0
    overruled: bool = False


def choose(view: PlayerView, budget: int = HINT_BUDGET) -> Choice:
    """The rules of thumb's favourite, unless another move does clearly better in the same imagined deals."""
    moves = ranked(view)
    plays = [move for move in moves if isinstance(move, Play)][:_CANDIDATES]
    if len(plays) < 2 or not view.board.tiles or budget < _FEWEST_DEALS * len(plays) * _moves_to_come(view):
        return Choice(moves[0])
    outcomes = play_out(view, plays, budget)
    deals = len(outcomes[0])
    if deals < _FEWEST_DEALS:
        return Choice(moves[0])
    # Long rounds are noisy, so there it takes more evidence to overrule.
    caution = 2.5 if view.rules.lowest_wins else 1.2
    best, best_margin = 0, 0.0
    for index in range(1, len(plays)):
        gains = [other - first for other, first in zip(outcomes[index], outcomes[0], strict=True)]
        mean = fmean(gains)
        error = sqrt(sum((gain - mean) ** 2 for gain in gains) / (deals - 1) / deals)
        if (margin := mean - caution * error) > best_margin:
            best, best_margin = index, margin
    return Choice(plays[best], deals, overruled=best > 0)


def play_out(
    view: PlayerView, moves: Sequence[Move], budget: int, winning: int = _WINNING
) -> list[list[float]]:
    """For each move, how well the round went for me in each imagined deal, in points."""
    random = Random(0)
    outcomes: list[list[float]] = [[] for _ in moves]
    while budget > 0 and len(outcomes[0]) < _MOST_DEALS:
        world = imagine(view, random)
        budget -= 2 + sum(view.sizes) // 4
        for move, results in zip(moves, outcomes, strict=True):
            state = world.apply(move)
            while not state.over:
                state = state.apply(_quick_move(state, view.seat))
            budget -= len(state.log) + 1
            results.append(_outcome(state, view.seat, winning))
    return outcomes


def _moves_to_come(view: PlayerView) -> int:
    """A low guess at the length of one play-out."""
    return len(view.sizes) * min(view.sizes) * (2 if view.rules.lowest_wins else 1)


def _outcome(state: Round, seat: int, winning: int) -> float:
    points = state.points
    if state.rules.lowest_wins:
        return -points[seat]
    side = state.rules.side(seat)
    lead = points[seat] - max(theirs for other, theirs in enumerate(points) if other not in side)
    return lead + winning * ((lead > 0) - (lead < 0))


def _quick_move(state: Round, me: int) -> Move:
    """Points if any, then a heavy tile or a double. In my own seat, also one that I can follow."""
    moves = state.moves
    best, most = moves[-1], -1
    if len(moves) > 1:
        board = state.board
        scored, hand = board.rules.scores_in_play, state.hand if state.turn == me else ()
        double = 40 if board.rules.toes else 15 if hand else 5
        for move in moves:
            if isinstance(move, Play):
                high, low = move.tile
                left = high + low - move.end.value
                worth = high + low + double * (high == low) + (50 * board.lay(move).points if scored else 0)
                if not low:
                    worth += board.rules.blank_half
                for other in hand:
                    worth += 6 * (left in other)
                if worth > most:
                    best, most = move, worth
    return best
