"""Whose train is whose, and which have a marker: a tap says whose, and corrects the camera."""

import htpy as h

from lastbone.api.position import THEIRS
from lastbone.game import Tile
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.status import Status
from lastbone.game.trains import Train
from lastbone.game.words import half
from lastbone.play.draft import Draft
from lastbone.screens.context import Attributes, Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import card, chip, row
from lastbone.screens.ui.tiles import tile
from lastbone.store import lines


def trains_card(ctx: Context, position: MyPosition) -> h.Node:
    if position.check is None or position.table is None:
        return None
    status, draft = position.check.status, position.table.draft
    tree = status.tree
    if not status.rules.has_owners or not tree or not status.layout.is_double(tree.root):
        return None
    seen = {train.tiles[0] for train in position.table.status.trains if train.marked}
    word = "train" if status.rules.shape == "trains" else "line"
    unstarted = any(train.owner == ME and not train.tiles for train in status.trains)
    not_started = _telling(ctx, draft, tree.root, None if unstarted else ME, None)
    return card(
        [_train(ctx, status, train, draft, train.tiles[0] in seen) for train in status.trains if train.tiles],
        row(chip(f"My {word} is not started yet", not_started, unstarted)),
        title=f"Whose {word} is whose?",
    )


def _train(ctx: Context, status: Status, train: Train, draft: Draft, marker_seen: bool) -> h.Element:
    first = _name(status, train.tiles[0])
    owner = train.owner if train.owner in (ME, PUBLIC, None) else THEIRS
    has_markers = status.rules.shape == "trains"
    owners = {ME: "Mine", THEIRS: THEIRS} | ({PUBLIC: "Public"} if has_markers else {})
    corrected = train.marked != marker_seen
    marker = _telling(ctx, draft, train.tiles[0], owner or THEIRS, None if corrected else marker_seen)
    return h.div(".train", role="group", aria_label=f"Starts with {first}")[
        row(
            tile(ctx, status.layout.tiles[train.tiles[0]], 26),
            len(train.tiles) > 1 and ["…" if len(train.tiles) > 2 else "", _last_tile(ctx, status, train)],
            h.span(".soft")[f"ends in {half(train.end)}"],
        ),
        row(
            [
                chip(
                    label,
                    _telling(ctx, draft, train.tiles[0], who, marker_seen if corrected else None),
                    who == owner,
                )
                for who, label in owners.items()
            ],
            has_markers and owner != PUBLIC and chip("Marker", marker, train.marked),
        ),
    ]


def _telling(ctx: Context, draft: Draft, first: int, owner: str | None, misread: bool | None) -> Attributes:
    return ctx.on_tap(say, draft.where, lines.Train(draft.pieces[first].place.views, owner, misread))


def _last_tile(ctx: Context, status: Status, train: Train) -> h.Element:
    return tile(ctx, (Tile.of(status.layout.tiles[train.tiles[-1]]).other(train.end), train.end), 26)


def _name(status: Status, index: int) -> str:
    return str(Tile.of(status.layout.tiles[index]))
