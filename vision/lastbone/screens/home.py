"""Home is my game. With none on, it offers the camera and a game to start."""

import htpy as h

from lastbone.api.samples import samples
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.my_game import my_game
from lastbone.screens.night import screen as game_on
from lastbone.screens.night.setup import play_again
from lastbone.screens.night.table import last_seen, shutter
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.ui.controls import button, columns
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.tiles import tile

_CHAIN = ((15, 7), (7, 7), (7, 12), (12, 3))
_SAMPLES = ("hand-numerals", "table-long-beach-bones", "rack-and-table", "three-hands")


def show(ctx: Context) -> h.Node:
    game, store = my_game(ctx), ctx.store
    if game.card or ctx.number("table"):
        return game_on.show(ctx)
    hero = h.header(".hero")[
        h.div[h.h1["Last Bone"], h.p["You play the dominoes. The camera does the counting."]],
        h.div(".chain", aria_hidden="true")[[tile(ctx, v, 34, upright=v[0] == v[1]) for v in _CHAIN]],
    ]
    starting: h.Node = ctx.visitor.is_host and [
        [play_again(ctx, Scorecard(store.sheets(last.id)[0])) for last in store.nights.newest_first()[:1]],
        button("Start a game", ctx.link("night"), symbol="groups"),
    ]
    trying = sample_picker(ctx, [sample for sample in samples() if sample.path.stem in _SAMPLES])
    return [
        waiting_cards(ctx),
        hero,
        columns([shutter(game), starting, game_button(ctx, game.rules), last_seen(ctx, game)], trying),
    ]
