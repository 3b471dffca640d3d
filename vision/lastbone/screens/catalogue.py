"""Every screen of the app. Each is imported when it is first opened."""

from typing import NamedTuple

from lastbone.night.visitor import Visitor


class Screen(NamedTuple):
    """`module` has its `show(ctx)`. It is `under` one of the bar's places, and listed by its `blurb`."""

    path: str
    module: str
    title: str
    icon: str
    under: str
    blurb: str = ""
    host_only: bool = False
    wide: bool = False
    needs_laptop: bool = False


SCREENS = (
    Screen("home", "home", "Home", "home", "home"),
    Screen("score", "score", "Score a hand", "photo_camera", "home"),
    Screen(
        "table",
        "table.screen",
        "My turn",
        "table_restaurant",
        "home",
        "What can I play?",
    ),
    Screen("round", "sweep.screen", "Round end", "flag", "home"),
    Screen("night", "night.screen", "Home", "home", "home"),
    Screen("learn", "learn.hub", "Learn", "school", "learn"),
    Screen("first-game", "learn.first_game", "First game", "flag", "learn", "A real round, step by step."),
    Screen("child", "learn.child", "A child's turn", "child_care", "learn", "It needs no reading."),
    Screen("practice", "learn.practice", "Practice", "smart_toy", "learn", "Play the computer, with hints."),
    Screen("lesson", "learn.lesson", "Lesson", "school", "learn"),
    Screen("more", "more", "More", "menu", "more"),
    Screen(
        "live",
        "live.screen",
        "Hands free",
        "videocam",
        "more",
        "A camera follows the game, and keeps its score.",
    ),
    Screen(
        "big",
        "live.big_screen",
        "Big screen",
        "tv",
        "more",
        "Standings for the wall.",
        True,
        wide=True,
        needs_laptop=True,
    ),
    Screen(
        "nights", "night.past_nights", "Past nights", "history", "more", "Look back, print or export.", True
    ),
    Screen(
        "my-set", "my_set.screen", "Learn my set", "style", "more", "Teach the camera your own tiles.", True
    ),
)


def offered(visitor: Visitor) -> list[Screen]:
    return [
        screen
        for screen in SCREENS
        if (visitor.is_host or not screen.host_only) and not (visitor.alone and screen.needs_laptop)
    ]
