"""Home is my game: the round, the standings, and one camera button."""

import time

import htpy as h

from lastbone.api.samples import samples
from lastbone.game.words import either
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import by_side, table_standings
from lastbone.play.table import TOO_OLD
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_game, my_round
from lastbone.screens.night.recap import recap_card
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.night.words import round_title
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.seam import station_at
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import button, chip, columns, door, icon, name, row
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, gallery
from lastbone.screens.ui.tiles import tile
from lastbone.screens.ui.voice import announced, read_aloud

_CHAIN = ((15, 7), (7, 7), (7, 12), (12, 3))
_SAMPLES = ("hand-numerals", "table-long-beach-bones", "rack-and-table", "three-hands")


def show(ctx: Context) -> h.Node:
    game = my_game(ctx)
    return _game_on(ctx, game, game.card) if game.card else _no_game(ctx, game)


def _no_game(ctx: Context, game: MyGame) -> h.Node:
    hero = h.header(".hero")[
        h.div[h.h1["Last Bone"], h.p["You play the dominoes. The camera does the counting."]],
        h.div(".chain", aria_hidden="true")[[tile(ctx, v, 34, upright=v[0] == v[1]) for v in _CHAIN]],
    ]
    start = ctx.visitor.is_host and button("Start a game", ctx.link("night"), symbol="groups")
    trying = sample_picker(ctx, [sample for sample in samples() if sample.path.stem in _SAMPLES])
    return [
        hero,
        columns([_camera(game), start, game_button(ctx, game.rules), _last_seen(ctx, game)], trying),
    ]


def _game_on(ctx: Context, game: MyGame, card: Scorecard) -> h.Node:
    line, me, scores = game.line, game.me, ctx.link("night", table=game.table)
    missing = [player.name for player in line.missing] if line else []
    waiting = 0 < len(missing) < len(game.playing) and f"Waiting for {either(missing, 'and')}."
    if line is None:
        onward = button("See who won", scores, symbol="trophy")
    elif me is None and not ctx.visitor.is_host:
        onward = button("Take your seat", scores, symbol="chair")
    else:
        onward = button("Enter scores by hand", scores, symbol="edit")
    recap = line is not None and not waiting and recap_card(ctx, card, line.number - 1)
    return [
        waiting_cards(ctx),
        _tables(ctx, card),
        h.header(".hero.playing")[
            h.h1[round_title(card)],
            h.p[
                me is not None and [h.b[name(me.name)], " · "],
                name(card.table.name),
                f" · {card.rules.title}",
            ],
            waiting and h.p[waiting],
        ],
        columns([_camera(game)], [_standings(game, card), recap, onward, _last_seen(ctx, game)]),
    ]


def _camera(game: MyGame) -> h.Element:
    where = game.where.to("grid" if game.rules.shape == "grid" else "any")
    return h.div(".photo-buttons")[
        h.button(".shutter", camera(where), type="button", aria_label="Take a photo")[
            icon("photo_camera"),
            h.span[
                h.b["Take a photo"], h.span["of a hand, the table, your rack with it, or the round's end"]
            ],
        ],
        button("Choose a photo", gallery(where), "quiet", "image"),
    ]


def _standings(game: MyGame, card: Scorecard) -> h.Element:
    rows = by_side(table_standings(card))
    words = " ".join(f"{row.name}, {row.score}." for row in rows)
    return h.section(".card.standings", announced(f"{round_title(card)}. {words}"))[
        h.header[
            h.h2["Standings"],
            h.span(".soft")["Lowest wins" if card.rules.lowest_wins else "Highest wins"],
            read_aloud(words, "Read the scores to me"),
        ],
        h.ol[
            [
                h.li(class_={"first": row.place == 1, "me": game.me in row.side})[
                    h.span(".place")[row.place], name(row.name), h.b[str(row.score)]
                ]
                for row in rows
            ]
        ],
    ]


def _last_seen(ctx: Context, game: MyGame) -> h.Node:
    seen_at, station = my_round(ctx, game).table_seen_at, station_at(ctx.app, game.table)
    filming = station is not None and station.is_filming
    if seen_at is None or (time.time() - seen_at > TOO_OLD and not filming):
        return None
    source = "From the live table" if filming else ["Seen ", ago(seen_at)]
    return door(ctx.link("table"), "table_restaurant", "My turn", source)


def _tables(ctx: Context, card: Scorecard) -> h.Node:
    tables = ctx.store.tables.of(card.table.night) if ctx.visitor.is_host else []
    chips = [chip(name(t.name), ctx.link("home", table=t.id), t.id == card.table.id) for t in tables]
    return len(chips) > 1 and row(chips)
