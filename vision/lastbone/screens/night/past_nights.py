"""Every night so far: open one, print it, export it, delete it, or import another."""

import htpy as h

from lastbone.game.words import either
from lastbone.night.scorecard import Scorecard, rules_of
from lastbone.night.standings import hall_is_over, night_standings, winners
from lastbone.screens.context import Context
from lastbone.screens.night.certificate import certificate_button
from lastbone.screens.night.grid import scorecard
from lastbone.screens.night.ranking import hall_ranking
from lastbone.screens.night.routes import IMPORT_URL, export_url
from lastbone.screens.night.season import season_view
from lastbone.screens.night.words import long_date
from lastbone.screens.seat import organiser, watched_card
from lastbone.screens.ui.controls import ask_first, button, card, door, heading, icon, labelled, name, row
from lastbone.store.records import Night

_PAGE = 20
_UPDATES = "A night that is here already is brought up to date, and keeps its scores and photos."


def show(ctx: Context) -> h.Node:
    if night := ctx.store.nights.get(ctx.number("night") or 0):
        return _one_night(ctx, night)
    if ctx.params.get("view") == "season":
        return season_view(ctx)
    shown = ctx.memory.get("nights shown", _PAGE)
    imported = ctx.on_tap(Context.notify, "The night was imported.")["data-tap"]
    chooser = h.input(type="file", data_upload=IMPORT_URL, data_tap_after=imported)
    nights = ctx.store.nights.newest_first()
    return [
        heading("Past nights", "Kept on this device only." if nights else "None yet."),
        bool(nights) and button("The season", ctx.link("nights", view="season"), symbol="leaderboard"),
        h.div(".doors")[[_door(ctx, night) for night in nights[:shown]]],
        len(nights) > shown and button("Earlier nights", ctx.on_tap(_show, shown + _PAGE), "quiet"),
        card(labelled("A JSON file that Last Bone exported", chooser, _UPDATES), title="Import a night"),
    ]


def _door(ctx: Context, night: Night) -> h.Element:
    when = long_date(night.started_at) if night.closed_at else "Still going"
    symbol, blurb = "history" if night.closed_at else "play_arrow", f"{when} · {rules_of(night).title}"
    cards = [Scorecard(sheet) for sheet in ctx.store.sheets(night.id)]
    if best := [standing.name for standing in winners(night_standings(cards))]:
        blurb += f" · {'Won' if hall_is_over(cards) else 'Led'} by {either(best, 'and')}"
    return door(ctx.link("nights", night=night.id), symbol, name(night.title), blurb)


def _show(ctx: Context, nights: int) -> None:
    ctx.memory["nights shown"] = nights


def _one_night(ctx: Context, night: Night) -> h.Node:
    cards = [watched_card(ctx, table.id) for table in ctx.store.tables.of(night.id)]
    facts = f"{long_date(night.started_at)} · {rules_of(night).title} · double-{night.top}"
    downloads = [
        h.a(".button.plain", href=export_url(night.id, kind), download=True)[icon("download"), label]
        for kind, label in (("csv", "Spreadsheet (CSV)"), ("json", "Backup (JSON)"))
    ]
    return [
        heading(name(night.title), facts, ctx.link("nights")),
        row(
            button("Print", {"data-print": ""}, symbol="print"),
            downloads,
            certificate_button(ctx, cards),
            not ctx.visitor.alone and button("Big screen", ctx.link("big", night=night.id), symbol="tv"),
        ),
        row(_open_or_close(ctx, night), _delete_button(ctx, night)),
        [scorecard(ctx, one, name(one.table.name), notable=False) for one in cards],
        len(cards) > 1 and hall_ranking(cards),
    ]


def _open_or_close(ctx: Context, night: Night) -> h.Node:
    if night.closed_at:
        return button("Reopen and play on", ctx.on_tap(_reopen, night.id), "quiet", "play_arrow")
    question = "The scores are kept, and you can reopen it. Until then its codes stop working."
    return ask_first(
        ctx, "Put the night away", question, "Put it away", ctx.on_tap(_close, night.id), "inventory_2"
    )


def _delete_button(ctx: Context, night: Night) -> h.Node:
    question = [
        "This erases ",
        h.b[name(night.title)],
        " with all its scores and photos. It cannot be undone.",
    ]
    return ask_first(
        ctx, "Delete the night", question, "Delete it for good", ctx.on_tap(_delete, night.id), "delete"
    )


def _close(ctx: Context, night: int) -> None:
    organiser(ctx).put_away(night)
    ctx.go_to("nights")


def _reopen(ctx: Context, night: int) -> None:
    organiser(ctx).reopen(night)
    ctx.go_to("night")


def _delete(ctx: Context, night: int) -> None:
    ctx.store.nights.delete(night)
    ctx.notify("The night and its photos are gone.")
    ctx.go_to("nights")
