"""What a person has said about this round that a photo cannot show: its centre, and whose train is whose.

Tiles are remembered by their numbers, so the next photo of the round keeps it all, and the next round none.
"""

from dataclasses import asdict, dataclass, field, replace

from lastbone.game import Tag, Tile
from lastbone.game.layout import ME, PUBLIC
from lastbone.screens.context import Context
from lastbone.screens.now.table import TableNow, same_round

THEIRS = "Theirs"


@dataclass(frozen=True)
class Told:
    """`laid` is the table when last told. `trains` goes by each train's first tile.

    It has the train's owner, and what the camera wrongly made of its marker, if anything. Once the camera
    sees otherwise, the marker has been moved, and the camera is believed again.
    """

    laid: list[str]
    centre: str | None = None
    trains: dict[str, tuple[str, bool | None]] = field(default_factory=dict)


def told_about(ctx: Context, laid: list[str]) -> Told:
    kept = ctx.preference("told")
    return replace(Told(**kept), laid=laid) if kept and same_round(kept["laid"], laid) else Told(laid)


def tell_centre(ctx: Context, laid: list[str], centre: str) -> None:
    ctx.prefer("told", asdict(replace(told_about(ctx, laid), centre=centre)))
    ctx.close_sheet()


def tell_train(ctx: Context, laid: list[str], first: str, owner: str | None, misread: bool | None) -> None:
    """Only one train is mine, so naming it lets go of any other."""
    told = told_about(ctx, laid)
    trains = {name: was for name, was in told.trains.items() if name != first and not was[0] == owner == ME}
    if owner:
        trains[first] = owner, misread
    ctx.prefer("told", asdict(replace(told, trains=trains)))


def with_centre(table: TableNow, told: Told) -> TableNow:
    named = (n for n, seen in enumerate(table.reading.tiles) if str(Tile.of(seen.values)) == told.centre)
    centre = next(named, None)
    return table if centre is None else replace(table, reading=replace(table.reading, centre=centre))


def train_tags(table: TableNow, told: Told) -> list[Tag]:
    status = table.status
    if not status.tree or not table.rules.has_owners:
        return []
    tags = []
    for number, start in enumerate([status.tree.root, *(train.tiles[0] for train in status.trains)]):
        if said := told.trains.get(str(Tile.of(table.reading.tiles[start].values))):
            owner, misread = said
            seen = any(train.marked for train in status.trains if train.tiles[0] == start)
            marked = (not seen if seen == misread else seen) and owner != PUBLIC
            tags.append(Tag(start, f"Player {number}" if owner == THEIRS else owner, marked))
    return tags
