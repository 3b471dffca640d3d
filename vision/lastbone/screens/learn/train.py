"""Plan my train: the best trains that my rack can make from the round's double, before any table exists."""

import time

import htpy as h

from lastbone.api.planner import TRAIN_GAME, PlannedTrain, TrainPlan, plan_reading
from lastbone.api.position import rack_alone
from lastbone.game.words import half
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.permission import refusal_of_help
from lastbone.screens.my_game import MyPosition, my_game, my_round
from lastbone.screens.review import edits
from lastbone.screens.review.hand import advice, tile_list
from lastbone.screens.table.checking import questions
from lastbone.screens.table.my_tiles import ask_for_my_tiles, my_tiles, rack_sheets
from lastbone.screens.table.words import listed, round_double
from lastbone.screens.ui.controls import button, card, columns, note, reveal
from lastbone.screens.ui.game_choice import game_button, switch_game
from lastbone.screens.ui.learner import tile_picture, tile_pictures
from lastbone.screens.ui.tiles import number_key
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import announced, read_aloud


def show(ctx: Context) -> h.Node:
    game = my_game(ctx)
    if game.rules.shape != "trains":
        body: h.Node = [
            note("info", f"Nobody builds a train of their own in {game.rules.title}."),
            game.line is None and button("Play Mexican Train", ctx.on_tap(switch_game, TRAIN_GAME), "main"),
        ]
    else:
        position = MyPosition(play := my_round(ctx, game), rack_alone(play, time.time()), game=game)
        body = refusal_of_help(ctx, game) or [
            questions(ctx, position),
            reveal(position.rack.draft.photos),
            ask_for_my_tiles(ctx, position, "First, your tiles") or _planning(ctx, position),
            game.line is None and game_button(ctx, game.rules),
            rack_sheets(ctx, position),
        ]
    return learning_page(ctx, "Plan my train", None, body)


def _planning(ctx: Context, position: MyPosition) -> h.Element:
    rules, rack, noted = position.rules, position.rack, round_double(position)
    # A double that was tapped in is for this rack, and so for this round alone.
    first = rack.draft.pieces[0].place.views[0][0]
    shot, tapped = ctx.preference("train double") or (None, 0)
    double = noted if noted is not None else tapped if shot == first and tapped <= rules.top else None
    keys = [number_key(n, ctx.on_tap(_choose, first, n), n == double) for n in range(rules.top + 1)]
    which = noted is None and card(h.div(".keys")[keys], title="Which double is in the middle?")
    if double is None:
        return columns(which, my_tiles(ctx, position))
    kept, plan = ctx.memory.get("train plan", (None, None))
    if kept != (rack.hand, rules, double):
        plan = plan_reading(rack.hand, rules, double)
        ctx.memory["train plan"] = (rack.hand, rules, double), plan
    return columns([_checking(ctx, position, plan), _trains(ctx, plan)], [which, my_tiles(ctx, position)])


def _checking(ctx: Context, position: MyPosition, plan: TrainPlan) -> h.Node:
    draft = position.rack.draft
    return plan.needs_review and card(
        advice(draft, plan.doubts),
        tile_list(ctx, [piece for piece in draft.pieces if piece.seen.doubts], plan.rules),
        edits.checked(ctx, plan.rules, draft),
        title="Check these first",
    )


def _trains(ctx: Context, plan: TrainPlan) -> h.Node:
    if not plan.longest.tiles:
        return note("info", f"None of your tiles fits the double {half(plan.double)}, so draw one.")
    if plan.longest.tiles == plan.heaviest.tiles:
        trains = [_train(ctx, plan, "The longest, and most points", plan.longest)]
    else:
        trains = [
            _train(ctx, plan, "The longest", plan.longest),
            _train(ctx, plan, "Most points", plan.heaviest),
        ]
    return [trains, [note("info", notice) for notice in plan.notices]]


def _train(ctx: Context, plan: TrainPlan, title: str, train: PlannedTrain) -> h.Element:
    size = f"{plural(len(train.tiles), 'tile')}, {plural(train.points, 'point')}"
    left = f"Left over: {plural(train.points_left, 'point')}" if train.left_over else "Nothing is left over."
    order = ", ".join(f"{a}-{b}" for a, b in train.tiles)
    words = f"{title}: {size}. Lay {order}. " + (
        f"You keep {listed(train.left_over)}." if train.left_over else left
    )
    return h.section(announced(words), class_=["answer", "planned", {"unsure": plan.needs_review}])[
        h.header[h.h2[title], read_aloud(words)],
        h.p[
            f"{size}, from the double {half(plan.double)}."
            + " The best found in the time." * (not train.exact)
        ],
        h.ol(".bones")[[h.li[h.small[n], tile_picture(ctx, tile)] for n, tile in enumerate(train.tiles, 1)]],
        h.div(".stack.small-bones")[h.small[left], tile_pictures(ctx, train.left_over)],
    ]


def _choose(ctx: Context, shot: str, double: int) -> None:
    ctx.prefer("train double", (shot, double))
