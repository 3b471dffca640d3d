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
from lastbone.web.learn.frame import learning_page
from lastbone.web.learn.grid import grid, in_short, turned_up
from lastbone.web.learn.hints import next_question, step_bubble, step_shown
from lastbone.web.learn.news import prompt, seats, tiles_just_laid
from lastbone.web.learn.pictures import NAMES, half_pictures, status_of
from lastbone.web.learn.practice_setup import choose_again, setup
from lastbone.web.learn.round_end import round_end
from lastbone.web.learn.saved import save_practice, saved_practice
from lastbone.web.learn.turn import Turn
from lastbone.web.learn.voice import says
from lastbone.web.ui.controls import ask_first, button, close_sheet, columns
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap


def show() -> None:
    practice = saved_practice()
    if practice is None:
        learning_page("Practice", None, setup())
        return
    match, state = practice.match, practice.state
    of = f" of {match.rounds}" if match.rounds else f", first to {match.rules.target}"
    if practice.round_over:
        body = round_end(practice)
    else:
        body = _with_hands(practice, state) if isinstance(state, Round) else _from_memory(practice, state)
    learning_page(
        match.rules.title,
        f"Round {len(match.results) + 1}{of} · {practice.strength}",
        h.div(".practice.stack", data_moves=len(practice.taken))[body],
        h.div(".row.centred")[
            practice.my_moves and button("Undo", on_tap(_undo, len(practice.taken)), "quiet", "undo"),
            ask_first("New game", "This game will be lost.", "Choose a new game", on_tap(_leave), "casino"),
        ],
    )


def _with_hands(practice: Practice, state: Round) -> h.Node:
    view = view_of(state)
    step = step_shown(view)
    turn = Turn(state, partial(_play, len(practice.taken)), step)
    return columns(
        [seats(practice), turn.table(tiles_just_laid(practice)), _wanted(state)],
        [
            turn.reply() or (step_bubble(step) if step else prompt(practice, state)),
            turn.hand(),
            h.div(".pair")[turn.buttons(), next_question(view, step, "plain")],
        ],
    )


def _wanted(state: Round) -> h.Node:
    """The numbers on the ends that I may use, large, since a full table is drawn small."""
    values, count = sorted({end.value for end in state.usable}), status_of(state.board).count
    label = "Needed" if state.board.waiting else "Ends"
    return (
        values
        and h.div(".wanted")[
            h.b[label], half_pictures(values), count is not None and h.b(".count")[f"Count: {count}"]
        ]
    )


def _from_memory(practice: Practice, state: MemoryRound) -> h.Node:
    moves, mine, pair = len(practice.taken), state.turn == MY_SEAT, turned_up(state)
    hinted = mine and tab().memory.get("flip hint") == (practice.match, moves)
    lit = []
    if hinted:
        flip, why = best_flip(recall_of(state), Random(moves))
        lit, coach = [flip.cell], says(why, "Try the star")
    elif pair is None:
        coach = says(_whose_turn(state), "Your turn" if mine else f"{NAMES[state.turn]}'s turn")
    elif len(pair.tiles) == 1:
        coach = says(pair.message, in_short(pair))
    else:
        turner = NAMES[practice.states[-2].turn]
        first, second = (tile for _, tile in state.shown)
        found = f"{turner} turned up {first} and {second}, which make {pair.total}."
        text = f"{found} {'A pair! ' * pair.made}{_whose_turn(state)}"
        coach = says(text, in_short(pair), "good" if pair.made and mine else "ask")
    onward = (
        button("Hint", on_tap(_hint_flip, moves), symbol="help")
        if mine
        else button(f"Let {NAMES[state.turn]} go", on_tap(_computer_turn, moves), "main", "play_arrow")
    )
    flip_it = (lambda flip: on_tap(_flip, moves, flip)) if mine else None
    return [seats(practice), h.div(".over-grid")[coach, onward], grid(state, flip_it, lit)]


def _whose_turn(state: MemoryRound) -> str:
    return (
        f"Turn up two that make {state.target}." if state.turn == MY_SEAT else f"{NAMES[state.turn]} is next."
    )


def _unchanged(moves: int) -> Practice | None:
    """None if the game has moved on since the page was drawn, so that a double tap makes one move."""
    practice = saved_practice()
    return practice if practice and len(practice.taken) == moves else None


def _play(moves: int, move: Move, called: bool) -> None:
    if practice := _unchanged(moves):
        save_practice(practice.play(move, called=called))


def _flip(moves: int, flip: Flip) -> None:
    if practice := _unchanged(moves):
        save_practice(practice.play(flip))


def _computer_turn(moves: int) -> None:
    if practice := _unchanged(moves):
        save_practice(practice.computer_turn())


def _hint_flip(moves: int) -> None:
    if practice := _unchanged(moves):
        tab().memory["flip hint"] = practice.match, moves


def _undo(moves: int) -> None:
    if practice := _unchanged(moves):
        save_practice(practice.undone())


def _leave() -> None:
    close_sheet()
    if practice := saved_practice():
        choose_again(practice)
