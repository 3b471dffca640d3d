"""This browser's place at tonight's game, and its way to a round's journal."""

import time
from typing import NamedTuple

from lastbone.game import Rules
from lastbone.night.organiser import Organiser
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.seats import Seating
from lastbone.play.draft import Draft
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.photos import round_keeper
from lastbone.store.lines import Line, Statement, Where
from lastbone.store.records import Player
from lastbone.store.topics import round_topic, table_topic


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


def in_a_hall(ctx: Context, card: Scorecard) -> bool:
    """Otherwise it is one table on one device, which hears nothing of tables, codes or hosts."""
    phones = {player.device for player in card.players} - {None, ctx.visitor.device}
    return bool(ctx.app.lan or phones or not ctx.visitor.is_host or ctx.store.tables.of(card.table.night)[1:])


def hand_of(player: Player, number: int) -> Where:
    """Where a hand waits until it is confirmed for the scorecard."""
    return Where(player.table, number, f"hand:{player.id}")


def open_round(ctx: Context, where: Where, rules: Rules) -> RoundInPlay:
    """The page is drawn again whenever it changes."""
    ctx.watch(round_topic(where.table))
    return round_keeper(ctx.app).round(where.to("table"), ctx.visitor.device, rules)


def load_draft(ctx: Context, where: Where, rules: Rules) -> Draft:
    return round_keeper(ctx.app).round(where, ctx.visitor.device, rules).draft(where.part)


def say(ctx: Context, where: Where, said: Statement, at: float | None = None) -> None:
    round_keeper(ctx.app).add(where, Line(ctx.visitor.device, where.part, at or time.time(), said))


def withdraw(ctx: Context, where: Where, line: str) -> None:
    round_keeper(ctx.app).withdraw(where, ctx.visitor.device, line)
