"""Learn: the way into hints, lessons and practice."""

import htpy as h

from lastbone.coach.lessons import LESSONS
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.lesson import finished_lessons
from lastbone.screens.ui.controls import badge, card, icon
from lastbone.screens.ui.doors import doors
from lastbone.screens.ui.learner import learner_choices


def show(ctx: Context) -> h.Node:
    finished = finished_lessons(ctx)
    return learning_page(
        ctx,
        "Learn",
        None,
        doors(ctx, "learn"),
        learner_choices(ctx),
        card(
            h.div(".lessons")[
                [
                    h.button(ctx.link("lesson", game=game), type="button")[
                        h.span[h.b[lesson.rules.title], h.span(".soft")[lesson.rules.game.summary]],
                        badge("Done", "good", "check") if game in finished else icon("chevron_right"),
                    ]
                    for game, lesson in LESSONS.items()
                ]
            ],
            title="Lessons",
        ),
        back=False,
    )
