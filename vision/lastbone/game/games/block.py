"""Block: one line, and no drawing."""

from collections.abc import Mapping

from lastbone.game.rules import Game, Option, Rules

TARGET = Option(
    "target",
    "Play to",
    {"none": "The agreed rounds", "50": "50", "100": "100", "200": "200"},
    any_number=True,
)


def _hand_size(top: int, players: int) -> int:
    return 7 if players == 2 else 5


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return Rules(
        GAME,
        top,
        options,
        shape="line",
        lead="highest",
        drawing="never",
        hand_size=_hand_size,
        method="difference",
        target=None if options["target"] == "none" else int(options["target"]),
    )


GAME = Game(
    "block",
    "Block",
    "One line with two ends. If you cannot play, you pass.",
    usual_top=6,
    build=_build,
    options=(TARGET,),
)
