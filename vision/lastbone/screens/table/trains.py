"""Whose train is whose, and which have a marker: set by tap, since the camera cannot know.

A train is remembered by its first tile and the centre double, so the next photo of the round keeps it.
"""

import htpy as h

from lastbone.camera.reading import Reading
from lastbone.game import Tag, Tile
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.status import Status
from lastbone.game.trains import Train
from lastbone.game.words import half
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import card, chip, row
from lastbone.screens.ui.tiles import tile

_OTHER = "Theirs"


def remembered_tags(ctx: Context, reading: Reading, untagged: Status) -> list[Tag]:
    if not untagged.tree or not untagged.rules.has_owners:
        return []
    root = untagged.tree.root
    kept = _kept(ctx, _name(untagged, root))
    starts = [root, *(train.tiles[0] for train in untagged.trains)]
    tags = []
    for number, start in enumerate(starts):
        if told := kept.get(str(Tile.of(reading.tiles[start].values))):
            owner, marked = told
            tags.append(Tag(start, f"Player {number}" if owner == _OTHER else owner, marked))
    return tags


def trains_card(ctx: Context, status: Status) -> h.Node:
    tree = status.tree
    if not status.rules.has_owners or not tree or not status.layout.is_double(tree.root):
        return None
    word = "train" if status.rules.shape == "trains" else "line"
    centre = _name(status, tree.root)
    unstarted = any(train.owner == ME and not train.tiles for train in status.trains)
    return card(
        [_train(ctx, status, train, centre) for train in status.trains if train.tiles],
        row(
            chip(
                f"My {word} is not started yet",
                ctx.on_tap(_tell, centre, centre, None if unstarted else ME, False),
                unstarted,
            )
        ),
        title=f"Whose {word} is whose?",
    )


def _train(ctx: Context, status: Status, train: Train, centre: str) -> h.Element:
    first = _name(status, train.tiles[0])
    owner = train.owner if train.owner in (ME, PUBLIC, None) else _OTHER
    has_markers = status.rules.shape == "trains"
    owners = {ME: "Mine", _OTHER: _OTHER} | ({PUBLIC: "Public"} if has_markers else {})
    marker = ctx.on_tap(_tell, centre, first, owner or _OTHER, not train.marked)
    return h.div(".train", role="group", aria_label=f"Starts with {first}")[
        row(
            tile(status.layout.tiles[train.tiles[0]], 26),
            len(train.tiles) > 1 and ["…" if len(train.tiles) > 2 else "", _last_tile(status, train)],
            h.span(".soft")[f"ends in {half(train.end)}"],
        ),
        row(
            [
                chip(label, ctx.on_tap(_tell, centre, first, who, train.marked), who == owner)
                for who, label in owners.items()
            ],
            has_markers and owner != PUBLIC and chip("Marker", marker, train.marked),
        ),
    ]


def _last_tile(status: Status, train: Train) -> h.Element:
    return tile((Tile.of(status.layout.tiles[train.tiles[-1]]).other(train.end), train.end), 26)


def _name(status: Status, index: int) -> str:
    return str(Tile.of(status.layout.tiles[index]))


def _kept(ctx: Context, centre: str) -> dict[str, tuple[str, bool]]:
    kept = ctx.preference("trains")
    return dict(kept["trains"]) if kept and kept["centre"] == centre else {}


def _tell(ctx: Context, centre: str, first: str, owner: str | None, marked: bool) -> None:
    """Only one train is mine, so naming it lets go of any other."""
    kept = {
        name: told
        for name, told in _kept(ctx, centre).items()
        if name != first and not told[0] == owner == ME
    }
    if owner:
        kept[first] = owner, marked and owner != PUBLIC
    ctx.prefer("trains", {"centre": centre, "trains": kept})
