"""What other screens need to know about this browser's place at tonight's game."""

from typing import NamedTuple

from lastbone.night.organiser import Organiser
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.seats import Seating
from lastbone.screens.context import Context
from lastbone.store.records import Player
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


def hand_slot(player: Player, number: int) -> str:
    """Where a hand waits until it is confirmed for the scorecard."""
    return f"hand:{player.id}:{number}"
