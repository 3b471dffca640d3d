"""The end of a practice round: the scores, and a look back at the costliest move."""

import htpy as h

from lastbone.coach.practice import Practice
from lastbone.coach.review import MissedPair, Slip, look_back
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.match import Match
from lastbone.game.memory import MemoryRound
from lastbone.game.moves import DRAW, Move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.web.learn.counting import count_it_yourself
from lastbone.web.learn.grid import grid
from lastbone.web.learn.learner import learner
from lastbone.web.learn.news import tiles_just_laid
from lastbone.web.learn.pictures import NAMES, marks_for, place_name, status_of, table_picture, tile_pictures
from lastbone.web.learn.practice_setup import choose_again
from lastbone.web.learn.saved import save_practice, saved_practice
from lastbone.web.learn.voice import says
from lastbone.web.ui.controls import button, card, close_sheet, columns, open_sheet, sheet, sheet_is
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap


def round_end(practice: Practice) -> h.Node:
    state, match = practice.state, practice.match.after(practice.state)
    which = f"practice {hash(practice)}"
    mine = state.hands[MY_SEAT] if isinstance(state, Round) else state.piles[MY_SEAT]
    if learner().child and state.over and (asking := count_it_yourself(mine, state.rules, which)):
        return asking
    onward = on_tap(_onward, len(match.results))
    table = None
    if isinstance(state, Round):
        status = status_of(state.board)
        table = table_picture(status, marks_for(status, lit=tiles_just_laid(practice)))
    return [
        columns(
            [
                _verdict(state, match),
                card(_scores(state, match)),
                button("Play again" if match.over else "Next round", onward, "main", "play_arrow"),
                button("Look back", on_tap(open_sheet, "look back"), symbol="history"),
            ],
            table,
        ),
        sheet_is("look back") and sheet("Look back", _looking_back(practice)),
    ]


def _verdict(state: Round | MemoryRound, match: Match) -> h.Element:
    if not state.over:
        ended = f"That reaches {match.rules.target}."
    elif isinstance(state, MemoryRound):
        ended = "No pair is left."
    else:
        out = [NAMES[seat] for seat, hand in enumerate(state.hands) if not hand]
        ended = f"{out[0]} went out." if out else "Nobody can play."
    best = (min if match.rules.lowest_wins else max)(state.points)
    winners = match.winners or [seat for seat, points in enumerate(state.points) if points == best]
    if len(winners) == state.players:
        return says(f"{ended} It is a tie.", "A tie")
    names = words.either([NAMES[seat] for seat in winners], "and")
    won = f"{names} won the {'game' if match.over else 'round'}"
    return says(f"{ended} {won}.", f"{won}!", "good" if MY_SEAT in winners else "ask")


def _scores(state: Round | MemoryRound, match: Match) -> h.Element:
    total = "Total, lowest wins" if match.rules.lowest_wins else "Total, highest wins"
    return h.table(".results")[
        h.thead[h.tr[h.td, h.th(scope="col")["Round"], h.th(scope="col")[total]]],
        [
            h.tbody[
                h.tr[h.th(scope="row")[NAMES[seat]], h.td[state.points[seat]], h.td[match.totals[seat]]],
                isinstance(state, Round) and h.tr[h.td(colspan=3)[tile_pictures(state.hands[seat])]],
            ]
            for seat in range(state.players)
        ],
    ]


def _looking_back(practice: Practice) -> h.Node:
    # It plays out many imagined deals, so it is worked out once.
    kept, found = tab().memory.get("look back", (None, None))
    if kept != practice:
        found = look_back(practice)
        tab().memory["look back"] = practice, found
    if found is None:
        return says("I found no move that cost you anything. Well played!", "Well played!", "good")
    state = practice.states[found.number]
    again = button("Try again from there", on_tap(_rewind, found.number), "main", "replay")
    if isinstance(found, Slip) and isinstance(state, Round):
        return [_slip(found, state), again]
    assert isinstance(found, MissedPair) and isinstance(state, MemoryRound)
    first, second = (tile for cell in found.cells if (tile := state.grid[cell]))
    text = f"You turned up {first}, and you had already seen {second}. They make {state.target}."
    return [
        says(text, "You missed a pair", "ask", tile_pictures([first, second])),
        grid(state, None, found.cells),
        again,
    ]


def _slip(slip: Slip, state: Round) -> h.Node:
    better, status = slip.better, status_of(state.board)
    points = max(1, round(slip.cost))
    text = (
        f"You chose to {_doing(state, slip.played)}. It was better to {_doing(state, better)}. {slip.why} "
        f"I reckon that cost about {points} {'point' if points == 1 else 'points'}."
    )
    return [
        says(text, "This was better", "ask", isinstance(better, Play) and tile_pictures([better.tile])),
        table_picture(status, marks_for(status, [better.end] if isinstance(better, Play) else [])),
        h.div(".stack.small-bones")[h.b["You held"], tile_pictures(state.hand)],
    ]


def _doing(state: Round, move: Move) -> str:
    if isinstance(move, Play):
        return f"play {move.tile} on {place_name(state.board, move.end)}"
    return "draw" if move is DRAW else "end your turn"


def _onward(rounds_played: int) -> None:
    practice = saved_practice()
    if practice and practice.round_over and len(practice.match.results) + 1 == rounds_played:
        if practice.match.after(practice.state).over:
            choose_again(practice)
        else:
            save_practice(practice.next_round())


def _rewind(number: int) -> None:
    close_sheet()
    if practice := saved_practice():
        save_practice(practice.back_to(number))
