"""The end of a practice round: the scores, and a look back at the costliest move."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.typed import typed_reading
from lastbone.coach.practice import Practice
from lastbone.coach.review import MissedPair, Slip, look_back
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.match import Match, places
from lastbone.game.memory import MemoryRound
from lastbone.game.moves import DRAW, Move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.grid import grid
from lastbone.screens.learn.news import tiles_just_laid
from lastbone.screens.learn.pictures import NAMES, marks_for, place_name, status_of, table_picture
from lastbone.screens.learn.practice_setup import choose_again
from lastbone.screens.learn.saved import save_practice, saved_practice
from lastbone.screens.review.counting import count_it_yourself
from lastbone.screens.ui.controls import button, card, columns, sheet
from lastbone.screens.ui.learner import learner, tile_pictures
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import says


def round_end(ctx: Context, practice: Practice) -> h.Node:
    state, match = practice.state, practice.match.after(practice.state)
    mine = state.hands[MY_SEAT] if isinstance(state, Round) else state.piles[MY_SEAT]
    which = f"practice {match.seed} {len(match.results)} {mine}"
    if learner(ctx).child and state.over and (asking := count_it_yourself(ctx, mine, state.rules, which)):
        return asking
    onward = ctx.on_tap(_onward, len(match.results))
    table = None
    if isinstance(state, Round):
        status = status_of(state.board)
        table = table_picture(ctx, status, marks_for(status, lit=tiles_just_laid(practice)))
    return [
        columns(
            [
                _verdict(ctx, state, match),
                card(_scores(ctx, state, match), _working(state)),
                button("Play again" if match.over else "Next round", onward, "main", "play_arrow"),
                button("Look back", ctx.opens("look back"), symbol="history"),
            ],
            table,
        ),
        ctx.sheet_is("look back") and sheet(ctx, "Look back", _looking_back(ctx, practice)),
    ]


def _verdict(ctx: Context, state: Round | MemoryRound, match: Match) -> h.Element:
    if not state.over:
        ended = f"That reaches {match.rules.target}."
    elif isinstance(state, MemoryRound):
        ended = "No pair is left."
    else:
        out = [NAMES[seat] for seat, hand in enumerate(state.hands) if not hand]
        ended = f"{out[0]} went out." if out else "Nobody can play."
    winners = match.winners or [seat for seat, n in enumerate(places(match.rules, state.points)) if n == 1]
    if len(winners) == state.players:
        return says(ctx, f"{ended} It is a tie.", "A tie")
    names = words.either([NAMES[seat] for seat in winners], "and")
    won = f"{names} won the {'game' if match.over else 'round'}"
    return says(ctx, f"{ended} {won}.", f"{won}!", "good" if MY_SEAT in winners else "ask")


def _scores(ctx: Context, state: Round | MemoryRound, match: Match) -> h.Element:
    total = "Total, lowest wins" if match.rules.lowest_wins else "Total, highest wins"
    return h.table(".results")[
        h.thead[h.tr[h.td, h.th(scope="col")["Round"], h.th(scope="col")[total]]],
        [
            h.tbody[
                h.tr[h.th(scope="row")[NAMES[seat]], h.td[state.points[seat]], h.td[match.totals[seat]]],
                isinstance(state, Round)
                and h.tr[h.td(colspan=3)[tile_pictures(ctx, state.hands[seat]), _counted(state, seat)]],
            ]
            for seat in range(state.players)
        ],
    ]


def _counted(state: Round, seat: int) -> h.Node:
    """What a hand counts, with All Fives' rounding written out."""
    rules, hand = state.rules, state.hands[seat]
    if not hand or not state.over:
        return None
    working = score_reading(typed_reading(hand), rules).working
    if rules.method == "fives-by-tile":
        rounded = ", ".join(f"{tile.pips} counts {rules.tile_score(tile)}" for tile in hand)
        working = f"{rounded}: {rules.hand_score(hand)} in all"
    return h.p(".soft.counted")[working]


def _working(state: Round | MemoryRound) -> h.Node:
    """Who got the points for the hands, in the games that give them to the winner."""
    if not isinstance(state, Round) or not state.over or state.rules.lowest_wins:
        return None
    won = state.rules.settle(state.hands)
    lines = [
        f"{NAMES[seat]} got {points} for the tiles left in the other hands"
        + f", and {state.points[seat] - points} during play" * (state.points[seat] > points)
        + "."
        for seat, points in enumerate(won)
        if points
    ]
    rounding = {"fives-by-tile": "Each tile", "fives-by-hand": "Each hand"}.get(state.rules.method)
    lines = lines or ["Nobody scores for the tiles that are left."]
    return h.p[" ".join(lines), rounding and f" {rounding} is rounded to the nearest five."]


def _looking_back(ctx: Context, practice: Practice) -> h.Node:
    # It plays out many imagined deals, so it is worked out once.
    kept, found = ctx.memory.get("look back", (None, None))
    if kept != practice:
        found = look_back(practice)
        ctx.memory["look back"] = practice, found
    if found is None:
        return says(ctx, "I found no move that cost you anything. Well played!", "Well played!", "good")
    state = practice.states[found.number]
    again = button("Try again from there", ctx.on_tap(_rewind, found.number), "main", "replay")
    if isinstance(found, Slip) and isinstance(state, Round):
        return [_slip(ctx, found, state), again]
    assert isinstance(found, MissedPair) and isinstance(state, MemoryRound)
    first, second = (tile for cell in found.cells if (tile := state.grid[cell]))
    text = f"You turned up {first}, and you had already seen {second}. They make {state.target}."
    return [
        says(ctx, text, "You missed a pair", "ask", tile_pictures(ctx, [first, second])),
        grid(ctx, state, None, found.cells),
        again,
    ]


def _slip(ctx: Context, slip: Slip, state: Round) -> h.Node:
    better, status = slip.better, status_of(state.board)
    points = max(1, round(slip.cost))
    text = (
        f"You chose to {_doing(state, slip.played)}. It was better to {_doing(state, better)}. {slip.why} "
        f"I reckon that cost about {plural(points, 'point')}."
    )
    return [
        says(
            ctx,
            text,
            "This was better",
            "ask",
            isinstance(better, Play) and tile_pictures(ctx, [better.tile]),
        ),
        table_picture(ctx, status, marks_for(status, [better.end] if isinstance(better, Play) else [])),
        h.div(".stack.small-bones")[h.b["You held"], tile_pictures(ctx, state.hand)],
    ]


def _doing(state: Round, move: Move) -> str:
    if isinstance(move, Play):
        return f"play {move.tile} on {place_name(state.board, move.end)}"
    return "draw" if move is DRAW else "end your turn"


def _onward(ctx: Context, rounds_played: int) -> None:
    practice = saved_practice(ctx)
    if practice and practice.round_over and len(practice.match.results) + 1 == rounds_played:
        if practice.match.after(practice.state).over:
            choose_again(ctx, practice)
        else:
            save_practice(ctx, practice.next_round())


def _rewind(ctx: Context, number: int) -> None:
    ctx.close_sheet()
    if practice := saved_practice(ctx):
        save_practice(ctx, practice.back_to(number))
