"""The game, set and house rules that this browser has chosen. Every screen shares the choice."""

from collections.abc import Mapping

import htpy as h

from lastbone.game import GAMES, SETS, InputError, Option, Rules, rules_for
from lastbone.web.ui.controls import button, close_sheet, icon, open_sheet, select, sheet, sheet_is
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap, on_value


def chosen_rules() -> Rules:
    """Tonight's game, unless this browser has picked another since the night began, or shows a sample."""
    now = tab()
    if lent := now.store.preferences.get(now.visitor.device, _sample_game()):
        shots = now.store.drafts.shots(now.visitor.device, lent["slot"])
        if any(shot.photo == lent["photo"] for shot in shots):
            return rules_for(lent["game"], lent["top"], lent["options"])
    night = now.store.nights.tonight()
    kept = now.store.preferences.get(now.visitor.device, "game")
    if night and (not kept or kept["night"] != night.id):
        return rules_for(night.game, night.top, night.house_rules)
    try:
        return rules_for(kept["game"], kept["top"], kept["options"]) if kept else rules_for()
    except InputError:
        return rules_for()


def choose(game: str, top: int | None = None, options: Mapping[str, str] | None = None) -> None:
    now, rules = tab(), rules_for(game, top, options)
    night = now.store.nights.tonight()
    choice = {"game": game, "top": rules.top, "options": dict(rules.options), "night": night and night.id}
    now.store.preferences.set(now.visitor.device, "game", choice)
    now.store.preferences.set(now.visitor.device, _sample_game(), None)


def choose_for_sample(rules: Rules, slot: str, photo: str) -> None:
    """Lasts only while this screen shows that photo, so trying a sample never changes a real game."""
    now = tab()
    lent = {
        "game": rules.name,
        "top": rules.top,
        "options": dict(rules.options),
        "slot": slot,
        "photo": photo,
    }
    now.store.preferences.set(now.visitor.device, _sample_game(), lent)


def _sample_game() -> str:
    return f"sample on {tab().screen}"


def game_button(rules: Rules) -> h.Node:
    """Names the game, and opens the choices."""
    return [
        h.button(".game-button", on_tap(open_sheet, "game"), type="button")[
            h.span[h.b[rules.title], f" · double-{rules.top}"], h.span(".change")["Change", icon("tune")]
        ],
        sheet_is("game")
        and sheet("Your game", game_fields(rules), button("Done", on_tap(close_sheet), "main")),
    ]


def game_fields(rules: Rules) -> h.Node:
    games = {name: game.title for name, game in GAMES.items()}
    sets = {str(top): f"Double-{top}" for top in SETS}
    return [
        h.div(".fields")[
            select("Game", games, rules.name, on_value(choose)),
            select("Set", sets, str(rules.top), on_value(_choose_set)),
        ],
        h.p(".soft")[rules.game.summary],
        [_house_rule(option, rules.options[option.name]) for option in rules.game.options],
    ]


def _house_rule(option: Option, value: str) -> h.Element:
    choices = {**option.choices, value: option.choices.get(value, value)}
    return select(option.label, choices, value, on_value(_choose_rule, option.name))


def _choose_set(top: str) -> None:
    rules = chosen_rules()
    choose(rules.name, next((known for known in SETS if str(known) == top), None), rules.options)


def _choose_rule(name: str, value: str) -> None:
    rules = chosen_rules()
    choose(rules.name, rules.top, {**rules.options, name: value})
