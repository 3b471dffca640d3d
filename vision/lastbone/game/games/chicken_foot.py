"""Chicken Foot."""

from collections.abc import Mapping

from lastbone.game.rules import Game, Option, Rules, or_fewer


def _hand_size(top: int, players: int) -> int:
    return or_fewer(6 if top == 6 else 12, top, players)


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return Rules(
        GAME,
        top,
        options,
        shape="feet",
        lead="countdown",
        drawing="one",
        hand_size=_hand_size,
        opening=int(options["opening"]),
        toes=3,
        double_blank=int(options["double-blank"]),
    )


GAME = Game(
    "chicken-foot",
    "Chicken Foot",
    "One tile a turn, every double needs three toes, and the lowest total wins.",
    usual_top=9,
    build=_build,
    options=(
        Option("opening", "Tiles on the opening double", {"6": "Six", "4": "Four"}),
        Option("double-blank", "The double blank counts", {"0": "Nothing", "50": "50"}),
    ),
)
