"""The games on offer. To add one, write its file and list it here."""

from collections.abc import Mapping
from types import MappingProxyType

from lastbone.game.errors import InputError
from lastbone.game.games import (
    all_fives,
    block,
    chicken_foot,
    concentration,
    draw,
    long_beach_bones,
    mexican_train,
)
from lastbone.game.rules import Game, Preset, Rules
from lastbone.game.tiles import SETS

DEFAULT_GAME = long_beach_bones.GAME.name
GAMES: Mapping[str, Game] = MappingProxyType(
    {
        module.GAME.name: module.GAME
        for module in (long_beach_bones, chicken_foot, mexican_train, block, draw, all_fives, concentration)
    }
)


def rules_for(
    game: str = DEFAULT_GAME, top: int | None = None, options: Mapping[str, object] | None = None
) -> Rules:
    """A game's rules on the double-`top` set (default: its usual one), with any house rules."""
    if game not in GAMES:
        raise InputError(f"There is no game called {game!r}. Choose from {', '.join(GAMES)}.")
    if top is not None and top not in SETS:
        raise InputError(f"There is no double-{top} set. Choose from {', '.join(map(str, SETS))}.")
    found = GAMES[game]
    known = {option.name: option for option in found.options}
    chosen = {name: option.default for name, option in known.items()}
    for name, value in (options or {}).items():
        if name not in known:
            raise InputError(f"{found.title} has no house rule {name!r}. It has: {', '.join(known)}.")
        chosen[name] = known[name].checked(value)
    return found.build(top or found.usual_top, chosen)


def preset(game: str, name: str) -> dict[str, str]:
    """The house rules of one of a game's presets, to pass as `options`."""
    known = {each.name: each for each in rules_for(game).game.presets}
    if name not in known:
        raise InputError(f"{GAMES[game].title} has no preset {name!r}. It has: {', '.join(known)}.")
    return dict(known[name].options)


def preset_of(rules: Rules) -> Preset | None:
    """The preset that has exactly these house rules, if one does."""
    alike = (p for p in rules.game.presets if rules_for(rules.name, rules.top, p.options) == rules)
    return next(alike, None)
