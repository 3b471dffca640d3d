"""Long Beach Bones, as written down by Cameron M. Bailey in 2022."""

from collections.abc import Mapping

from lastbone.game.rules import STANDARD, Game, Option, Preset, Rules, leaving_a_third

_WRITTEN_HAND_SIZES = {
    (6, 2): 7,
    (15, 4): 14,
    (15, 5): 14,
    (15, 6): 14,
    (15, 8): 10,
    (15, 9): 10,
    (15, 10): 9,
}


def _hand_size(top: int, players: int) -> int:
    return _WRITTEN_HAND_SIZES.get((top, players), min(14, leaving_a_third(top, players)))


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return Rules(
        GAME,
        top,
        options,
        shape="feet",
        lead="unused-double",
        drawing="one-may-keep",
        hand_size=_hand_size,
        opening={6: 4, 9: 6}.get(top, 8),
        toes=3,
        several="may" if options["toes"] == "may-stop" else "must",
        last_bone=True,
        double_blank=50,
    )


GAME = Game(
    "long-beach-bones",
    "Long Beach Bones",
    "Every double needs three toes, the double blank costs 50, and the lowest total wins.",
    usual_top=15,
    build=_build,
    options=(
        Option(
            "toes",
            "Holding several toes",
            {"may-stop": "You may stop after one", "must-lay-all": "You must lay them all"},
        ),
    ),
    presets=(
        STANDARD,
        Preset("all-toes", "All toes", "You must lay every toe that you hold.", {"toes": "must-lay-all"}),
    ),
)
