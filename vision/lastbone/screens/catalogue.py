"""Every screen of the app. Each is imported when it is first opened."""

from typing import Literal, NamedTuple

from lastbone.night.visitor import Visitor


class Screen(NamedTuple):
    """`module` has its `show(ctx)`. It is `under` one of the bar's places, and listed by its `blurb`."""

    path: str
    module: str
    title: str
    icon: str
    under: str
    blurb: str = ""
    only_for: Literal["host", "laptop"] | None = None


SCREENS = (
    Screen("home", "home", "Home", "home", "home"),
    Screen("score", "score", "Score a hand", "photo_camera", "home"),
    Screen("table", "table.screen", "My turn", "table_restaurant", "home", "What can I play?"),
    Screen("round", "sweep.screen", "Round end", "flag", "home"),
    Screen("night", "night.screen", "Home", "home", "home"),
    Screen("learn", "learn.hub", "Learn", "school", "learn"),
    Screen("first-game", "learn.first_game", "First game", "flag", "learn", "A real round, step by step."),
    Screen("child", "learn.child", "A child's turn", "child_care", "learn", "It needs no reading."),
    Screen("practice", "learn.practice", "Practice", "smart_toy", "learn", "Play the computer, with hints."),
    Screen("lesson", "learn.lesson", "Lesson", "school", "learn"),
    Screen("more", "more", "More", "menu", "more"),
    Screen("live", "live.screen", "Hands free", "videocam", "more", "A camera keeps the game's score."),
    Screen("big", "live.big_screen", "Big screen", "tv", "more", "Standings for the wall.", "laptop"),
    Screen("nights", "night.past_nights", "Past nights", "history", "more", "Look back or export.", "host"),
    Screen("my-set", "my_set.screen", "Learn my set", "style", "more", "Teach it your own tiles.", "host"),
)


def offered(visitor: Visitor) -> list[Screen]:
    allowed = {None: True, "host": visitor.is_host, "laptop": visitor.is_host and not visitor.alone}
    return [screen for screen in SCREENS if allowed[screen.only_for]]
