"""The host's list for a round, filled in like paper: a total, a photo or "went out" on each row."""

import htpy as h

from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.hand_entry import hand_entry, quick_points, total_form
from lastbone.screens.night.posting import post_score
from lastbone.screens.night.words import describe
from lastbone.screens.seat import hand_of, load_draft
from lastbone.screens.ui.controls import badge, chip, icon, name, reveal
from lastbone.screens.ui.photo import camera
from lastbone.store.records import Player


def roll(ctx: Context, score: Scorecard, line: RoundLine) -> h.Element:
    return h.ul(".roll.by-hand")[
        [_row(ctx, score, line, p) for p in score.players if p.plays_in(line.number)]
    ]


def hand_to_check(ctx: Context, score: Scorecard, line: RoundLine) -> h.Node:
    """The first hand that was photographed from its row and is not saved yet."""
    for player in line.missing:
        if draft := load_draft(ctx, hand_of(player, line.number), score.rules):
            return [
                reveal([str(draft.where), *draft.photos]),
                h.h2[name(player.name), "'s tiles"],
                hand_entry(ctx, score, player, line.number, None),
            ]
    return None


def _row(ctx: Context, score: Scorecard, line: RoundLine, player: Player) -> h.Element:
    result, opens = line.cells[player.id].result, open_score(ctx, player, line.number)
    return h.li(data_key=str(player.id))[
        h.button(opens, type="button")[name(player.name)],
        badge(describe(result, score.rules), "good", "check")
        if result
        else _ways(score, player, line.number),
        result is None and quick_points(score, player, line.number, opens),
    ]


def _ways(score: Scorecard, player: Player, number: int) -> h.Node:
    rules = score.rules
    if rules.method == "last-pair":
        return chip("Took the last pair", post_score(score, player, number, "last-pair"))
    photo = camera(hand_of(player, number))
    out = post_score(score, player, number, "tiles", out=True)
    return [
        total_form(score, player, number),
        h.button(".chip.way", photo, type="button", aria_label=f"Photograph {player.name}'s tiles")[
            icon("photo_camera")
        ],
        rules.shape != "grid"
        and h.button(".chip.way", out, type="button", aria_label=f"{player.name} went out")["Out"],
    ]
