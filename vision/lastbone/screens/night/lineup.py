"""For the next game: the same seats, shuffled tables, or a final."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

import htpy as h

from lastbone.night.lineups import finalists, partners_opposite, shuffled, staying
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import hall_standings
from lastbone.screens.context import Context
from lastbone.screens.night.names import numbered
from lastbone.screens.ui.controls import chip, name, row
from lastbone.store.records import Player

Way = Literal["same", "shuffle", "final"]


@dataclass
class Lineup:
    """`overruled` are those whom the host has put into the final, or taken out of it."""

    way: Way = "same"
    seed: float = 0
    overruled: set[int] = field(default_factory=set)

    def seats(self, cards: list[Scorecard]) -> list[list[Player]]:
        tables = [players for one in cards if (players := staying(one))]
        if self.way == "final":
            chosen = {player.id for player in finalists(cards)} ^ self.overruled
            return [partners_opposite(cards, [player for player in _ranked(cards) if player.id in chosen])]
        return shuffled(tables, Random(self.seed)) if self.way == "shuffle" and tables else tables


def lineup(ctx: Context, night: int) -> Lineup:
    return ctx.remember(f"lineup after {night}", Lineup)


def lineup_choices(ctx: Context, cards: list[Scorecard]) -> h.Node:
    night = cards[0].table.night
    plan = lineup(ctx, night)
    seats = plan.seats(cards)
    ways: dict[Way, str] = {"same": "Same seats", "shuffle": "Shuffle", "final": "A final"}
    if plan.way == "final":
        names = [
            chip(name(p.name), ctx.on_tap(_overrule, night, p.id), p in seats[0]) for p in _ranked(cards)
        ]
        shown: h.Node = [h.p["The leaders are ticked. Tap a name to put them in or out."], row(names)]
    else:
        shown = [
            [len(cards) > 1 and h.h3[name(one.table.name)], numbered([player.name for player in players])]
            for one, players in zip(filter(staying, cards), seats, strict=True)
        ]
    rescan = plan.way == "shuffle" and len(cards) > 1 and ctx.app.lan
    return [
        sum(len(staying(one)) for one in cards) > 2
        and row([chip(text, ctx.on_tap(_choose, night, way), way == plan.way) for way, text in ways.items()]),
        shown,
        rescan and h.p(".soft")["Whoever changes table scans its code, and is in their seat."],
    ]


def _ranked(cards: list[Scorecard]) -> list[Player]:
    return [standing.player for standing in hall_standings(cards) if standing.player.last_round is None]


def _choose(ctx: Context, night: int, way: Way) -> None:
    plan = lineup(ctx, night)
    plan.way, plan.seed = way, Random().random()


def _overrule(ctx: Context, night: int, player: int) -> None:
    lineup(ctx, night).overruled ^= {player}
