"""Game night: picks the view for this visitor and this address."""

from collections.abc import Callable

import htpy as h

from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.seat import watched_card
from lastbone.web.night.views.codes import codes_view
from lastbone.web.night.views.joining import pick_a_name
from lastbone.web.night.views.manage import manage_view
from lastbone.web.night.views.one_score import score_view
from lastbone.web.night.views.setup import play_again_view, setup_view
from lastbone.web.night.views.several_hands import several_hands_view
from lastbone.web.night.views.table import table_view
from lastbone.web.ui.controls import heading, note
from lastbone.web.ui.panel import panel
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import tab

_HOST_VIEWS: dict[str, Callable[[Scorecard], h.Node]] = {
    "again": play_again_view,
    "codes": codes_view,
    "manage": manage_view,
    "hands": several_hands_view,
}


def show() -> None:
    panel(_view())


def _view() -> h.Node:
    now, table = tab(), _table_in_view()
    if table is None:
        if now.visitor.is_host:
            return setup_view()
        return [heading("Game night"), note("info", "Scan the code on your table to take your seat.")]
    card = watched_card(table)
    me = next((player for player in card.players if player.device == now.visitor.device), None)
    if now.visitor.is_host and (view := _HOST_VIEWS.get(now.params.get("view", ""))):
        return view(card)
    if (player := now.number("player")) is not None:
        return score_view(card, card.player(player), card.line(now.number("round") or 1))
    if me is None and not now.visitor.is_host and now.params.get("view") != "watch":
        return pick_a_name(card)
    return table_view(card, me)


def _table_in_view() -> int | None:
    now = tab()
    if not now.visitor.is_host:
        return now.visitor.table
    if (asked := now.number("table")) is not None and now.store.tables.get(asked):
        return asked
    if seated := now.store.players.seated_on(now.visitor.device):
        return seated.table
    night = now.store.nights.tonight()
    return now.visitor.table or (now.store.tables.of(night.id)[0].id if night else None)


SCREEN = Screen("night", "Game night", "groups", "Keep score for a table, or a whole hall.", show, "Night")
