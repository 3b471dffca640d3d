"""Learn: the way into a first game, help with a turn, practice and lessons."""

import htpy as h

from lastbone.coach.lessons import LESSONS
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.lesson import finished_lessons, open_lesson, place_in
from lastbone.screens.ui.controls import badge, card, icon
from lastbone.screens.ui.doors import doors
from lastbone.screens.ui.learner import learner_choices


def show(ctx: Context) -> h.Node:
    lessons = card(h.div(".lessons")[[_lesson(ctx, game) for game in LESSONS]], title="Lessons")
    return learning_page(
        ctx, "Learn", None, doors(ctx, "home", "learn"), learner_choices(ctx), lessons, back=False
    )


def _lesson(ctx: Context, game: str) -> h.Element:
    rules, pages, number = LESSONS[game].rules, len(LESSONS[game].pages), place_in(ctx, game).page
    so_far = badge("Done", "good", "check") if game in finished_lessons(ctx) else icon("chevron_right")
    return h.button(ctx.on_tap(open_lesson, game), type="button")[
        h.span[h.b[rules.title], h.span(".soft")[rules.game.summary]],
        badge(f"{number} of {pages}") if 1 < number <= pages else so_far,
    ]
