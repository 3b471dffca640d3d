"""What my rack alone can tell: whether I open the round, and the best trains that it makes."""

import htpy as h

from lastbone.api.planner import PlannedTrain, TrainPlan, plan_reading
from lastbone.coach.real_turn import opening
from lastbone.game.words import half, listed, plural
from lastbone.night.openings import opening_double, used_doubles
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, MyPosition
from lastbone.screens.table.checking import doubts_card
from lastbone.screens.table.coaching import bubble, refusal_of_advice
from lastbone.screens.ui.controls import card, note, sheet
from lastbone.screens.ui.learner import tile_picture, tile_pictures
from lastbone.screens.ui.tiles import number_key
from lastbone.screens.ui.voice import announced, read_aloud


def opening_sheets(ctx: Context, position: MyPosition) -> h.Node:
    game = position.game
    if ctx.sheet_is("opening"):
        used = used_doubles(game.card, besides=game.line.number) if game.card and game.line else None
        said = opening(game.rules, position.rack.tiles, round_double(game), used)
        return sheet(ctx, "Opening the round", bubble(ctx, said))
    if ctx.sheet_is("train") and game.rules.shape == "trains":
        refusal = refusal_of_advice(ctx, game)
        return sheet(ctx, "Plan my train", bubble(ctx, refusal) if refusal else _planning(ctx, position))
    return None


def round_double(game: MyGame) -> int | None:
    """The double that opens this round, if the scorecard knows it."""
    return opening_double(game.card, game.line.number) if game.card and game.line else None


def _planning(ctx: Context, position: MyPosition) -> h.Node:
    rules, rack, noted = position.rules, position.rack, round_double(position.game)
    # A double that was tapped in is for this rack, and so for this round alone.
    first = rack.draft.pieces[0].place.views[0][0]
    shot, tapped = ctx.preference("train double") or (None, 0)
    double = noted if noted is not None else tapped if shot == first and tapped <= rules.top else None
    keys = [
        number_key(n, ctx.on_tap(Context.prefer, "train double", (first, n)), n == double)
        for n in range(rules.top + 1)
    ]
    which = noted is None and card(h.div(".keys")[keys], title="Which double is in the middle?")
    if double is None:
        return which
    asked = rack.hand, rules, double
    plan = ctx.remember("train plan", lambda: plan_reading(*asked), asked)
    return [plan.needs_review and doubts_card(ctx, position), _trains(ctx, plan), which]


def _trains(ctx: Context, plan: TrainPlan) -> h.Node:
    if not plan.longest.tiles:
        return note("info", f"None of your tiles fits the double {half(plan.double)}, so draw one.")
    trains = {"The longest": plan.longest, "Most points": plan.heaviest}
    if plan.longest.tiles == plan.heaviest.tiles:
        trains = {"The longest, and most points": plan.longest}
    return [[_train(ctx, plan, *each) for each in trains.items()], [note("info", n) for n in plan.notices]]


def _train(ctx: Context, plan: TrainPlan, title: str, train: PlannedTrain) -> h.Element:
    size = f"{plural(len(train.tiles), 'tile')}, {plural(train.points, 'point')}"
    left = f"Left over: {plural(train.points_left, 'point')}" if train.left_over else "Nothing is left over."
    keep = f"You keep {listed(train.left_over)}." if train.left_over else left
    words = f"{title}: {size}. Lay {', '.join(f'{a}-{b}' for a, b in train.tiles)}. {keep}"
    return h.section(announced(words), class_=["answer", "planned", {"unsure": plan.needs_review}])[
        h.header[h.h2[title], read_aloud(words)],
        h.p[f"{size}, from the double {half(plan.double)}."],
        h.ol(".bones")[[h.li[h.small[n], tile_picture(ctx, tile)] for n, tile in enumerate(train.tiles, 1)]],
        h.div(".stack.small-bones")[h.small[left], tile_pictures(ctx, train.left_over)],
    ]
