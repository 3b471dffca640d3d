"""What other screens need to know about this browser's place at tonight's game."""

from typing import NamedTuple

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.game.tiles import Values
from lastbone.night.openings import opening_double
from lastbone.night.organiser import Organiser
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.seats import Seating
from lastbone.screens.context import Context
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.screens.ui.controls import button, note
from lastbone.store.records import Player
from lastbone.store.store import rack_slot
from lastbone.store.topics import table_topic


class Seat(NamedTuple):
    player: Player
    card: Scorecard
    round: int


def keeper(ctx: Context) -> Scorekeeper:
    return Scorekeeper(ctx.store, ctx.visitor)


def seating(ctx: Context) -> Seating:
    return Seating(ctx.store, ctx.visitor)


def organiser(ctx: Context) -> Organiser:
    return Organiser(ctx.store, ctx.visitor)


def watched_card(ctx: Context, table: int) -> Scorecard:
    """The table's scorecard. The page is drawn again whenever it changes."""
    ctx.watch(table_topic(table))
    return keeper(ctx).card(table)


def my_seat(ctx: Context) -> Seat | None:
    """None unless this browser holds a seat in a round that is being played."""
    player = ctx.store.players.seated_on(ctx.visitor.device)
    if player is None or not ctx.visitor.may_see(player.table):
        return None
    card = watched_card(ctx, player.table)
    return Seat(player, card, card.current.number) if card.current else None


def my_rack(ctx: Context) -> Draft:
    """The rack last photographed on this browser. At a game night it lasts for one round."""
    seat = my_seat(ctx)
    return load_draft(ctx, rack_slot(seat.player.table, seat.round) if seat else "rack")


def hand_slot(player: Player, number: int) -> str:
    """Where a hand waits until it is confirmed for the scorecard."""
    return f"hand:{player.id}:{number}"


def scorecard_button(ctx: Context, draft: Draft) -> h.Node:
    """A seated player who adds up a hand on another screen must not think that it has been written down."""
    seat = my_seat(ctx)
    if not seat or not draft.tiles or not seat.player.plays_in(seat.round):
        return None
    if seat.card.rules.method == "last-pair" or seat.card.line(seat.round).cells[seat.player.id].result:
        return None
    action = ctx.on_tap(_take_to_scorecard, draft.slot, hand_slot(seat.player, seat.round))
    return [
        note("info", "This is not on the scorecard yet."),
        button(f"Use it for round {seat.round}", action, "main", "arrow_forward"),
    ]


def _take_to_scorecard(ctx: Context, slot: str, to: str) -> None:
    ctx.store.drafts.move(ctx.visitor.device, slot, to)
    ctx.go_to("night")


def table_slot(ctx: Context) -> str:
    """Where this browser's photo of the table is kept. At a game night it lasts for one round."""
    found = _round_in_view(ctx)
    return f"table:{found[0].table.id}:{found[1]}" if found else "table"


def share_table_button(ctx: Context, check: TableCheck) -> h.Node:
    """Hands a checked table to the scorecard, which can then query a hand that claims one of its tiles."""
    found, tree = _round_in_view(ctx), check.status.tree
    if not found or not tree or check.rules != found[0].rules:
        return None
    card, number = found
    first, second = check.tiles[tree.root]
    unnoted = card.rules.lead == "unused-double" and opening_double(card, number) is None
    opening = first if unnoted and first == second and not check.needs_review else None
    sure = tuple(check.tiles[index] for index in tree.order if not check.reading.tiles[index].doubts)
    action = ctx.on_tap(_share, card.table.id, number, sure, opening)
    return button(f"Use this table for round {number}", action, symbol="fact_check")


def _share(ctx: Context, table: int, number: int, tiles: tuple[Values, ...], opening: int | None) -> None:
    keeper(ctx).note_layout(table, number, tiles)
    if opening is not None:
        keeper(ctx).note_opening(table, number, opening)
    ctx.notify(f"Round {number}'s hands will be checked against these {len(tiles)} tiles.")
    ctx.go_to("night", table=table)


def _round_in_view(ctx: Context) -> tuple[Scorecard, int] | None:
    table, number = ctx.number("table"), ctx.number("round")
    if table is not None and number is not None:
        card = watched_card(ctx, table)
        return card, card.line(number).number
    seat = my_seat(ctx)
    return (seat.card, seat.round) if seat else None
