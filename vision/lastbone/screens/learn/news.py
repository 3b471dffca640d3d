"""What has happened in a practice round since my last move, and what to do now."""

import htpy as h

from lastbone.coach.practice import Practice
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.memory import MemoryRound
from lastbone.game.moves import DRAW, Event, Phase
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.pictures import NAMES
from lastbone.screens.ui.controls import badge
from lastbone.screens.ui.learner import tile_picture
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import says


def seats(ctx: Context, practice: Practice) -> h.Element:
    """Each player: what they hold or have scored, and what they just did."""
    state = practice.state
    with_points = isinstance(state, MemoryRound) or state.rules.scores_in_play
    return h.ul(".seats")[
        [
            h.li(aria_current=isinstance(state, MemoryRound) and state.turn == seat and "true")[
                h.span[h.b[NAMES[seat]], " ", h.span(".soft")[_holding(practice, seat)]],
                isinstance(state, Round) and _just_did(ctx, practice, state, seat),
            ]
            for seat in range(state.players)
            if seat != MY_SEAT or with_points or (isinstance(state, Round) and seat in state.board.marked)
        ]
    ]


def tiles_just_laid(practice: Practice) -> range:
    """Indexes on the table of the tiles that others have laid since my last move."""
    state = practice.state
    laid = sum(isinstance(event.move, Play) and event.seat != MY_SEAT for event in _news(practice))
    size = len(state.board.tiles) if isinstance(state, Round) else 0
    return range(size - laid, size)


def prompt(ctx: Context, practice: Practice, state: Round) -> h.Element:
    mine = [event.move for event in _news(practice) if event.seat == MY_SEAT]
    todo, short = _to_do(state)
    if DRAW in mine[1:]:
        caught = f'You did not call "Last Bone!", so you had to draw {state.hand[-1]}.'
        return says(ctx, f"{caught} {todo}", "You forgot to call!", "no")
    if mine and mine[0] is DRAW:
        return says(
            ctx, f"You drew {state.hand[-1]}. {todo}", short, "ask", tile_picture(ctx, state.hand[-1])
        )
    return says(ctx, todo, short)


def _to_do(state: Round) -> tuple[str, str]:
    if state.lead is not None:
        return "You open this round. Which tile leads?", "You start"
    if state.phase is Phase.DREW:
        return "It fits, so lay it now.", "Lay it"
    if state.phase is Phase.AGAIN:
        owed = "cover it" if state.board.waiting else "play again"
        return f"You laid a double, so {owed}. If nothing fits, draw one.", "One more"
    if state.phase is Phase.RUN:
        return "Lay more on your train, draw one, or end your turn.", "Any more?"
    if state.board.waiting:
        end = state.board.waiting[0]
        need = words.sentence(words.needs(end.value, end.room))
        return (
            (f"{need} You can lay another.", "One more?")
            if state.phase is Phase.TOES
            else (need, "Your turn")
        )
    if state.on_first_run:
        return "Start your own train, and make it as long as you can.", "Start your train"
    return "Your turn. Tap a tile.", "Your turn"


def _news(practice: Practice) -> tuple[Event, ...]:
    """From my last move on."""
    state, mine = practice.state, practice.my_moves
    before = practice.states[mine[-1] if mine else 0]
    return state.log[len(before.log) :] if isinstance(state, Round) and isinstance(before, Round) else ()


def _holding(practice: Practice, seat: int) -> str:
    state = practice.state
    total = practice.match.totals[seat] + state.points[seat]
    if isinstance(state, MemoryRound):
        return f"{plural(len(state.piles[seat]) // 2, 'pair')}, {plural(total, 'point')}"
    held = plural(len(state.hands[seat]), "tile")
    return f"{held}, {plural(total, 'point')}" if state.rules.scores_in_play else held


def _just_did(ctx: Context, practice: Practice, state: Round, seat: int) -> h.Node:
    moves = [event.move for event in _news(practice) if event.seat == seat != MY_SEAT]
    laid, drew = [move.tile for move in moves if isinstance(move, Play)], moves.count(DRAW)
    before = practice.states[practice.my_moves[-1] if practice.my_moves else 0]
    scored = state.points[seat] - before.points[seat] if state.rules.scores_in_play else 0
    return h.span(".bones")[
        scored > 0 and badge(f"+{scored}", "good"),
        drew > 0 and h.span[f"drew {drew}"],
        [tile_picture(ctx, tile) for tile in laid],
        bool(moves) and not laid and not drew and h.span["passed"],
        seat != MY_SEAT and seat in state.rules.side(MY_SEAT) and badge("your partner"),
        seat in state.board.marked and badge("\u25c6 marker"),
        state.rules.last_bone and len(state.hands[seat]) == 1 and badge("Last Bone!", "check"),
    ]
