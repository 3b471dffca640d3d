"""Home during a game: the round, the camera, who is still to come, and the scorecard."""

import time

import htpy as h

from lastbone.game.words import either
from lastbone.night.clashes import round_clashes
from lastbone.night.openings import opening_double
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.play.table import TOO_OLD
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_round
from lastbone.screens.night.camera_offer import camera_offer
from lastbone.screens.night.certificate import certificate_button
from lastbone.screens.night.champion import celebration, table_win
from lastbone.screens.night.grid import scorecard
from lastbone.screens.night.hand_entry import last_hand, my_hand, roll
from lastbone.screens.night.history import late_changes
from lastbone.screens.night.opening import how_it_opens
from lastbone.screens.night.recap import recap_card, undo_round
from lastbone.screens.night.setup import play_again
from lastbone.screens.night.words import round_title
from lastbone.screens.seam import station_at
from lastbone.screens.seat import in_a_hall, seating
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import button, chip, columns, door, icon, name, note, reveal, row
from lastbone.screens.ui.photo import camera, gallery
from lastbone.screens.ui.tiles import tile
from lastbone.screens.ui.voice import announced
from lastbone.store.records import Player


def table_view(ctx: Context, game: MyGame, score: Scorecard) -> h.Node:
    is_host, line, me = ctx.visitor.is_host, score.current, None if score.put_away else game.me
    problems = [
        (x.number, text) for x in score.rounds for text in (x.problem, *round_clashes(score, x.number))
    ]
    warnings = [note("problem", h.b[f"Round {number}. "], text) for number, text in problems if text]
    if line is None:
        play: h.Node = [
            score.put_away and note("info", "This game is closed. Reopen it to change anything."),
            score.over and (celebration(table_win(ctx, score)) or note("info", "No round was finished.")),
            not score.put_away and [play_again(ctx, score), _last_round(ctx, score), shutter(game)],
            certificate_button(ctx, [score]),
        ]
    elif len(score.players) < score.rules.fewest_players:
        play = note("check", "This game needs another player. Add one under Players and rounds.")
    else:
        counting = any(cell.result for cell in line.cells.values())
        play = [
            play_again(ctx, score),
            is_host and last_hand(ctx, score, line),
            shutter(game),
            not counting and _before_play(ctx, score, line),
            roll(ctx, score, line) if is_host else me is not None and my_hand(ctx, score, me, line),
            last_seen(ctx, game),
        ]
    tables = ctx.store.tables.of(score.table.night) if is_host else []
    saved = line and me and not is_host and len(line.cells[me.id].results)
    return [
        reveal([str((line and line.number, me and me.id, saved))]),
        len(tables) > 1
        and row([chip(name(t.name), ctx.link("home", table=t.id), t.id == score.table.id) for t in tables]),
        _hero(ctx, score, me),
        me is not None and _where_to_go(ctx, score, me),
        warnings,
        columns(
            play,
            [
                scorecard(ctx, score),
                late_changes(ctx, score),
                _host_buttons(ctx, score) if is_host else _seat_button(ctx, me),
            ],
        ),
    ]


def shutter(game: MyGame) -> h.Element:
    where = game.where.to("grid" if game.rules.shape == "grid" else "any")
    return h.div(".photo-buttons")[
        h.button(".shutter", camera(where), type="button", aria_label="Take a photo")[
            icon("photo_camera"),
            h.span[h.b["Take a photo"], h.span["of a hand, the tiles in play, or the round's end"]],
        ],
        button("Choose a photo", gallery(where), "quiet", "image"),
    ]


def last_seen(ctx: Context, game: MyGame) -> h.Node:
    seen_at, station = my_round(ctx, game).table_seen_at, station_at(ctx.app, game.table)
    filming = station is not None and station.is_filming
    if seen_at is None or (time.time() - seen_at > TOO_OLD and not filming):
        return None
    source = "From the live table" if filming else ["Seen ", ago(seen_at)]
    return door(ctx.link("table"), "table_restaurant", "My turn", source)


def _hero(ctx: Context, score: Scorecard, me: Player | None) -> h.Element:
    line, table = score.current, score.table
    double, missing = line and opening_double(score, line.number), line.missing if line else ()
    started = line is not None and any(cell.result for cell in line.cells.values())
    return h.header(".hero.playing")[
        h.div[
            h.h1[round_title(score)],
            h.p[
                me is not None and [h.b[name(me.name)], " · "],
                in_a_hall(ctx, score) and [name(table.name), " · "],
                score.rules.title,
                f" · First to {table.target}" if table.target else "",
            ],
            started
            and bool(missing)
            and h.p[h.b[f"Still to come: {either([p.name for p in missing], 'and')}"]],
        ],
        isinstance(double, int) and tile(ctx, (double, double)),
    ]


def _where_to_go(ctx: Context, score: Scorecard, me: Player) -> h.Node:
    """For someone whose phone has followed them here from a table that is no longer in play."""
    if not ctx.visitor.followed or any(entry.player == me.id for entry in score.sheet.entries):
        return None
    here, place = score.table.name, ctx.store.tables.with_key(score.table.key)[0].name
    text = f"You are in “{here}”. Go to {place}." if here != place else f"Your seat is at {place} now."
    return h.div(announced(text))[note("check", h.b[text], " There is no need to scan again.")]


def _before_play(ctx: Context, score: Scorecard, line: RoundLine) -> h.Node:
    """Gives way to the hands once they start coming in."""
    return [_last_round(ctx, score), camera_offer(ctx, score), how_it_opens(ctx, score, line.number)]


def _last_round(ctx: Context, score: Scorecard) -> h.Node:
    number = score.current.number - 1 if score.current else score.finished_rounds
    return recap_card(ctx, score, number, undo_round(ctx, score, number))


def _host_buttons(ctx: Context, score: Scorecard) -> h.Node:
    table, hall = score.table.id, in_a_hall(ctx, score) and not ctx.visitor.alone
    looking_back = button("Print, export or close", ctx.link("nights", night=score.table.night), "quiet")
    if score.put_away:
        return [
            bool(ctx.store.nights.tonight()) and button("To tonight's game", ctx.link("home")),
            looking_back,
        ]
    return [
        hall
        and h.div(".pair")[
            button("Join codes", ctx.link("night", table=table, view="codes"), symbol="qr_code_2"),
            button("Big screen", ctx.link("big"), symbol="tv"),
        ],
        h.div(".pair")[
            button("Players and rounds", ctx.link("night", table=table, view="manage"), symbol="edit"),
            button("New game", ctx.link("night", table=table, view="again"), symbol="add"),
        ],
        looking_back,
    ]


def _seat_button(ctx: Context, me: Player | None) -> h.Element:
    if me is None:
        return button("Take a seat", ctx.link("home"))
    return button(["I am not ", name(me.name)], ctx.calls(seating(ctx).leave_seat), "quiet")
