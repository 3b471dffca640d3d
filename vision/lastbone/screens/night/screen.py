"""Game night: picks the view for this visitor and this address."""

from collections.abc import Callable

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.certificate import certificate_view
from lastbone.screens.night.codes import codes_view
from lastbone.screens.night.joining import pick_a_name
from lastbone.screens.night.manage import manage_view
from lastbone.screens.night.one_score import score_view
from lastbone.screens.night.setup import play_again_view, setup_view
from lastbone.screens.night.table import table_view
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import heading, note
from lastbone.store.topics import table_topic

_HOST_VIEWS: dict[str, Callable[[Context, Scorecard], h.Node]] = {
    "again": play_again_view,
    "codes": codes_view,
    "manage": manage_view,
}


def show(ctx: Context) -> h.Node:
    return [waiting_cards(ctx), _view(ctx)]


def _view(ctx: Context) -> h.Node:
    table = _table_in_view(ctx)
    if table is None:
        if ctx.visitor.is_host:
            return setup_view(ctx)
        return [heading("Game night"), note("info", "Scan the code on your table to take your seat.")]
    card = watched_card(ctx, table)
    ctx.watch(*(table_topic(other.table.id) for other in card.sheet.others))
    me = next((player for player in card.players if player.device == ctx.visitor.device), None)
    view = _HOST_VIEWS.get(ctx.params.get("view", ""))
    if view and ctx.visitor.is_host and not card.put_away and not (ctx.visitor.alone and view is codes_view):
        return view(ctx, card)
    if ctx.params.get("view") == "certificate":
        return certificate_view(ctx, card)
    # The address may be left over from the game before, or from a round that was undone.
    player, number = (
        next((p for p in card.players if p.id == ctx.number("player")), None),
        ctx.number("round") or 1,
    )
    if player and number <= len(card.rounds):
        return score_view(ctx, card, player, card.line(number))
    if me is None and not ctx.visitor.is_host and ctx.params.get("view") != "watch":
        return pick_a_name(ctx, card)
    return table_view(ctx, card, me)


def _table_in_view(ctx: Context) -> int | None:
    if not ctx.visitor.is_host:
        return ctx.visitor.table
    if (asked := ctx.number("table")) is not None and ctx.store.tables.get(asked):
        return asked
    if seated := ctx.store.players.seated_on(ctx.visitor.device):
        return seated.table
    night = ctx.store.nights.tonight()
    return ctx.visitor.table or (ctx.store.tables.of(night.id)[0].id if night else None)
