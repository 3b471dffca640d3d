"""The game: picks the view for this visitor and this address. Join links lead here."""

from collections.abc import Callable

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.my_game import my_game
from lastbone.screens.night.certificate import certificate_view
from lastbone.screens.night.codes import codes_view
from lastbone.screens.night.joining import pick_a_name
from lastbone.screens.night.manage import manage_view
from lastbone.screens.night.one_score import score_view
from lastbone.screens.night.setup import same_players_view, setup_view
from lastbone.screens.night.table import table_view
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.controls import heading, note
from lastbone.store.topics import table_topic

_HOST_VIEWS: dict[str, Callable[[Context, Scorecard], h.Node]] = {
    "again": same_players_view,
    "new": setup_view,
    "codes": codes_view,
    "manage": manage_view,
}


def show(ctx: Context) -> h.Node:
    return [waiting_cards(ctx), _view(ctx)]


def _view(ctx: Context) -> h.Node:
    game, visitor, view = my_game(ctx), ctx.visitor, ctx.params.get("view", "")
    # The host may look at a game that has been put away.
    asked = visitor.is_host and ctx.store.tables.get(ctx.number("table") or 0)
    if not (table := asked.id if asked else game.table or visitor.table):
        scan = note("info", "Scan the code on your table to take your seat.")
        return setup_view(ctx) if visitor.is_host else [heading("Join a game"), scan]
    card = game.card if game.card and game.table == table else watched_card(ctx, table)
    ctx.watch(*(table_topic(other.table.id) for other in card.sheet.others))
    if view in _HOST_VIEWS and visitor.is_host and not (card.put_away or (visitor.alone and view == "codes")):
        return _HOST_VIEWS[view](ctx, card)
    if view == "certificate":
        return certificate_view(ctx, card)
    # The address may be left over from the game before, or from a round that was undone.
    player = next((p for p in card.players if p.id == ctx.number("player")), None)
    if player and (number := ctx.number("round") or 1) <= len(card.rounds):
        return score_view(ctx, card, player, card.line(number))
    if game.me is None and not visitor.is_host and view != "watch":
        return pick_a_name(ctx, card)
    return table_view(ctx, game, card)
