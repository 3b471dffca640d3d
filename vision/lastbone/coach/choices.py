"""What a learner may tap in a lesson or in practice, and the coach's reply to a tap that makes no move."""

from lastbone.coach.judgement import effect
from lastbone.coach.saying import Saying
from lastbone.game.board import Play
from lastbone.game.moves import DRAW, PASS, Action, Move, Phase
from lastbone.game.refusals import why_not_held, why_not_move
from lastbone.game.round import Round
from lastbone.game.tiles import Tile


def actions(state: Round) -> dict[str, Action]:
    """By their labels. Draw or Pass is there even when a tile fits, so that it gives nothing away."""
    if state.phase in (Phase.START, Phase.AGAIN):
        return {"Draw": DRAW} if state.can_draw else {"Pass": PASS}
    offered = {"Draw": DRAW, "Keep it" if state.phase is Phase.DREW else "End my turn": PASS}
    return {label: action for label, action in offered.items() if action in state.moves}


def plays_of(state: Round, tapped: Tile | Action | None) -> list[Play]:
    return [move for move in state.moves if isinstance(move, Play) and move.tile == tapped]


def meant_by(state: Round, tapped: Tile | Action | None) -> list[Move]:
    """The moves that a tap could mean. Two like ends are one choice."""
    distinct: dict[object, Move] = {}
    for move in state.moves:
        if tapped == (move.tile if isinstance(move, Play) else move):
            distinct.setdefault(effect(state.board, move), move)
    return list(distinct.values())


def reply_to(state: Round, tapped: Tile | Action) -> Saying:
    if meant_by(state, tapped):
        return Saying(f"Where shall {tapped} go?", "Where?")
    situation = state.situation
    why = why_not_move(situation, tapped) if isinstance(tapped, Action) else why_not_held(situation, tapped)
    return Saying(why, "Not that one", "no")
