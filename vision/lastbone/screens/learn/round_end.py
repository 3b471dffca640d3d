"""The end of a practice round: the scores, and a look back at the costliest move."""

import htpy as h

from lastbone.coach.commentary import tiles_just_laid
from lastbone.coach.practice import Practice, State
from lastbone.coach.practice_table import NAMES
from lastbone.coach.review import MissedPair, look_back
from lastbone.coach.verdict import counted, in_hindsight, verdict, who_got_the_points
from lastbone.game.match import Match
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.pictures import board_picture, grid, train_rows
from lastbone.screens.learn.practice_setup import change, choose_again
from lastbone.screens.review.counting import count_it_yourself
from lastbone.screens.table.coaching import bubble
from lastbone.screens.ui.controls import button, card, columns, sheet
from lastbone.screens.ui.learner import learner, tile_pictures


def round_end(ctx: Context, practice: Practice) -> h.Node:
    state, match = practice.state, practice.match.after(practice.state)
    mine = state.hands[MY_SEAT] if isinstance(state, Round) else state.piles[MY_SEAT]
    which = f"practice {match.seed} {len(match.results)} {mine}"
    if learner(ctx).child and state.over and (asking := count_it_yourself(ctx, mine, state.rules, which)):
        return asking
    onward = (
        ctx.on_tap(choose_again) if match.over else ctx.on_tap(change, practice.moment, Practice.next_round)
    )
    draw = train_rows if match.rules.shape == "trains" else board_picture
    return [
        columns(
            [
                bubble(ctx, verdict(state, match)),
                card(_scores(ctx, state, match), (working := who_got_the_points(state)) and h.p[working]),
                button("Play again" if match.over else "Next round", onward, "main", "play_arrow"),
                button("Look back", ctx.opens("look back"), symbol="history"),
            ],
            isinstance(state, Round) and draw(ctx, state.board, {}, tiles_just_laid(practice, state)),
        ),
        ctx.sheet_is("look back") and sheet(ctx, "Look back", _looking_back(ctx, practice)),
    ]


def _scores(ctx: Context, state: State, match: Match) -> h.Element:
    total = "Total, lowest wins" if match.rules.lowest_wins else "Total, highest wins"
    return h.table(".results")[
        h.thead[h.tr[h.td, h.th(scope="col")["Round"], h.th(scope="col")[total]]],
        [
            h.tbody[
                h.tr[h.th(scope="row")[NAMES[seat]], h.td[state.points[seat]], h.td[match.totals[seat]]],
                isinstance(state, Round)
                and h.tr[
                    h.td(colspan=3)[
                        tile_pictures(ctx, state.hands[seat]), h.p(".soft.counted")[counted(state, seat)]
                    ]
                ],
            ]
            for seat in range(state.players)
        ],
    ]


def _looking_back(ctx: Context, practice: Practice) -> h.Node:
    found = ctx.remember("look back", lambda: look_back(practice), practice)  # it plays out many deals
    said = in_hindsight(practice, found)
    if found is None:
        return bubble(ctx, said)
    state = practice.states[found.number]
    again = ctx.on_tap(change, practice.moment, Practice.back_to, found.number)
    if isinstance(state, Round):
        draw = train_rows if state.rules.shape == "trains" else board_picture
        held = h.div(".stack.small-bones")[h.b["You held"], tile_pictures(ctx, state.hand)]
        then: h.Node = [draw(ctx, state.board, {end: {} for end in said.ends}), held]
    else:
        then = grid(ctx, state, None, found.cells if isinstance(found, MissedPair) else ())
    return [bubble(ctx, said), then, button("Try again from there", again, "main", "replay")]
