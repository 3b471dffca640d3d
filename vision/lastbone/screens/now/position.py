"""The table now and my rack, judged together."""

from dataclasses import dataclass, replace

from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.game import Rules, Tile
from lastbone.screens.context import Context
from lastbone.screens.now.game import MyGame
from lastbone.screens.now.rack import MyRack, keep_notes, my_rack
from lastbone.screens.now.table import TableNow, table_now
from lastbone.screens.now.told import told_about, train_tags, with_centre


@dataclass(frozen=True)
class Position:
    """`check` is None with no table, and its `plays` are None unless the rack is known too.

    `outdated` is a table that was seen, but is no longer to be trusted. `drawn` are this turn's new tiles.
    """

    game: MyGame
    rack: MyRack
    table: TableNow | None = None
    check: TableCheck | None = None
    outdated: TableNow | None = None
    drawn: tuple[Tile, ...] = ()

    @property
    def rules(self) -> Rules:
        return (self.table or self.game).rules


def position_now(ctx: Context, game: MyGame, table: TableNow | None = None) -> Position:
    """Of the newest table, unless one is given."""
    seen = table or table_now(ctx, game)
    if seen is None or (seen.too_old and not table):
        return Position(game, my_rack(ctx, game, None), outdated=seen)
    told = told_about(ctx, seen.laid)
    seen = with_centre(seen, told)
    rack = my_rack(ctx, game, seen)
    if rack.outdates_table and not table:
        return Position(game, rack, outdated=seen)
    advises = not (rack.lack or rack.outdates_table or seen.too_old) and bool(seen.laid)
    # Loose tiles in the picture may be anybody's, so the check is never left to find a hand for itself.
    check = check_reading(seen.reading, seen.rules, rack.hand if advises else (), tags=train_tags(seen, told))
    problems = tuple(dict.fromkeys((*check.problems, *seen.out_of_order)))
    check = replace(check, status=replace(check.status, problems=problems))
    if not advises:
        return Position(game, rack, seen, replace(check, hand=None, plays=None))
    stuck, held = rack.notes.stuck, [str(tile) for tile in rack.tiles]
    if stuck is None or not {*stuck} <= {*held}:
        stuck = None if check.plays else held
    keep_notes(ctx, replace(rack.notes, stuck=stuck))
    drawn = tuple(tile for tile in rack.tiles if stuck is not None and str(tile) not in stuck)
    return Position(game, rack, seen, check, drawn=drawn if seen.rules.usually_draws else ())
