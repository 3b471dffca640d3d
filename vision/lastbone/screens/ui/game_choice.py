"""The game, set and house rules that this browser has chosen. Every screen shares the choice."""

from collections.abc import Callable
from typing import Any

import htpy as h

from lastbone.game import GAMES, SETS, InputError, Option, Rules, preset, preset_of, rules_for
from lastbone.screens.context import Context
from lastbone.screens.seam import home_round
from lastbone.screens.ui.controls import button, fold, icon, labelled, number_input, select, sheet
from lastbone.store.lines import NewRound

_OWN = "our own"
_RULES_SHOWN = 3
# The part whose photo each screen shows when there is no game night.
_SHOWN_PART = {"score": "hand", "table": "table", "child": "table", "round": "round"}


def chosen_rules(ctx: Context) -> Rules:
    """Tonight's game, unless this browser has picked another since the night began, or shows a sample."""
    if (part := _SHOWN_PART.get(ctx.screen)) and (lent := ctx.preference(f"sample in {part}")):
        lines = ctx.store.journal.lines(home_round(ctx.app), ctx.visitor.device)
        shown = [x.photo for x in lines if x.part == part and (x.photo or isinstance(x.said, NewRound))]
        if shown[-1:] == [lent["photo"]]:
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
    ctx.prefer(f"sample in {_SHOWN_PART.get(ctx.screen)}", None)


def choose_for_sample(ctx: Context, rules: Rules, part: str, photo: str) -> None:
    """Lasts only while that photo is shown, so trying a sample never changes a real game."""
    ctx.prefer(f"sample in {part}", _as_json(rules) | {"photo": photo})


def switch_game(ctx: Context, game: str) -> None:
    choose(ctx, _switched(ctx, chosen_rules(ctx), game))


def _as_json(rules: Rules) -> dict[str, Any]:
    return {"game": rules.name, "top": rules.top, "options": dict(rules.options)}


def _switched(ctx: Context, old: Rules, game: str) -> Rules:
    """A game comes back as it was last played. One that is new here keeps a set that was picked by hand."""
    played = (ctx.preference("games played") or {}) | {old.name: _as_json(old)}
    ctx.prefer("games played", played)
    if game in played:
        return rules_for(game, played[game]["top"], played[game]["options"])
    return rules_for(game, ctx.preference("set"))


def _differences(rules: Rules) -> str:
    """How a table's own rules differ from the standard ones."""
    chosen = ((option, rules.options[option.name]) for option in rules.game.options)
    return " ".join(
        f"{option.label}: {option.choices.get(value, value)}."
        for option, value in chosen
        if value != option.default
    )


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
    games: bool = True,
) -> tuple[h.Node, h.Node]:
    """The fields for the set, with the `games` unless they are shown elsewhere, and for the house rules."""

    def change(ctx: Context, what: str, value: str) -> None:
        old = chosen(ctx)
        if what == "game":
            keep(ctx, _switched(ctx, old, value))
        elif what == "set":
            ctx.prefer("set", top := next((top for top in SETS if str(top) == value), None))
            keep(ctx, rules_for(old.name, top, old.options))
        elif what == "preset":
            options = ctx.preference(f"own {old.name}") if value == _OWN else preset(old.name, value)
            keep(ctx, rules_for(old.name, old.top, options))
        elif value.strip():
            keep(ctx, new := rules_for(old.name, old.top, {**old.options, what: value}))
            if preset_of(new) is None:
                ctx.prefer(f"own {new.name}", dict(new.options))

    def house_rule(option: Option, value: str) -> h.Element:
        choices = {**option.choices, value: option.choices.get(value, value)}
        action = ctx.on_value(change, option.name)
        listed = select(option.label, choices, value, action)
        if not option.any_number:
            return listed
        box = number_input(
            option.name, None, data_change=action["data-change"], data_key=f"{option.name} {value}"
        )
        return h.div(".stack")[listed, labelled("Or another number", box)]

    rules, titles = chosen(ctx), {name: game.title for name, game in GAMES.items()}
    which = h.div(".fields")[
        games and select("Game", titles, rules.name, ctx.on_value(change, "game")),
        select("Set", {str(n): f"Double-{n}" for n in SETS}, str(rules.top), ctx.on_value(change, "set")),
    ]
    house_rules = [house_rule(option, rules.options[option.name]) for option in rules.game.options]
    named, presets = preset_of(rules), {each.name: each.title for each in rules.game.presets}
    presets |= {_OWN: "Our own"} if named is None or ctx.preference(f"own {rules.name}") else {}
    by_name = len(presets) > 1 and [
        select("House rules", presets, named.name if named else _OWN, ctx.on_value(change, "preset")),
        h.p(".soft")[
            named.differs if named else f"{_differences(rules)} Kept on this device, for this game."
        ],
        fold("How they differ", [h.p[h.b[f"{each.title}. "], each.differs] for each in rules.game.presets]),
    ]
    one_by_one = fold("Rule by rule", house_rules) if len(house_rules) > _RULES_SHOWN else house_rules
    return [which, h.p(".soft")[rules.game.summary]], [by_name, one_by_one]
