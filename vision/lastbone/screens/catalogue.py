"""Every screen of the app, in the order that Home lists them. Each is imported when it is first opened."""

from typing import NamedTuple

from lastbone.night.visitor import Visitor


class Screen(NamedTuple):
    """`module` has its `show(ctx)`. With a `blurb` it is listed on Home, and with `short` in the bar."""

    path: str
    module: str
    title: str
    icon: str
    blurb: str = ""
    short: str = ""
    host_only: bool = False
    wide: bool = False
    needs_laptop: bool = False


SCREENS = (
    Screen("home", "home", "Home", "home", short="Home"),
    Screen("score", "score", "Score a hand", "photo_camera", "One photo, and it is added up.", "Score"),
    Screen(
        "table",
        "table.screen",
        "Check the table",
        "table_restaurant",
        "Open ends, wrong plays, and where you can go.",
        "Table",
    ),
    Screen(
        "live",
        "live.screen",
        "Live table",
        "videocam",
        "A camera follows the round as it is played.",
        "Live",
        needs_laptop=True,
    ),
    Screen(
        "night", "night.screen", "Game night", "groups", "Keep score for a table, or a whole hall.", "Night"
    ),
    Screen("help", "learn.can_i_go", "Can I go?", "help", "Help with your turn, a step at a time."),
    Screen("learn", "learn.hub", "Learn", "school", "Lessons, and practice against the computer.", "Learn"),
    Screen("lesson", "learn.lesson", "Lesson", "school"),
    Screen("practice", "learn.practice", "Practice", "smart_toy"),
    Screen(
        "big",
        "night.big_screen",
        "Big screen",
        "tv",
        "Standings for the wall.",
        host_only=True,
        wide=True,
        needs_laptop=True,
    ),
    Screen(
        "nights", "night.past_nights", "Past nights", "history", "Look back, print or export.", host_only=True
    ),
    Screen(
        "my-set",
        "my_set.screen",
        "Learn my set",
        "school",
        "Teach the camera your own tiles.",
        host_only=True,
    ),
)


def offered(visitor: Visitor) -> list[Screen]:
    return [
        screen
        for screen in SCREENS
        if (visitor.is_host or not screen.host_only) and not (visitor.alone and screen.needs_laptop)
    ]
