"""Block: one line, and no drawing."""

from collections.abc import Mapping

from lastbone.game.rules import STANDARD, Game, Option, Preset, Rules

TARGET = Option(
    "target",
    "Play to",
    {"none": "The agreed rounds", "50": "50", "100": "100", "200": "200"},
    any_number=True,
)
PARTNERS = Option("partners", "Partners", {"no": "Each for themselves", "yes": "Two teams of two"})
PRESETS = (
    STANDARD,
    Preset(
        "partners",
        "Partners",
        "Four players with 7 tiles each. Those who sit opposite score together.",
        {"partners": "yes"},
    ),
)


def _hand_size(top: int, players: int) -> int:
    return 7 if players == 2 else 5


def _build(top: int, options: Mapping[str, str]) -> Rules:
    partners = options["partners"] == "yes"
    return Rules(
        GAME,
        top,
        options,
        shape="line",
        lead="highest",
        drawing="never",
        hand_size=(lambda top, players: 7) if partners else _hand_size,
        partners=partners,
        method="difference",
        target=None if options["target"] == "none" else int(options["target"]),
    )


GAME = Game(
    "block",
    "Block",
    "One line with two ends. If you cannot play, you pass.",
    usual_top=6,
    build=_build,
    options=(TARGET, PARTNERS),
    presets=PRESETS,
)
