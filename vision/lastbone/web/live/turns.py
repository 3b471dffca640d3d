"""Whose turn it is. A camera cannot see a draw or a pass, so a person says."""

import htpy as h

from lastbone.web.live.station import HOME, Station, Stations
from lastbone.web.night.seat import watched_card
from lastbone.web.ui.controls import chip, fold, name, note, row, select
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap, on_value

MOST_SEATS = 12


def turn_card(station: Station) -> h.Node:
    names, turn = _names(station), station.live.state.turn
    counts = {str(count): str(count) for count in range(2, MOST_SEATS + 1)}
    chips = [
        chip(name(who), on_tap(_set, station.table, seat, len(names)), seat == turn)
        for seat, who in enumerate(names)
    ]
    return [
        turn is not None and turn < len(names) and note("info", h.b[name(names[turn])], " to play."),
        h.section(".card")[
            fold(
                "Whose turn is it?",
                h.p(".soft")["The camera cannot see a pass, so it follows one play from your tap."],
                row(chips),
                station.table == HOME and select("Players", counts, str(len(names)), on_value(_count)),
            )
        ],
    ]


def _names(station: Station) -> list[str]:
    if station.table == HOME:
        return [f"Player {seat + 1}" for seat in range(tab().memory.get("live seats", 4))]
    card = watched_card(station.table)
    return [p.name for p in card.players if card.current is None or p.plays_in(card.current.number)]


def _count(seats: str) -> None:
    if seats in map(str, range(2, MOST_SEATS + 1)):
        tab().memory["live seats"] = int(seats)


def _set(table: int, seat: int, seats: int) -> None:
    if station := tab().server.shared(Stations).get(table):
        station.set_turn(seat, seats)
