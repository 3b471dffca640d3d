"""Learn: the way into hints, lessons and practice."""

import htpy as h

from lastbone.coach.lessons import LESSONS
from lastbone.web.learn.frame import learning_page
from lastbone.web.learn.learner import learner_choices
from lastbone.web.learn.lesson import finished_lessons
from lastbone.web.learn.pictures import tile_picture
from lastbone.web.ui.controls import badge, card, icon
from lastbone.web.ui.tab import go_to
from lastbone.web.ui.taps import on_tap


def show() -> None:
    finished = finished_lessons()
    learning_page(
        "Learn",
        None,
        h.div(".doors")[
            _door("help", "help", "Can I go?", "Help with your real turn, a step at a time."),
            _door("practice", "smart_toy", "Practice", "Play against the computer, with hints."),
        ],
        card(
            learner_choices(),
            h.div(".sample-tile")[
                tile_picture((7, 12)), h.p(".soft")["Child mode has big tiles and few words, read aloud."]
            ],
        ),
        card(
            h.div(".lessons")[
                [
                    h.button(on_tap(go_to, "lesson", game=game), type="button")[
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


def _door(screen: str, symbol: str, title: str, blurb: str) -> h.Element:
    return h.button(".door", on_tap(go_to, screen), type="button")[
        icon(symbol), h.span[h.b[title], h.span(".soft")[blurb]]
    ]
