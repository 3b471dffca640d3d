"""Whose turn it is. A camera cannot see a draw or a pass, so a person says."""

import htpy as h

from lastbone.screens.context import Context
from lastbone.screens.live.station import Station
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import chip, fold, name, note, row, select
from lastbone.store.topics import HOME

MOST_SEATS = 12


def turn_card(ctx: Context, station: Station) -> h.Node:
    names, turn = _names(ctx, station), station.live.state.turn
    counts = {str(count): str(count) for count in range(2, MOST_SEATS + 1)}
    chips = [
        chip(name(who), ctx.on_tap(_set, station.table, seat, len(names)), seat == turn)
        for seat, who in enumerate(names)
    ]
    return [
        turn is not None and turn < len(names) and note("info", h.b[name(names[turn])], " to play."),
        h.section(".card")[
            fold(
                "Whose turn is it?",
                h.p(".soft")["The camera cannot see a pass, so it follows one play from your tap."],
                row(chips),
                station.table == HOME and select("Players", counts, str(len(names)), ctx.on_value(_count)),
            )
        ],
    ]


def _names(ctx: Context, station: Station) -> list[str]:
    if station.table == HOME:
        return [f"Player {seat + 1}" for seat in range(ctx.memory.get("live seats", 4))]
    card = watched_card(ctx, station.table)
    return [p.name for p in card.players if card.current is None or p.plays_in(card.current.number)]


def _count(ctx: Context, seats: str) -> None:
    if seats in map(str, range(2, MOST_SEATS + 1)):
        ctx.memory["live seats"] = int(seats)


def _set(ctx: Context, table: int, seat: int, seats: int) -> None:
    if station := ctx.app.stations.get(table):
        station.set_turn(seat, seats)
