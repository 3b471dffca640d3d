"""All Fives: Draw with a spinner, scored as it is played."""

from collections.abc import Mapping
from dataclasses import replace

from lastbone.game.games import block, draw
from lastbone.game.rules import Game, Option, Rules


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return replace(
        draw.GAME.build(top, options),
        game=GAME,
        shape="spinner",
        method="fives-by-tile" if options["rounding"] == "tile" else "fives-by-hand",
        own_lines=options["lines"] == "own",
    )


GAME = Game(
    "all-fives",
    "All Fives",
    "Score whenever the ends add up to a multiple of five.",
    usual_top=6,
    build=_build,
    options=(
        Option("lines", "Where you may play", {"shared": "On any end", "own": "On your own line"}),
        Option("rounding", "Round to the nearest five", {"tile": "Each tile", "hand": "Each hand"}),
        Option("target", "Play to", {"100": "100", "150": "150", "250": "250"}, any_number=True),
        block.PARTNERS,
    ),
    presets=block.PRESETS,
)
