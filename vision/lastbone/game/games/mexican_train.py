"""Mexican Train."""

from collections.abc import Mapping

from lastbone.game.games.chicken_foot import BLANK_HALF, BLANK_PRESETS, DOUBLE_BLANK, double_blank
from lastbone.game.rules import STANDARD, Game, Option, Preset, Rules, or_fewer


def _hand_size(top: int, players: int) -> int:
    return or_fewer(5 if top == 6 else 10, top, players)


def _hand_size_by_players(top: int, players: int) -> int:
    return or_fewer(15 if players <= 4 else 12 if players <= 6 else 10 if players <= 8 else 8, top, players)


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return Rules(
        GAME,
        top,
        options,
        shape="trains",
        lead="countdown",
        drawing="one",
        hand_size=_hand_size if options["deal"] == "usual" else _hand_size_by_players,
        toes=int(options["cover-doubles"] == "yes"),
        public_trains=int(options["public-trains"]),
        mark_only_if_stuck=options["marker"] == "no-play",
        first_run=options["first-turn"] == "run",
        play_again=options["after-double"] == "play-again",
        sets_aside=options["engine"] == "set-aside",
        double_blank=double_blank(options),
        blank_half=int(options["blank-half"]),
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
        Option(
            "after-double",
            "After laying a double",
            {"turn-ends": "The turn ends", "play-again": "Play again"},
        ),
        Option(
            "engine", "The round's double is", {"set-aside": "Set aside", "drawn-for": "Dealt or drawn for"}
        ),
        Option("first-turn", "A first turn is", {"run": "As long a run as you like", "one": "One tile"}),
        Option(
            "deal", "Tiles each", {"usual": "10, or 5 on double-6", "by-players": "15 to 8, by table size"}
        ),
        DOUBLE_BLANK,
        BLANK_HALF,
    ),
    presets=(
        STANDARD,
        Preset(
            "common",
            "Common",
            "Whoever lays a double must cover it at once. "
            "2-4 players take 15 tiles each, 5-6 take 12, 7-8 take 10 and 9-10 take 8.",
            {"after-double": "play-again", "cover-doubles": "yes", "deal": "by-players"},
        ),
        Preset(
            "slow-start",
            "Slow start",
            "Everyone draws for the round's double, and a first turn is one tile.",
            {"engine": "drawn-for", "first-turn": "one"},
        ),
        *BLANK_PRESETS,
    ),
)
