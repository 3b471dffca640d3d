"""Putting one tile of a live table right. The correction lasts while the tile stays on the table."""

import htpy as h

from lastbone.api.live import LiveState
from lastbone.camera.reading import Values
from lastbone.game import parse_tiles
from lastbone.web.live.station import Station, Stations
from lastbone.web.ui.controls import button, card, close_sheet, fold, note, open_sheet, sheet, sheet_is
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import Attributes, on_tap, on_value
from lastbone.web.ui.tiles import keypad, tile


def fix(state: LiveState, index: int) -> Attributes:
    return on_tap(open_sheet, "live tile", state.numbers[index])


def tiles_card(state: LiveState, offered: list[int]) -> h.Node:
    def buttons(indexes: list[int]) -> h.Element:
        return h.div(".tile-row")[
            [
                h.button(".guess", fix(state, n), type="button")[tile(state.check.tiles[n], 30)]
                for n in indexes
            ]
        ]

    doubtful = [index for index in offered if state.check.reading.tiles[index].doubts]
    return bool(offered) and card(
        doubtful and [h.p["The camera is not sure of these. Tap one to settle it."], buttons(doubtful)],
        fold(f"All {len(offered)} tiles", buttons(offered)),
        title="Something misread?",
    )


def fixing_sheet(station: Station, state: LiveState, offered: list[int]) -> h.Node:
    index = next((n for n in offered if sheet_is("live tile", state.numbers[n])), None)
    if index is None:
        return None
    seen, which = state.check.reading.tiles[index], (station.table, state.numbers[index])
    return sheet(
        "Fix this tile",
        tile(seen.values, 52),
        [note("check", doubt) for doubt in seen.doubts],
        h.p["Tap its two numbers. A blank is 0."],
        keypad(station.rules.top, on_value(_name, *which, station.rules.top)),
        h.div(".pair")[
            button("Not a tile", on_tap(_correct, *which, None), symbol="delete"),
            button("It's right", on_tap(_correct, *which, seen.values), symbol="check"),
        ],
    )


def _name(table: int, number: int, top: int, typed: str) -> None:
    for named in parse_tiles(typed, top)[:1]:
        _correct(table, number, (named.high, named.low))


def _correct(table: int, number: int, values: Values | None) -> None:
    if station := tab().server.shared(Stations).get(table):
        station.correct(number, values)
    close_sheet()
