"""The table as it was last seen: by this browser, or at a game night by anyone at the table."""

import sys
from collections.abc import Iterator

from lastbone.api.readings import layout_of
from lastbone.game import Rules, Tile
from lastbone.game.status import table_status
from lastbone.screens.context import Context
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.screens.seat import Seat, table_slot
from lastbone.store.drafts import Shot
from lastbone.store.topics import HOME, live_topic


def table_as_last_seen(ctx: Context, seat: Seat | None, rules: Rules) -> Draft:
    """A table seen by someone else comes without its photo or loose tiles, which may show their rack."""
    own = load_draft(ctx, table_slot(ctx))
    if seat is None:
        ctx.watch(live_topic(HOME))
        live = _laid_only(shot, rules) if not own and (shot := _live(ctx, HOME)) else None
        return Draft(own.slot, (live,)) if live and live.reading.tiles else own
    notes = seat.card.sheet.notes.get(seat.round)
    recorded = set(map(Tile.of, notes.layout)) if notes else set()
    mine = _tiles(_laid_only(own.shots[0], rules)) if own else set()
    if recorded <= mine or len(recorded) < len(mine):  # within a round, the fuller table is the later one
        return own
    # The scorecard notes which tiles are down but not how they join, so find the reading that it came from.
    for shot in _sightings(ctx, seat.player.table, own.slot):
        if recorded <= _tiles(laid := _laid_only(shot, rules)):
            return Draft(own.slot, (laid,))
    return own


def _sightings(ctx: Context, table: int, slot: str) -> Iterator[Shot]:
    store = ctx.store
    if live := _live(ctx, table):
        yield live
    for row in store.database.rows("SELECT device FROM shots WHERE slot = ? ORDER BY id DESC", slot):
        yield from store.drafts.shots(row["device"], slot)


def _live(ctx: Context, table: int) -> Shot | None:
    """Numbered as newer than any photo."""
    station = ctx.app.stations.get(table)
    return Shot(sys.maxsize, 0, None, station.live.state.check.reading) if station else None


def _laid_only(shot: Shot, rules: Rules) -> Shot:
    tree = table_status(layout_of(shot.reading, rules), rules).tree
    return Shot(shot.id, shot.edits, None, shot.reading.only(sorted(tree.order) if tree else ()))


def _tiles(shot: Shot) -> set[Tile]:
    return {Tile.of(tile.values) for tile in shot.reading.tiles}
