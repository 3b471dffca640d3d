"""Choosing a practice game. The choice is its own, so it never changes how a real hand is scored."""

import secrets
from dataclasses import dataclass, replace

import htpy as h

from lastbone.coach.practice import Practice
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.learn.saved import save_practice
from lastbone.screens.ui.controls import button, card, chip, columns, fold, row
from lastbone.screens.ui.game_choice import chosen_rules, game_fields
from lastbone.screens.ui.learner import learner_choices

_STRENGTHS = {
    "easy": ("It plays any tile that fits.", "It remembers the last two tiles."),
    "medium": ("It always sheds its heaviest tile.", "It remembers the last seven tiles."),
    "strong": ("It plays as the coach does.", "It remembers every tile."),
}


@dataclass(frozen=True)
class _Plan:
    rules: Rules
    players: int = 2
    strength: str = "easy"

    @property
    def table_sizes(self) -> tuple[int, ...]:
        if self.rules.partners:
            return (4,)
        return (2, 3, 4) if self.rules.top == 6 or self.rules.own_lines else (2, 3, 4, 6, 8)

    @property
    def seated(self) -> int:
        """The number of players asked for, or the nearest that these rules allow."""
        return min(max(self.players, self.table_sizes[0]), self.table_sizes[-1])


def setup(ctx: Context) -> h.Element:
    plan = _plan(ctx)
    rules, players = plan.rules, plan.seated
    game, house_rules = game_fields(ctx, lambda ctx: _plan(ctx).rules, _set_rules)
    return columns(
        card(game, fold("House rules and tiles", house_rules, learner_choices(ctx))),
        [
            card(
                h.h3["Players, with you"],
                row([chip(str(n), ctx.on_tap(_set_players, n), n == players) for n in plan.table_sizes]),
                h.h3["The computer"],
                row([chip(s.title(), ctx.on_tap(_set_strength, s), s == plan.strength) for s in _STRENGTHS]),
                h.p(".soft")[_STRENGTHS[plan.strength][rules.shape == "grid"]],
            ),
            button("Deal", ctx.on_tap(_deal), "main", "play_arrow"),
        ],
    )


def begin_practice(ctx: Context, rules: Rules, players: int, strength: str) -> None:
    save_practice(ctx, Practice.start(rules, players, strength, secrets.randbits(48)))
    ctx.go_to("practice")


def choose_again(ctx: Context, practice: Practice) -> None:
    _keep(ctx, _Plan(practice.match.rules, practice.match.players, practice.strength))
    save_practice(ctx, None)


def _plan(ctx: Context) -> _Plan:
    return ctx.remember("practice plan", lambda: _Plan(chosen_rules(ctx)))


def _keep(ctx: Context, plan: _Plan) -> None:
    ctx.memory["practice plan"] = plan


def _set_rules(ctx: Context, rules: Rules) -> None:
    _keep(ctx, replace(_plan(ctx), rules=rules))


def _set_players(ctx: Context, players: int) -> None:
    _keep(ctx, replace(_plan(ctx), players=players))


def _set_strength(ctx: Context, strength: str) -> None:
    _keep(ctx, replace(_plan(ctx), strength=strength))


def _deal(ctx: Context) -> None:
    plan = _plan(ctx)
    begin_practice(ctx, plan.rules, plan.seated, plan.strength)
