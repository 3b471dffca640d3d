"""Chicken Foot."""

from collections.abc import Mapping

from lastbone.game.rules import STANDARD, Game, Option, Preset, Rules, or_fewer

DOUBLE_BLANK = Option(
    "double-blank", "The double blank counts", {"0": "Nothing", "50": "50"}, any_number=True
)
BLANK_HALF = Option("blank-half", "Each blank half counts", {"0": "Nothing", "25": "25"})
BLANK_PRESETS = (
    Preset("fifty", "Double blank 50", "The double blank counts 50 against you.", {"double-blank": "50"}),
    Preset("blanks", "Costly blanks", "Every blank half counts 25 against you.", {"blank-half": "25"}),
)


def double_blank(options: Mapping[str, str]) -> int:
    return 2 * int(options["blank-half"]) or int(options["double-blank"])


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
        double_blank=double_blank(options),
        blank_half=int(options["blank-half"]),
        sets_aside=True,
    )


GAME = Game(
    "chicken-foot",
    "Chicken Foot",
    "One tile a turn, every double needs three toes, and the lowest total wins.",
    usual_top=9,
    build=_build,
    options=(
        Option("opening", "Tiles on the opening double", {"6": "Six", "4": "Four"}),
        DOUBLE_BLANK,
        BLANK_HALF,
    ),
    presets=(STANDARD, *BLANK_PRESETS),
)
