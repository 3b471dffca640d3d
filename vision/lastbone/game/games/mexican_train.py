"""Mexican Train."""

from collections.abc import Mapping

from lastbone.game.rules import Game, Option, Rules, or_fewer


def _hand_size(top: int, players: int) -> int:
    return or_fewer(5 if top == 6 else 10, top, players)


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return Rules(
        GAME,
        top,
        options,
        shape="trains",
        lead="countdown",
        drawing="one",
        hand_size=_hand_size,
        toes=int(options["cover-doubles"] == "yes"),
        public_trains=int(options["public-trains"]),
        mark_only_if_stuck=options["marker"] == "no-play",
    )


GAME = Game(
    "mexican-train",
    "Mexican Train",
    "Build your own train, play on public and marked ones, and keep your total low.",
    usual_top=12,
    build=_build,
    options=(
        Option(
            "marker",
            "A train gets a marker when its owner",
            {"no-fit": "Has nothing that fits it", "no-play": "Could play nowhere at all"},
        ),
        Option("public-trains", "Public trains", {"1": "One", "0": "None", "2": "Two", "3": "Three"}, True),
        Option("cover-doubles", "A double must be covered first", {"no": "No", "yes": "Yes"}),
    ),
)
