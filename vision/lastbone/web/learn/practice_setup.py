"""Choosing a practice game. The choice is its own, so it never changes how a real hand is scored."""

import secrets
from dataclasses import dataclass, replace

import htpy as h

from lastbone.coach.practice import Practice
from lastbone.game import GAMES, SETS, Rules, rules_for
from lastbone.web.learn.learner import learner_choices
from lastbone.web.learn.saved import save_practice
from lastbone.web.ui.controls import button, card, chip, columns, fold, row, select
from lastbone.web.ui.game_choice import chosen_rules
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import on_tap, on_value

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
        return (2, 3, 4) if self.rules.top == 6 or self.rules.own_lines else (2, 3, 4, 6, 8)


def setup() -> h.Element:
    plan = _plan()
    rules, players = plan.rules, min(plan.players, plan.table_sizes[-1])
    games = {name: game.title for name, game in GAMES.items()}
    sets = {str(top): f"Double-{top}" for top in SETS}
    house_rules = [
        select(option.label, option.choices, rules.options[option.name], on_value(_set_rule, option.name))
        for option in rules.game.options
    ]
    return columns(
        card(
            h.div(".fields")[
                select("Game", games, rules.name, on_value(_set_game)),
                select("Set", sets, str(rules.top), on_value(_set_top)),
            ],
            h.p(".soft")[rules.game.summary],
            fold("House rules and tiles", house_rules, learner_choices()),
        ),
        [
            card(
                h.h3["Players, with you"],
                row([chip(str(n), on_tap(_set_players, n), n == players) for n in plan.table_sizes]),
                h.h3["The computer"],
                row([chip(s.title(), on_tap(_set_strength, s), s == plan.strength) for s in _STRENGTHS]),
                h.p(".soft")[_STRENGTHS[plan.strength][rules.shape == "grid"]],
            ),
            button("Deal", on_tap(_deal), "main", "play_arrow"),
        ],
    )


def begin_practice(rules: Rules, players: int, strength: str) -> None:
    save_practice(Practice.start(rules, players, strength, secrets.randbits(48)))
    go_to("practice")


def choose_again(practice: Practice) -> None:
    _keep(_Plan(practice.match.rules, practice.match.players, practice.strength))
    save_practice(None)


def _plan() -> _Plan:
    return tab().remember("practice plan", lambda: _Plan(chosen_rules()))


def _keep(plan: _Plan) -> None:
    tab().memory["practice plan"] = plan


def _set_game(game: str) -> None:
    _keep(replace(_plan(), rules=rules_for(game)))


def _set_top(top: str) -> None:
    rules, known = _plan().rules, next((size for size in SETS if str(size) == top), None)
    _keep(replace(_plan(), rules=rules_for(rules.name, known, rules.options)))


def _set_rule(name: str, value: str) -> None:
    rules = _plan().rules
    _keep(replace(_plan(), rules=rules_for(rules.name, rules.top, {**rules.options, name: value})))


def _set_players(players: int) -> None:
    _keep(replace(_plan(), players=players))


def _set_strength(strength: str) -> None:
    _keep(replace(_plan(), strength=strength))


def _deal() -> None:
    plan = _plan()
    begin_practice(plan.rules, min(plan.players, plan.table_sizes[-1]), plan.strength)
