"""Can I go? Help with a real turn, a step at a time, from my rack and the table as they are now."""

import htpy as h

from lastbone.api.position import TableNow
from lastbone.api.results import TableCheck
from lastbone.api.samples import samples
from lastbone.coach.steps import QUESTIONS, Step, hint_step
from lastbone.coach.view import view_of_table
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.hints import next_question, step_bubble, step_shown
from lastbone.screens.learn.permission import refusal_of_help
from lastbone.screens.learn.pictures import marks_for, target
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.review.picture import picture
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.table.answer import source
from lastbone.screens.table.checking import doubts_card, questions, table_sheets
from lastbone.screens.table.my_tiles import after_no_play, ask_for_my_tiles, has_tried, my_tiles, rack_sheets
from lastbone.screens.table.pictures import diagram
from lastbone.screens.table.screen import ask_for_the_table
from lastbone.screens.table.trains import trains_card
from lastbone.screens.table.words import my_turn
from lastbone.screens.ui.controls import button, columns, note, reveal
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera
from lastbone.screens.ui.voice import says


def show(ctx: Context) -> h.Node:
    game = my_game(ctx)
    lead = bool(game.line and game.me and game.me.help_on) and "Your table can see that help is on."
    return learning_page(
        ctx, "Can I go?", lead, refusal_of_help(ctx, game) or _help(ctx, position_now(ctx, game))
    )


def _help(ctx: Context, position: MyPosition) -> h.Node:
    rules, table, check = position.rules, position.table, position.check
    if rules.shape == "grid":
        text = f"You can always go in {rules.title}. Turn up two tiles that make {2 * rules.top}."
        body: h.Node = [says(ctx, text, "Turn up two"), button("Check a pair", ctx.link("table"))]
    elif table and check and check.plays is not None:
        body = _steps(ctx, position, table, check)
    else:
        body = _ask_for_photos(ctx, position)
    return [
        questions(ctx, position),
        body,
        position.game.line is None and game_button(ctx, rules),
        rack_sheets(ctx, position),
        table_sheets(ctx, position),
    ]


def _ask_for_photos(ctx: Context, position: MyPosition) -> h.Element:
    if position.rack.lack:
        coach = says(ctx, "First, take a photo of your own tiles, or tap them in.", "Show me your tiles")
        both = [sample for sample in samples() if sample.path.stem == "rack-and-table"]
        return columns([coach, ask_for_my_tiles(ctx, position, "My tiles")], sample_picker(ctx, both))
    coach = says(ctx, "Now take a photo of the table, with every played tile in it.", "Show me the table")
    nothing = (
        position.table is not None and not position.table.laid and note("check", "I see no played tiles yet.")
    )
    return columns(
        [coach, nothing, ask_for_the_table(ctx, position, "Photograph the table")], my_tiles(ctx, position)
    )


def _steps(ctx: Context, position: MyPosition, table: TableNow, check: TableCheck) -> h.Node:
    view = view_of_table(check.status, position.rack.tiles, position.game.player_count)
    step = hint_step(view, len(QUESTIONS)) if ctx.params.get("step") == "best" else step_shown(ctx, view)
    if not check.plays and (step or position.drawn or position.maybe_drawn):
        said = my_turn(position)
        step = Step(said.text, said.short, is_last=True)
    mine, theirs = (
        my_tiles(ctx, position, step.tiles if step else ()),
        _the_table(ctx, position, table, check, step),
    )
    # On a phone, whichever the hint is about comes first.
    first, second = (theirs, mine) if step and step.ends and not step.is_last else (mine, theirs)
    again = camera(position.game.where)
    return [
        reveal([*table.draft.photos, *position.rack.draft.photos]),
        columns(
            [
                step_bubble(ctx, step, sure=not check.needs_review)
                if step
                else _greeting(ctx, position, check),
                next_question(ctx, view, step, tried=has_tried(ctx, position)),
                step is not None and after_no_play(ctx, position),
                [note("problem", problem.message) for problem in check.problems],
                first,
            ],
            [
                second,
                button("New photo of the table", again, symbol="photo_camera"),
                [note("info", notice) for notice in check.notices],
                trains_card(ctx, position),
                doubts_card(ctx, position),
            ],
        ),
    ]


def _greeting(ctx: Context, position: MyPosition, check: TableCheck) -> h.Element:
    if check.needs_review:
        text = "I am not sure that I read every tile right, so check them below. Then ask me."
        return says(ctx, text, "Ask a grown-up to check", "no")
    if position.drawn:
        return says(ctx, f"You drew {position.drawn[-1]}. Does it fit? Tap it to see.", "Does it fit?")
    return says(ctx, "Can you find a tile that fits? Tap it, or ask me.", "Find one that fits!")


def _the_table(
    ctx: Context, position: MyPosition, table: TableNow, check: TableCheck, step: Step | None
) -> h.Element:
    ends = step.ends if step else ()
    near, targets = (
        [end.at for end in ends or check.status.board.waiting],
        list(dict.fromkeys(map(target, ends))),
    )
    photo = bool(table.draft.shots) and picture(table.draft.shots[0], targets, near=near, dim=True)
    drawn = photo or diagram(ctx, check, marks_for(check.status, ends), near=near)
    return h.div(".stack", data_key="the table")[drawn, h.small(".soft")[source(position)]]
