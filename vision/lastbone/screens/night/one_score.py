"""One player's score in one round: its photo, its history, and ways to change it."""

import htpy as h

from lastbone.night.clashes import round_clashes
from lastbone.night.scorecard import Cell, RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.hand_entry import ways_in
from lastbone.screens.night.history import history
from lastbone.screens.night.posting import post_score
from lastbone.screens.night.words import describe
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import (
    button,
    card,
    columns,
    fold,
    heading,
    labelled,
    name,
    note,
    number_input,
    select,
    submit,
)
from lastbone.screens.ui.photo import photo_url
from lastbone.screens.ui.tiles import tile_row
from lastbone.screens.ui.voice import announced
from lastbone.store.records import LONGEST_REASON, Player


def score_view(ctx: Context, score: Scorecard, player: Player, line: RoundLine) -> h.Node:
    cell, number = line.cells[player.id], line.number
    editable = keeper(ctx).may_score(player) and player.plays_in(number) and not score.put_away
    changes = editable and [
        score.over
        and not ctx.visitor.is_host
        and note("info", "The game is over, so a change waits for the host's yes."),
        ways_in(ctx, score, player, number, "Change it" if cell.result else "What was left"),
        ctx.visitor.is_host and _adjustment(score, player, line),
        _rare_changes(ctx, score, player, line),
    ]
    partner = score.partner(player)
    as_it_stands = [
        _points(ctx, score, cell, line),
        bool(cell.adjustment) and note("info", f"Bonuses and penalties this round: {cell.adjustment:+}."),
        partner is not None and button(["Partner: ", name(partner.name)], open_score(ctx, partner, number)),
        [note("problem", text) for text in filter(None, [line.problem, *round_clashes(score, number)])],
        _photos(ctx, cell),
    ]
    past = history(ctx, score, player, number)
    return [
        heading(name(player.name), f"Round {number}", ctx.link("home", table=player.table)),
        columns([as_it_stands, past], changes) if cell.result else columns([as_it_stands, changes], past),
        not editable and not cell.history and not cell.averaged and note("info", "Nothing has been entered."),
    ]


def _points(ctx: Context, score: Scorecard, cell: Cell, line: RoundLine) -> h.Node:
    if cell.carried:
        whose = "their partner's score" if score.rules.partners else "their score from another table"
        return note("info", f"They were not here for this round, so it counts as {whose}: {cell.so_far}.")
    if cell.averaged:
        return note("info", f"This round was missed, so it counts as the others' average: {cell.points}.")
    if cell.result is None:
        return None
    known = cell.points is not None
    words = f"{cell.so_far} this round." if known else describe(cell.result, score.rules)
    return h.section(".total", announced(words))[
        known and h.div(".figure")[h.strong[cell.so_far], h.span["this round"]],
        h.p[describe(cell.result, score.rules), ". The points follow when every hand is in." * (not known)],
        tile_row(ctx, cell.result.tiles),
    ]


def _photos(ctx: Context, cell: Cell) -> h.Node:
    latest = next((entry.photos for entry in reversed(cell.results) if entry.photos), ())
    sound = ctx.store.photos.jpegs(latest) if latest else {}
    return [
        h.img(".photo", src=photo_url(photo), alt="The photo that was scored")
        if photo in sound
        else note("check", "The photo for this score is damaged or missing. The score itself is safe.")
        for photo in latest
    ]


def _adjustment(score: Scorecard, player: Player, line: RoundLine) -> h.Element:
    effects = {"+": "add points", "-": "take points off"}
    penalty, bonus = ("+", "-") if score.rules.lowest_wins else ("-", "+")
    signs = {penalty: f"Penalty: {effects[penalty]}", bonus: f"Bonus: {effects[bonus]}"}
    reason = h.input(name="reason", required=True, maxlength=LONGEST_REASON, dir="auto", autocomplete="off")
    given = sum(entry.kind == "adjustment" for entry in line.cells[player.id].history)
    form = h.form(".stack", post_score(score, player, line.number, "adjustment"), data_key=f"gave {given}")[
        h.div(".fields")[
            select("Which", signs, penalty, {"name": "sign"}),
            labelled("Points", number_input("amount", required=True)),
        ],
        labelled("Reason", reason, "Everyone can see it."),
        submit("Give it", "plain"),
    ]
    return card(fold("Bonus or penalty", form))


def _rare_changes(ctx: Context, score: Scorecard, player: Player, line: RoundLine) -> h.Element:
    may_sit_out = ctx.visitor.is_host and not line.cells[player.id].away and not score.rules.partners
    return h.div(".row.centred")[
        may_sit_out and button("Sat this round out", post_score(score, player, line.number, "away"), "quiet"),
        score.rules.last_bone
        and line is score.current
        and button(
            "Forgot “Last Bone!”: draw one", post_score(score, player, line.number, "silent"), "quiet"
        ),
    ]
