"""Draw: Block with a boneyard."""

from collections.abc import Mapping
from dataclasses import replace

from lastbone.game.games import block
from lastbone.game.rules import Game, Rules


def _build(top: int, options: Mapping[str, str]) -> Rules:
    return replace(block.GAME.build(top, options), game=GAME, drawing="until-able")


GAME = Game(
    "draw",
    "Draw",
    "One line with two ends. If you cannot play, you draw until you can.",
    usual_top=6,
    build=_build,
    options=block.GAME.options,
    presets=block.PRESETS,
)
