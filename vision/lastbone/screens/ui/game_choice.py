"""The game, set and house rules that this browser has chosen. Every screen shares the choice."""

from collections.abc import Callable

import htpy as h

from lastbone.game import GAMES, SETS, InputError, Option, Rules, rules_for
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import button, icon, select, sheet


def chosen_rules(ctx: Context) -> Rules:
    """Tonight's game, unless this browser has picked another since the night began, or shows a sample."""
    if lent := ctx.preference(_sample_game(ctx)):
        shots = ctx.store.drafts.shots(ctx.visitor.device, lent["slot"])
        if any(shot.photo == lent["photo"] for shot in shots):
            return rules_for(lent["game"], lent["top"], lent["options"])
    night = ctx.store.nights.tonight()
    kept = ctx.preference("game")
    if night and (not kept or kept["night"] != night.id):
        return rules_for(night.game, night.top, night.house_rules)
    try:
        return rules_for(kept["game"], kept["top"], kept["options"]) if kept else rules_for()
    except InputError:
        return rules_for()


def choose(ctx: Context, rules: Rules) -> None:
    night = ctx.store.nights.tonight()
    ctx.prefer("game", _as_json(rules) | {"night": night and night.id})
    ctx.prefer(_sample_game(ctx), None)


def choose_for_sample(ctx: Context, rules: Rules, slot: str, photo: str) -> None:
    """Lasts only while this screen shows that photo, so trying a sample never changes a real game."""
    ctx.prefer(_sample_game(ctx), _as_json(rules) | {"slot": slot, "photo": photo})


def _as_json(rules: Rules) -> dict[str, object]:
    return {"game": rules.name, "top": rules.top, "options": dict(rules.options)}


def _sample_game(ctx: Context) -> str:
    return f"sample on {ctx.screen}"


def game_button(ctx: Context, rules: Rules) -> h.Node:
    """Names the game, and opens the choices."""
    return [
        h.button(".game-button", ctx.opens("game"), type="button")[
            h.span[h.b[rules.title], f" · double-{rules.top}"], h.span(".change")["Change", icon("tune")]
        ],
        ctx.sheet_is("game")
        and sheet(ctx, "Your game", game_fields(ctx), button("Done", ctx.closes(), "main")),
    ]


def game_fields(
    ctx: Context,
    chosen: Callable[[Context], Rules] = chosen_rules,
    keep: Callable[[Context, Rules], None] = choose,
) -> tuple[h.Node, h.Node]:
    """The fields for the game and set, and those for its house rules."""

    def change(ctx: Context, what: str, value: str) -> None:
        old = chosen(ctx)
        if what == "game":
            keep(ctx, rules_for(value))
        elif what == "set":
            keep(
                ctx, rules_for(old.name, next((top for top in SETS if str(top) == value), None), old.options)
            )
        else:
            keep(ctx, rules_for(old.name, old.top, {**old.options, what: value}))

    def house_rule(option: Option, value: str) -> h.Element:
        choices = {**option.choices, value: option.choices.get(value, value)}
        return select(option.label, choices, value, ctx.on_value(change, option.name))

    rules, games = chosen(ctx), {name: game.title for name, game in GAMES.items()}
    which = h.div(".fields")[
        select("Game", games, rules.name, ctx.on_value(change, "game")),
        select("Set", {str(n): f"Double-{n}" for n in SETS}, str(rules.top), ctx.on_value(change, "set")),
    ]
    house_rules = [house_rule(option, rules.options[option.name]) for option in rules.game.options]
    return [which, h.p(".soft")[rules.game.summary]], house_rules
