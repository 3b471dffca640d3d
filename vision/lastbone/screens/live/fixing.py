"""Putting one tile of a live table right. The correction lasts for the round."""

import htpy as h

from lastbone.api.live import LiveState
from lastbone.api.wording import sentences
from lastbone.game import parse_tiles
from lastbone.game.tiles import Values
from lastbone.screens.context import Attributes, Context
from lastbone.screens.live.station import Station
from lastbone.screens.ui.controls import button, card, chip, fold, note, sheet
from lastbone.screens.ui.tiles import keypad, tile


def fix(ctx: Context, state: LiveState, index: int) -> Attributes:
    return ctx.opens("live tile", state.numbers[index])


def tiles_card(ctx: Context, station: Station, state: LiveState, offered: list[int]) -> h.Node:
    def buttons(indexes: list[int]) -> h.Element:
        return h.div(".tile-row")[
            [
                h.button(".guess", fix(ctx, state, n), type="button")[tile(state.check.tiles[n], 30)]
                for n in indexes
            ]
        ]

    doubtful = [index for index in offered if state.check.reading.tiles[index].doubts]
    left_out = [
        h.div(".row")[
            tile(values, 30), "is not a tile.", chip("Undo", ctx.on_tap(_bring_back, station.table, number))
        ]
        for number, values in (
            station.live.dismissed.items() if station.shows_picture_to(ctx.visitor) else ()
        )
    ]
    return bool(offered or left_out) and card(
        left_out,
        doubtful and [h.p["The camera is not sure of these. Tap one to settle it."], buttons(doubtful)],
        fold(f"All {len(offered)} tiles", buttons(offered)),
        title="Something misread?",
    )


def fixing_sheet(ctx: Context, station: Station, state: LiveState, offered: list[int]) -> h.Node:
    index = next((n for n in offered if ctx.sheet_is("live tile", state.numbers[n])), None)
    if index is None:
        return None
    seen, which = state.check.reading.tiles[index], (station.table, state.numbers[index])
    return sheet(
        ctx,
        "Fix this tile",
        tile(seen.values, 52),
        [note("check", said) for said in sentences(seen.doubts)],
        h.p["Tap its two numbers. A blank is 0."],
        keypad(station.rules.top, ctx.on_value(_name, *which, station.rules.top)),
        h.div(".pair")[
            button("Not a tile", ctx.on_tap(_correct, *which, None), symbol="delete"),
            button("It's right", ctx.on_tap(_correct, *which, seen.values), symbol="check"),
        ],
    )


def _name(ctx: Context, table: int, number: int, top: int, typed: str) -> None:
    for named in parse_tiles(typed, top)[:1]:
        _correct(ctx, table, number, (named.high, named.low))


def _correct(ctx: Context, table: int, number: int, values: Values | None) -> None:
    if station := ctx.app.stations.get(table):
        station.correct(number, values)
    ctx.close_sheet()


def _bring_back(ctx: Context, table: int, number: int) -> None:
    if station := ctx.app.stations.get(table):
        station.bring_back(number)
