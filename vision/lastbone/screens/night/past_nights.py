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
from lastbone.screens.seat import in_a_hall, organiser, watched_card
from lastbone.screens.ui.controls import ask_first, button, door, heading, importer, link, name, row
from lastbone.store.records import Night

_PAGE = 20
_UPDATES = "A night that is here already is brought up to date, and keeps its scores and photos."


def show(ctx: Context) -> h.Node:
    if night := ctx.store.nights.get(ctx.number("night") or 0):
        return _one_night(ctx, night)
    if ctx.params.get("view") == "season":
        return season_view(ctx)
    skipped = ctx.number("skipped") or 0
    nights = ctx.store.nights.newest_first()
    return [
        heading("Past nights", "Kept on this device only." if nights else "None yet."),
        bool(nights) and button("The season", ctx.link("nights", view="season"), symbol="leaderboard"),
        h.div(".doors")[[_door(ctx, night) for night in nights[skipped : skipped + _PAGE]]],
        len(nights) > skipped + _PAGE
        and button("Earlier nights", ctx.link("nights", skipped=skipped + _PAGE), "quiet"),
        importer(ctx, "night", "A JSON file that Last Bone exported", IMPORT_URL, _UPDATES),
    ]


def _door(ctx: Context, night: Night) -> h.Element:
    when = long_date(night.started_at) if night.closed_at else "Still going"
    symbol, blurb = "history" if night.closed_at else "play_arrow", f"{when} · {rules_of(night).title}"
    cards = [Scorecard(sheet) for sheet in ctx.store.sheets(night.id)]
    if best := [standing.name for standing in winners(night_standings(cards))]:
        blurb += f" · {'Won' if hall_is_over(cards) else 'Led'} by {either(best, 'and')}"
    return door(ctx.link("nights", night=night.id), symbol, name(night.title), blurb)


def _one_night(ctx: Context, night: Night) -> h.Node:
    cards = [watched_card(ctx, table.id) for table in ctx.store.tables.of(night.id)]
    facts = f"{long_date(night.started_at)} · {rules_of(night).title} · double-{night.top}"
    hall, erasing = in_a_hall(ctx, cards[0]), "This erases all its scores and photos. It cannot be undone."
    closing = "The scores are kept, and you can reopen it." + " Until then its codes stop working." * hall
    close, delete = ctx.calls(organiser(ctx).put_away, night.id), ctx.on_tap(_delete, night.id)
    return [
        heading(name(night.title), facts, ctx.link("nights")),
        row(
            button("Print", {"data-print": ""}, symbol="print"),
            link("Spreadsheet (CSV)", export_url(night.id, "csv")),
            link("Backup (JSON)", export_url(night.id, "json")),
            certificate_button(ctx, cards),
            not ctx.visitor.alone and button("Big screen", ctx.link("big", night=night.id), symbol="tv"),
        ),
        row(
            button("Reopen and play on", ctx.on_tap(_reopen, night.id), "quiet", "play_arrow")
            if night.closed_at
            else ask_first(ctx, "Close the game", closing, "Close it", close, "inventory_2"),
            ask_first(ctx, "Delete the night", erasing, "Delete it for good", delete, "delete"),
        ),
        [scorecard(ctx, one, name(one.table.name) if hall else "Scorecard", notable=False) for one in cards],
        len(cards) > 1 and hall_ranking(cards),
    ]


def _reopen(ctx: Context, night: int) -> None:
    """Where no other phone would be cut off, it takes the place of tonight's game."""
    with ctx.store.database.transaction():
        tonight = ctx.store.nights.tonight()
        if tonight and not in_a_hall(ctx, Scorecard(ctx.store.sheets(tonight.id)[0])):
            organiser(ctx).put_away(tonight.id)
        organiser(ctx).reopen(night)
    ctx.go_to("home")


def _delete(ctx: Context, night: int) -> None:
    ctx.store.nights.delete(night)
    ctx.notify("The night and its photos are gone.")
    ctx.go_to("nights")
