"""Concentration: a memory game with the tiles face down."""

from collections.abc import Mapping

from lastbone.game.rules import STANDARD, Game, Option, Preset, Rules


def _no_hand(top: int, players: int) -> int:
    return 0


def _build(top: int, options: Mapping[str, str]) -> Rules:
    by_pairs = options["scoring"] == "pairs"
    return Rules(
        GAME,
        top,
        options,
        shape="grid",
        lead="none",
        drawing="never",
        hand_size=_no_hand,
        method="pairs" if by_pairs else "last-pair",
        target=30 if by_pairs else 10,
    )


GAME = Game(
    "concentration",
    "Concentration",
    "Turn up two tiles, and keep them if they add up to twice the set's top number.",
    usual_top=6,
    build=_build,
    options=(
        Option(
            "scoring",
            "Scoring",
            {
                "pairs": "A point a pair, first to 30",
                "last-pair": "The last pair wins the round, first to 10",
            },
        ),
    ),
    presets=(
        STANDARD,
        Preset(
            "last-pair", "Last pair", "Whoever takes the last pair wins the round.", {"scoring": "last-pair"}
        ),
    ),
)
