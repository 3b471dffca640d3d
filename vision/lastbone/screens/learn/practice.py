"""Practice: a round against the computer, with hints and undo."""

from functools import partial
from random import Random

import htpy as h

from lastbone.coach.commentary import flip_prompt, prompt, running_total, seat_news, tiles_just_laid
from lastbone.coach.practice import Practice, Taken
from lastbone.coach.practice_table import NAMES
from lastbone.coach.recall import best_flip, recall_of
from lastbone.coach.saying import Saying
from lastbone.game.memory import MemoryRound
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.pictures import board_picture, grid, train_rows
from lastbone.screens.learn.practice_setup import change, choose_again, saved_practice, setup, take
from lastbone.screens.learn.round_end import round_end
from lastbone.screens.learn.turn import TurnControls
from lastbone.screens.table.coaching import asked_at, asking, bubble
from lastbone.screens.ui.controls import ask_first, badge, button, columns
from lastbone.screens.ui.learner import half_pictures, tile_picture


def show(ctx: Context) -> h.Node:
    if (practice := saved_practice(ctx)) is None:
        return learning_page(ctx, "Practice", None, setup(ctx))
    match, state = practice.match, practice.state
    of = f" of {match.rounds}" if match.rounds else f", first to {match.rules.target}"
    if practice.round_over:
        body = round_end(ctx, practice)
    elif isinstance(state, Round):
        body = _with_hands(ctx, practice, state)
    else:
        body = _from_memory(ctx, practice, state)
    undo, leave = ctx.on_tap(change, practice.moment, Practice.undone), ctx.on_tap(choose_again)
    return learning_page(
        ctx,
        match.rules.title,
        f"Round {len(match.results) + 1}{of} · {practice.strength}",
        h.div(".practice.stack", data_moves=len(practice.taken))[body],
        h.div(".row.centred")[
            practice.my_moves and button("Undo", undo, "quiet", "undo"),
            ask_first(ctx, "New game", "This game will be lost.", "Choose a new game", leave, "casino"),
        ],
    )


def _with_hands(ctx: Context, practice: Practice, state: Round) -> h.Node:
    board, lit = state.board, tiles_just_laid(practice, state)
    turn = TurnControls(ctx, state, partial(take, ctx, practice.moment))
    if board.rules.shape == "trains" and board.tiles:
        news = [
            h.small[each.holding, each.did and f", {each.did}"]
            for each in map(partial(seat_news, practice), range(state.players))
        ]
        table: h.Node = train_rows(ctx, board, turn.targets, lit, news)
    else:
        wanted = half_pictures(ctx, sorted({end.value for end in state.usable}))
        count = board.rules.scores_in_play and h.b(".count")[f"Count: {board.total}"]
        table = [
            _seats(ctx, practice),
            board_picture(ctx, board, turn.targets, lit),
            bool(board.tiles) and h.div(".wanted")[h.b["Needed" if board.waiting else "Ends"], wanted, count],
        ]
    buttons = h.div(".pair")[turn.buttons(), turn.question()]
    return columns(table, [turn.coach(prompt(practice, state)), turn.hand(), buttons])


def _from_memory(ctx: Context, practice: Practice, state: MemoryRound) -> h.Node:
    at, mine, said, lit = practice.moment, state.turn == MY_SEAT, flip_prompt(practice, state), []
    if mine and (asked := asked_at(ctx, hash(practice))).steps:
        flip, why = best_flip(recall_of(state), Random(len(practice.taken)))
        said, lit = Saying(why, "Try the star"), [flip.cell]
    onward = (
        button("Hint", asking(ctx, asked._replace(steps=1)), symbol="help")
        if mine
        else button(
            f"Let {NAMES[state.turn]} go",
            ctx.on_tap(change, at, Practice.computer_turn),
            "main",
            "play_arrow",
        )
    )
    return [
        _seats(ctx, practice),
        h.div(".over-grid")[
            bubble(ctx, said), h.div(".pair")[h.p(".running-total")[running_total(state)], onward]
        ],
        grid(ctx, state, (lambda n: ctx.on_tap(take, at, Taken(n))) if mine else None, lit),
    ]


def _seats(ctx: Context, practice: Practice) -> h.Element:
    """Each player: what they hold or have scored, and what they just did."""
    state, rules = practice.state, practice.match.rules

    def seat(number: int) -> h.Element:
        news = seat_news(practice, number)
        last_bone = isinstance(state, Round) and rules.last_bone and len(state.hands[number]) == 1
        return h.li(aria_current=rules.shape == "grid" and state.turn == number and "true")[
            h.span[h.b[NAMES[number]], " ", h.span(".soft")[news.holding]],
            h.span(".bones")[
                news.scored > 0 and badge(f"+{news.scored}", "good"),
                news.did,
                [tile_picture(ctx, tile) for tile in news.laid],
                number != MY_SEAT and number in rules.side(MY_SEAT) and badge("your partner"),
                last_bone and badge("Last Bone!", "check"),
            ],
        ]

    with_points = rules.shape == "grid" or rules.scores_in_play
    return h.ul(".seats")[[seat(n) for n in range(state.players) if n != MY_SEAT or with_points]]
