"""A look back at the move that cost most, judged only by what the player knew at the time."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from lastbone.coach.judgement import effect
from lastbone.coach.reasons import reason_for
from lastbone.coach.search import choose, play_out
from lastbone.coach.view import View
from lastbone.game.moves import Move

_BUDGET = 2500


@dataclass(frozen=True)
class Lesson:
    """`cost` is an estimate in points, from imagined deals."""

    view: View
    played: Move
    better: Move
    why: str
    cost: float


def costliest(turns: Iterable[tuple[View, Move]]) -> Lesson | None:
    """None if no move that the coach would have changed did worse."""
    lessons = []
    for view, played in turns:
        choice = choose(view, _BUDGET)
        if effect(view.board, choice.move) != effect(view.board, played):
            better, worse = play_out(view, [choice.move, played], _BUDGET, winning=0)
            cost = fmean(better) - fmean(worse)
            lessons.append(Lesson(view, played, choice.move, reason_for(view, choice).text, cost))
    return max((lesson for lesson in lessons if lesson.cost >= 0.5), key=lambda x: x.cost, default=None)
