"""First game: a real round with the family's own tiles, one instruction at a time."""

import htpy as h

from lastbone.coach.first_game import counting_up, next_play, setting_up, what_ifs
from lastbone.coach.saying import Saying
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page, player_chips, seated
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.purposes import open_answer
from lastbone.screens.table.checking import corrections_card, doubts_card, new_round, set_aside, table_sheets
from lastbone.screens.table.coaching import bubble
from lastbone.screens.table.opening import round_double
from lastbone.screens.table.pictures import diagram, marks_now, table_photo
from lastbone.screens.ui.controls import button, card, columns, fold, reveal
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import photo_buttons
from lastbone.store.lines import OWN

# The preference that has the step that the family has reached, and how many they are.
_PLACE = "first game"


def show(ctx: Context) -> h.Node:
    game, (step, players) = my_game(ctx), ctx.preference(_PLACE) or (0, 2)
    rules, noted = game.rules, round_double(game)
    players, double = len(game.playing) or seated(rules, players), rules.top if noted is None else noted
    steps = setting_up(rules, players, double)
    onward, back = (ctx.on_tap(Context.prefer, _PLACE, (step + way, players)) for way in (1, -1))
    if step == 0:
        said = Saying(
            f"Let's play a round of {rules.title}. I will tell you each thing to do.", "Let's play!"
        )
        choose = card(player_chips(ctx, rules, players, _set_players), title="How many are playing?")
        body: h.Node = [
            bubble(ctx, said),
            game.line is None and [game_button(ctx, rules), choose],
            button("Start", ctx.on_tap(_start, players), "main", "play_arrow"),
        ]
    elif step <= len(steps):
        body = [bubble(ctx, steps[step - 1]), button("Done", onward, "main", "check")]
    elif step == len(steps) + 1:
        over = "No pair is left" if rules.shape == "grid" else "Somebody is out, or nobody can go"
        body = _playing(ctx, position_now(ctx, game), double, button(over, onward, symbol="flag"))
    else:
        body = [
            bubble(ctx, counting_up(rules)),
            button("Count them with a photo", ctx.on_tap(_finish, players), "main", "flag"),
        ]
    return learning_page(
        ctx,
        "First game",
        rules.title,
        h.progress(value=step, max=len(steps) + 2, aria_label="How far through the round"),
        h.div(".first-game.stack")[
            body,
            h.div(".row.centred")[
                step > 0 and button("The step before", back, "quiet", "undo"),
                step > 1 and button("Start again", ctx.on_tap(_set_players, players), "quiet", "restart_alt"),
            ],
        ],
    )


def _playing(ctx: Context, position: MyPosition, double: int, over: h.Element) -> h.Node:
    table, check, marks = position.table, position.check, marks_now(ctx, position)
    said = next_play(position.rules, check.status if check else None, double, position.is_sure)
    filmed = table is not None and table.is_filmed
    drawn = (table_photo(ctx, table.draft, marks) or diagram(ctx, check, marks)) if table and check else None
    what_if = [fold(question, h.p[answer]) for question, answer in what_ifs(position.rules).items()]
    return [
        reveal(table.draft.photos if table else ()),
        set_aside(position),
        columns(
            [
                bubble(ctx, said),
                not filmed and photo_buttons(position.game.where, "Check the table"),
                what_if,
            ],
            [drawn, doubts_card(ctx, position), over, corrections_card(ctx, position)],
        ),
        table_sheets(ctx, position),
    ]


def _set_players(ctx: Context, players: int) -> None:
    ctx.prefer(_PLACE, (0, players))


def _start(ctx: Context, players: int) -> None:
    """A table that others share is left as it is."""
    if (game := my_game(ctx)).line is None and game.where.round == OWN:
        new_round(ctx, game.where)
    ctx.prefer(_PLACE, (1, players))


def _finish(ctx: Context, players: int) -> None:
    _set_players(ctx, players)
    open_answer(ctx, my_game(ctx).where.to("round"))
