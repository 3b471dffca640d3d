"""Learn: the way into hints, lessons and practice."""

import htpy as h

from lastbone.coach.lessons import LESSONS
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.lesson import finished_lessons
from lastbone.screens.ui.controls import badge, card, door, icon
from lastbone.screens.ui.learner import learner_choices, tile_picture


def show(ctx: Context) -> h.Node:
    finished = finished_lessons(ctx)
    return learning_page(
        ctx,
        "Learn",
        None,
        h.div(".doors")[
            door(ctx.link("help"), "help", "Can I go?", "Help with your real turn, a step at a time."),
            door(ctx.link("practice"), "smart_toy", "Practice", "Play against the computer, with hints."),
        ],
        card(
            learner_choices(ctx),
            h.div(".sample-tile")[
                tile_picture(ctx, (7, 12)),
                h.p(".soft")["Child mode has big tiles and few words, read aloud."],
            ],
        ),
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
