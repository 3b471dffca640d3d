"""What the camera asks of the players before it saves a score."""

from collections import Counter

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.play.ending import Kind
from lastbone.play.filmed_scores import holders, save_filmed, unsaved
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.night.posting import post_score
from lastbone.screens.photos import round_keeper
from lastbone.screens.seam import station_at
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, chip, name, row
from lastbone.screens.ui.learner import tile_picture
from lastbone.screens.ui.voice import announced
from lastbone.store.lines import CAMERA, Where

# To one player, and to the whole table.
_ASKS: dict[Kind, tuple[str, str]] = {
    "arm": ("", "Take your arms off the table for a moment."),
    "standing": ("{}, lay your tiles face up.", "Lay every tile face up."),
    "unread": ("{}, spread your tiles out.", "Spread the tiles out."),
    "place": ("{}, keep your tiles together, clear of the layout.", "Keep each hand in front of its seat."),
    "poor": ("", "The picture is too dark, small or blurred to be sure."),
    "missing": ("{}, if you still have tiles, turn them up.", "A tile is missing. Is every one face up?"),
    "fits": ("", "Nobody is out, and a tile still fits."),
}
POINTS_ASKED = 2


def hands_card(ctx: Context, score: Scorecard, play: RoundInPlay) -> h.Node:
    """For hands that are up and not on the scorecard. A hand that may be a rack is never shown."""
    table, number = play.swept or play.table, play.where.round
    if (ending := table.ending) is None or not unsaved(score, number, table):
        return None
    players, racked = holders(score, number), bool(ending.racked)
    asked = [
        _ASKS[kind][1] if seat is None else _ASKS[kind][0].format(players[seat].name)
        for kind, seat in ending.hindrances
    ]
    title, *more = asked if asked and not play.swept else [f"Round {number} is not saved."]
    standing = {seat for kind, seat in ending.hindrances if kind == "standing"}
    rows = [
        h.li[
            h.b[name(player.name)],
            h.span(".bones")[
                [tile_picture(ctx, None if tile in ending.racked else tile) for tile in tiles]
                or ("went out?" if seat in standing else "went out")
            ],
            not racked and h.b[str(points)],
        ]
        for seat, (player, tiles, points) in enumerate(
            zip(players, ending.hands, score.rules.settle(ending.hands), strict=True)
        )
    ]
    label = "Every hand is up: save" if racked else "Save these scores"
    return h.section(".wall.asking", announced(" ".join([title, *more])))[
        h.h2[title],
        [h.p[words] for words in more[:2]],
        ctx.visitor.is_host and h.ul(".filmed-hands")[rows],
        ctx.visitor.is_host
        and row(
            button(label, ctx.on_tap(_save, play.where, hash(ending)), "main", "check"),
            bool(play.swept) and button("That was no round", ctx.on_tap(_forget, play.where, table.first)),
        ),
    ]


def points_card(ctx: Context, score: Scorecard, play: RoundInPlay) -> h.Node:
    """A film shows what a play scored in All Fives, but not who made it."""
    if play.swept or not (players := holders(score, number := play.where.round)):
        return None
    entries = (e for e in score.sheet.entries if (e.round, e.kind, e.undone_at) == (number, "points", None))
    given, unclaimed = Counter(entry.amount for entry in entries), []
    for points in play.table.history.counts(play.setting):
        given[points] -= 1
        unclaimed += [points] * (given[points] < 0)
    mine = [player for player in players if keeper(ctx).may_score(player)]
    return [
        h.section(".wall.whose", role="group", aria_label=f"{points} points")[
            h.p[f"Whose {points} points?"],
            row([chip(name(p.name), post_score(score, p, number, "points", amount=points)) for p in mine]),
        ]
        for points in (unclaimed[::-1][:POINTS_ASKED] if mine else ())
    ]


def _play(ctx: Context, where: Where) -> tuple[Scorecard, RoundInPlay]:
    ctx.visitor.require_host()
    score = keeper(ctx).open_card(where.table)
    return score, round_keeper(ctx.app).round(where, CAMERA, score.rules)


def _save(ctx: Context, where: Where, shown: int) -> None:
    score, play = _play(ctx, where)
    table, station = play.swept or play.table, station_at(ctx.app, where.table)
    if hash(table.ending) != shown:
        return ctx.notify("The hands have just changed. Check them again.", "problem")
    jpeg = station.picture_of(table) if station else None
    return save_filmed(ctx.store, unsaved(score, where.round, table), jpeg)


def _forget(ctx: Context, where: Where, first: str) -> None:
    deal = next((deal for deal in _play(ctx, where)[1].deals if any(x.id == first for x in deal)), [])
    round_keeper(ctx.app).withdraw(where, CAMERA, *(line.id for line in deal))
