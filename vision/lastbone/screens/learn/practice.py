"""Practice: a round against the computer, with hints and undo."""

from functools import partial
from random import Random

import htpy as h

from lastbone.coach.practice import Practice
from lastbone.coach.recall import best_flip, recall_of
from lastbone.coach.view import view_of
from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.moves import Move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.grid import grid, in_short, running_total, turned_up
from lastbone.screens.learn.hints import next_question, step_bubble, step_shown
from lastbone.screens.learn.news import prompt, seats, tiles_just_laid
from lastbone.screens.learn.pictures import NAMES, status_of
from lastbone.screens.learn.practice_setup import choose_again, setup
from lastbone.screens.learn.round_end import round_end
from lastbone.screens.learn.saved import save_practice, saved_practice
from lastbone.screens.learn.turn import TurnControls
from lastbone.screens.ui.controls import ask_first, button, columns
from lastbone.screens.ui.learner import half_pictures
from lastbone.screens.ui.voice import says


def show(ctx: Context) -> h.Node:
    practice = saved_practice(ctx)
    if practice is None:
        return learning_page(ctx, "Practice", None, setup(ctx))
    match, state = practice.match, practice.state
    of = f" of {match.rounds}" if match.rounds else f", first to {match.rules.target}"
    if practice.round_over:
        body = round_end(ctx, practice)
    else:
        body = (
            _with_hands(ctx, practice, state)
            if isinstance(state, Round)
            else _from_memory(ctx, practice, state)
        )
    return learning_page(
        ctx,
        match.rules.title,
        f"Round {len(match.results) + 1}{of} · {practice.strength}",
        h.div(".practice.stack", data_moves=len(practice.taken))[body],
        h.div(".row.centred")[
            practice.my_moves and button("Undo", ctx.on_tap(_undo, len(practice.taken)), "quiet", "undo"),
            ask_first(
                ctx, "New game", "This game will be lost.", "Choose a new game", ctx.on_tap(_leave), "casino"
            ),
        ],
    )


def _with_hands(ctx: Context, practice: Practice, state: Round) -> h.Node:
    view = view_of(state)
    step = step_shown(ctx, view)
    turn = TurnControls(ctx, state, partial(_play, ctx, len(practice.taken)), step)
    return columns(
        [seats(ctx, practice), turn.table(tiles_just_laid(practice)), _wanted(ctx, state)],
        [
            turn.reply() or (step_bubble(ctx, step) if step else prompt(ctx, practice, state)),
            turn.hand(),
            h.div(".pair")[turn.buttons(), next_question(ctx, view, step, "plain", tried=turn.tried)],
        ],
    )


def _wanted(ctx: Context, state: Round) -> h.Node:
    """The numbers on the ends that I may use, large, since a full table is drawn small."""
    values, count = sorted({end.value for end in state.usable}), status_of(state.board).count
    label = "Needed" if state.board.waiting else "Ends"
    return (
        values
        and h.div(".wanted")[
            h.b[label], half_pictures(ctx, values), count is not None and h.b(".count")[f"Count: {count}"]
        ]
    )


def _from_memory(ctx: Context, practice: Practice, state: MemoryRound) -> h.Node:
    moves, mine, pair = len(practice.taken), state.turn == MY_SEAT, turned_up(state)
    hinted = mine and ctx.memory.get("flip hint") == (practice.match, moves)
    lit = []
    if hinted:
        flip, why = best_flip(recall_of(state), Random(moves))
        lit, coach = [flip.cell], says(ctx, why, "Try the star")
    elif pair is None:
        coach = says(ctx, _whose_turn(state), "Your turn" if mine else f"{NAMES[state.turn]}'s turn")
    elif len(pair.tiles) == 1:
        coach = says(ctx, pair.message, in_short(pair))
    else:
        turner = NAMES[practice.states[-2].turn]
        first, second = (tile for _, tile in state.shown)
        found = f"{turner} turned up {first} and {second}, which make {pair.total}."
        text = f"{found} {'A pair! ' * pair.made}{_whose_turn(state)}"
        coach = says(ctx, text, in_short(pair), "good" if pair.made and mine else "ask")
    onward = (
        button("Hint", ctx.on_tap(_hint_flip, moves), symbol="help")
        if mine
        else button(f"Let {NAMES[state.turn]} go", ctx.on_tap(_computer_turn, moves), "main", "play_arrow")
    )
    flip_it = (lambda flip: ctx.on_tap(_flip, moves, flip)) if mine else None
    return [
        seats(ctx, practice),
        h.div(".over-grid")[coach, h.div(".pair")[running_total(state), onward]],
        grid(ctx, state, flip_it, lit),
    ]


def _whose_turn(state: MemoryRound) -> str:
    return (
        f"Turn up two that make {state.target}." if state.turn == MY_SEAT else f"{NAMES[state.turn]} is next."
    )


def _unchanged(ctx: Context, moves: int) -> Practice | None:
    """None if the game has moved on since the page was drawn, so that a double tap makes one move."""
    practice = saved_practice(ctx)
    return practice if practice and len(practice.taken) == moves else None


def _play(ctx: Context, moves: int, move: Move, called: bool) -> None:
    if practice := _unchanged(ctx, moves):
        save_practice(ctx, practice.play(move, called=called))


def _flip(ctx: Context, moves: int, flip: Flip) -> None:
    if practice := _unchanged(ctx, moves):
        save_practice(ctx, practice.play(flip))


def _computer_turn(ctx: Context, moves: int) -> None:
    if practice := _unchanged(ctx, moves):
        save_practice(ctx, practice.computer_turn())


def _hint_flip(ctx: Context, moves: int) -> None:
    if practice := _unchanged(ctx, moves):
        ctx.memory["flip hint"] = practice.match, moves


def _undo(ctx: Context, moves: int) -> None:
    if practice := _unchanged(ctx, moves):
        save_practice(ctx, practice.undone())


def _leave(ctx: Context) -> None:
    ctx.close_sheet()
    if practice := saved_practice(ctx):
        choose_again(ctx, practice)
