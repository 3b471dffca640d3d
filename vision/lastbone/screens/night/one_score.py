"""One player's score in one round: its photo, its history, and ways to change it."""

import htpy as h

from lastbone.night.clashes import round_clashes
from lastbone.night.scorecard import Cell, RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.hand_entry import hand_entry, points_in_play
from lastbone.screens.night.posting import post_score
from lastbone.screens.night.words import clock_time, describe
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note
from lastbone.screens.ui.photo import photo_url
from lastbone.screens.ui.tiles import tile_row
from lastbone.store.records import Entry, Player


def score_view(ctx: Context, score: Scorecard, player: Player, line: RoundLine) -> h.Node:
    cell, number = line.cells[player.id], line.number
    editable = keeper(ctx).may_score(player) and player.plays_in(number)
    title = "Change it" if cell.result else "What was left"
    changes = editable and [
        cell.result is None and points_in_play(score, player, number),
        hand_entry(ctx, score, player, number, title),
        cell.result is not None and points_in_play(score, player, number),
        _rare_changes(ctx, score, player, line),
    ]
    as_it_stands = [
        _points(score, cell, line),
        ctx.visitor.is_host and cell.result is not None and _next_player(ctx, line),
        [note("problem", text) for text in filter(None, [line.problem, *round_clashes(score, number)])],
        _photos(cell),
    ]
    history = _history(ctx, score, player, cell, editable)
    return [
        heading(name(player.name), f"Round {number}", ctx.link("night", table=player.table)),
        columns([as_it_stands, history], changes)
        if cell.result
        else columns([as_it_stands, changes], history),
        not editable and not cell.history and not cell.averaged and note("info", "Nothing has been entered."),
    ]


def _points(score: Scorecard, cell: Cell, line: RoundLine) -> h.Node:
    if cell.averaged:
        return note("info", f"This round was missed, so it counts as the table's average: {cell.points}.")
    if cell.result is None:
        return None
    known = cell.points is not None
    return h.section(".total")[
        known and h.div(".figure")[h.strong[(cell.points or 0) + cell.in_play], h.span["this round"]],
        h.p[describe(cell.result, score.rules), ". The points follow when every hand is in." * (not known)],
        tile_row(cell.result.tiles),
    ]


def _next_player(ctx: Context, line: RoundLine) -> h.Node:
    return [
        button(["Next: ", name(player.name)], open_score(ctx, player, line.number), "main", "arrow_forward")
        for player in line.missing[:1]
    ]


def _photos(cell: Cell) -> h.Node:
    latest = next((entry.photos for entry in reversed(cell.results) if entry.photos), ())
    return [h.img(".photo", src=photo_url(photo), alt="The photo that was scored") for photo in latest]


def _rare_changes(ctx: Context, score: Scorecard, player: Player, line: RoundLine) -> h.Element:
    may_sit_out = ctx.visitor.is_host and not line.cells[player.id].away
    return h.div(".row.centred")[
        may_sit_out and button("Sat this round out", post_score(player, line.number, "away"), "quiet"),
        score.rules.last_bone
        and line is score.current
        and button("Forgot “Last Bone!”: draw one", post_score(player, line.number, "silent"), "quiet"),
    ]


def _history(ctx: Context, score: Scorecard, player: Player, cell: Cell, editable: bool) -> h.Node:
    def item(entry: Entry) -> h.Element:
        replaced = entry in cell.results[:-1]
        state = " · undone" if entry.undone_at else " · replaced" if replaced else ""
        text = describe(entry, score.rules)
        undo = ctx.on_tap(set_undone, entry.token, not entry.undone_at)
        return h.li[
            h.div[
                h.s[text] if state else h.b[text],
                h.small(".soft")[
                    clock_time(entry.made_at),
                    " by ",
                    "the host" if entry.by_host else name(player.name),
                    state,
                ],
            ],
            editable and not replaced and chip("Bring back" if entry.undone_at else "Undo", undo),
        ]

    return bool(cell.history) and card(
        h.ol(".history")[[item(entry) for entry in reversed(cell.history)]], title="History"
    )


def set_undone(ctx: Context, token: str, undone: bool) -> None:
    keeper(ctx).set_undone(token, undone)
