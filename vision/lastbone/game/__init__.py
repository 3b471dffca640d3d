"""Tiles, layouts and the rules of every game. Standard library only."""

from lastbone.game.errors import IllegalMoveError, InputError
from lastbone.game.games import DEFAULT_GAME, GAMES, preset, preset_of, rules_for
from lastbone.game.layout import Joint, Layout, Tag
from lastbone.game.rules import Game, Option, Preset, Rules
from lastbone.game.tiles import SETS, Tile, full_set, parse_tiles

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "SETS",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Joint",
    "Layout",
    "Option",
    "Preset",
    "Rules",
    "Tag",
    "Tile",
    "full_set",
    "parse_tiles",
    "preset",
    "preset_of",
    "rules_for",
]
