"""The table now: the newest of my photo, a photo by anyone else at my table, and the live table."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from lastbone.api.readings import layout_of
from lastbone.camera.reading import Reading
from lastbone.game import Rules, Tile
from lastbone.game.problems import Problem
from lastbone.game.status import Status, table_status
from lastbone.screens.context import Context
from lastbone.screens.now.game import MyGame
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.store.topics import live_topic, slot_topic

if TYPE_CHECKING:
    from lastbone.api.live import LiveState
    from lastbone.screens.live.station import Station

# No round stands still for this long.
TOO_OLD = timedelta(minutes=20)


@dataclass(frozen=True)
class TableNow:
    """Only my own photo has a `draft`, to show and correct. Another's may show their rack.

    `out_of_order` are faults that only a camera which follows the play can know.
    """

    reading: Reading
    rules: Rules
    source: str
    seen_at: datetime
    draft: Draft | None = None
    is_filmed: bool = False
    out_of_order: tuple[Problem, ...] = ()

    @cached_property
    def status(self) -> Status:
        return table_status(layout_of(self.reading, self.rules), self.rules)

    @cached_property
    def laid(self) -> list[str]:
        return names(self.reading, self.status.tree.order if self.status.tree else ())

    @property
    def too_old(self) -> bool:
        return not self.is_filmed and datetime.now(UTC) - self.seen_at > TOO_OLD


def table_now(ctx: Context, game: MyGame) -> TableNow | None:
    known = filter(None, (_mine(ctx, game), _anothers(ctx, game), _live(ctx, game)))
    # A camera that is still running knows that nothing has changed since an old photo.
    return max(known, key=lambda table: (not table.too_old, table.seen_at), default=None)


def as_table(station: "Station", state: "LiveState") -> TableNow:
    seen_at, faults = station.changed_at or datetime.now(UTC), state.out_of_order
    return TableNow(
        state.check.reading, station.rules, "the live table", seen_at, None, station.is_filming, faults
    )


def same_round(before: Collection[str], after: Collection[str]) -> bool:
    """Tiles stay down all round, so most of an earlier table is in a later one."""
    return len({*before} & {*after}) > 0.7 * len(before)


def names(reading: Reading, places: Iterable[int]) -> list[str]:
    return sorted(str(Tile.of(reading.tiles[place].values)) for place in places)


def _mine(ctx: Context, game: MyGame) -> TableNow | None:
    draft = load_draft(ctx, game.slot("table"), game.rules.top)
    return (
        TableNow(draft.reading, game.rules, "your photo", draft.shots[0].taken_at, draft) if draft else None
    )


def _anothers(ctx: Context, game: MyGame) -> TableNow | None:
    if not game.card or not game.line:
        return None
    ctx.watch(slot_topic(slot := game.slot("table")))
    device, shot = ctx.store.drafts.newest(slot) or (None, None)
    if shot is None or device == ctx.visitor.device:
        return None
    who = next((f"{p.name}'s" for p in game.card.players if p.device == device), "another phone's")
    theirs = _laid_only(TableNow(shot.reading, game.rules, f"{who} photo", shot.taken_at))
    return theirs if theirs.laid else None


def _live(ctx: Context, game: MyGame) -> TableNow | None:
    ctx.watch(live_topic(game.table))
    station = ctx.app.stations.get(game.table)
    if (
        station is None
        or station.changed_at is None
        or (game.line and not station.is_in_round(game.line.number))
    ):
        return None
    return _laid_only(as_table(station, station.live.state))


def _laid_only(table: TableNow) -> TableNow:
    if table.rules.shape == "grid":
        return table
    laid = sorted(table.status.tree.order) if table.status.tree else []
    faults = (
        replace(problem, tiles=tuple(map(laid.index, problem.tiles)))
        for problem in table.out_of_order
        if {*problem.tiles} <= {*laid}
    )
    return replace(table, reading=table.reading.only(laid), out_of_order=tuple(faults))
