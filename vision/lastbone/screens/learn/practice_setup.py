"""Choosing a practice game and keeping it. The choice never changes how a real hand is scored."""

import secrets
from collections.abc import Callable
from typing import NamedTuple, TypeVarTuple

import htpy as h

from lastbone.coach.practice import Practice, Taken
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import player_chips, seated
from lastbone.screens.ui.controls import button, card, chip, columns, fold, row, sheet
from lastbone.screens.ui.game_choice import chosen_rules, game_fields
from lastbone.screens.ui.learner import learner_choices

Ts = TypeVarTuple("Ts")
_STRENGTHS = {
    "easy": ("It plays any tile that fits.", "It remembers the last two tiles."),
    "medium": ("It always sheds its heaviest tile.", "It remembers the last seven tiles."),
    "strong": ("It plays as the coach does.", "It remembers every tile."),
}


class _Plan(NamedTuple):
    rules: Rules
    players: int = 2
    strength: str = "easy"


def setup(ctx: Context) -> h.Element:
    rules, players, strength = _plan(ctx)
    game, house_rules = game_fields(ctx, lambda ctx: _plan(ctx).rules, _set_rules)
    return columns(
        card(game, fold("House rules and tiles", house_rules, learner_choices(ctx))),
        [
            card(
                h.h3["Players, with you"],
                player_chips(ctx, rules, seated(rules, players), _set_players),
                h.h3["The computer"],
                row([chip(s.title(), ctx.on_tap(_set_strength, s), s == strength) for s in _STRENGTHS]),
                h.p(".soft")[_STRENGTHS[strength][rules.shape == "grid"]],
            ),
            button("Deal", ctx.on_tap(_deal, None), "main", "play_arrow"),
        ],
    )


def offer_practice(ctx: Context, rules: Rules) -> h.Node:
    """It asks before replacing a game that is under way."""
    kept, deal = saved_practice(ctx), ctx.on_tap(_deal, _Plan(rules))
    asking = kept is not None and sheet(
        ctx,
        "Replace your game?",
        h.p[f"Your practice game of {kept.match.rules.title} will be lost."],
        button("Carry on with it", ctx.link("practice"), "main"),
        button("Replace it", deal, "danger"),
    )
    return [
        button("Play a practice round", ctx.opens("replace") if kept else deal, "main", "smart_toy"),
        ctx.sheet_is("replace") and asking,
    ]


def saved_practice(ctx: Context) -> Practice | None:
    try:
        practice = Practice.from_json(ctx.preference("practice"))
        return practice if practice.states else None
    except (LookupError, TypeError, ValueError):  # none, damaged, or from a newer release
        return None


def save_practice(ctx: Context, practice: Practice | None) -> None:
    ctx.prefer("practice", practice and practice.to_json())


def change(ctx: Context, at: tuple[int, int], how: Callable[[Practice, *Ts], Practice], *args: *Ts) -> None:
    """Unless the game has moved on from that `Practice.moment`, so that a double tap makes one move."""
    ctx.close_sheet()
    if (practice := saved_practice(ctx)) and practice.moment == at:
        save_practice(ctx, how(practice, *args))


def take(ctx: Context, at: tuple[int, int], taken: Taken) -> None:
    change(ctx, at, Practice.take, taken)


def choose_again(ctx: Context) -> None:
    ctx.close_sheet()
    if practice := saved_practice(ctx):
        ctx.memory["practice plan"] = _Plan(practice.match.rules, practice.match.players, practice.strength)
        save_practice(ctx, None)


def _plan(ctx: Context) -> _Plan:
    return ctx.remember("practice plan", lambda: _Plan(chosen_rules(ctx)))


def _set_rules(ctx: Context, rules: Rules) -> None:
    ctx.memory["practice plan"] = _plan(ctx)._replace(rules=rules)


def _set_players(ctx: Context, players: int) -> None:
    ctx.memory["practice plan"] = _plan(ctx)._replace(players=players)


def _set_strength(ctx: Context, strength: str) -> None:
    ctx.memory["practice plan"] = _plan(ctx)._replace(strength=strength)


def _deal(ctx: Context, plan: _Plan | None) -> None:
    rules, players, strength = plan or _plan(ctx)
    save_practice(ctx, Practice.start(rules, seated(rules, players), strength, secrets.randbits(48)))
    ctx.go_to("practice")
