"""Tables, drawn the way the learner has chosen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, action_of, table_marks
from lastbone.game import Tag
from lastbone.game.board import ANYONE, Board, End
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.status import Status, table_status
from lastbone.game.trains import MY_SEAT
from lastbone.game.words import half
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.controls import zoomable
from lastbone.screens.ui.learner import learner

NAMES = ("You", "Robin", "Sam", "Alex", "Jo", "Kit", "Max", "Lee")
# More tiles than this may need zooming on a phone.
_FEW_TILES = 8


def status_of(board: Board) -> Status:
    """A practice table with each train or line named after its owner."""
    tags = [
        Tag(end.at, _owner(end.owner), end.owner in board.marked)
        for end in board.ends + board.waiting
        if board.rules.has_owners and (end.owner != ANYONE or board.rules.shape == "trains")
    ]
    return table_status(replace(board.layout, tags=tuple(tags)), board.rules)


def target(end: End) -> Mark:
    return Mark("target", end.at, str(end.value), end.half)


def marks_for(status: Status, targets: Iterable[End] = (), lit: Iterable[int] = ()) -> list[Mark]:
    """The table's usual marks, with these ends and tiles picked out."""
    picked = list(dict.fromkeys(map(target, targets)))
    usual = [mark for mark in table_marks(status) if mark._replace(kind="target") not in picked]
    return [*(Mark("lit", index) for index in lit), *usual, *picked]


def table_picture(
    ctx: Context,
    status: Status,
    marks: Sequence[Mark] | None = None,
    taps: Mapping[Mark | int, Attributes] | None = None,
) -> h.Element:
    """A large table is shown close up, where the action is."""
    if not status.layout.tiles:
        return h.div(".felt.bare")["The table is empty."]
    near = action_of(marks or ())
    drawn = Markup(table_svg(status, face=learner(ctx).face, marks=marks, attributes=taps, near=near))
    return h.div(".felt")[zoomable(drawn) if len(status.layout.tiles) > _FEW_TILES else drawn]


def place_name(board: Board, end: End) -> str:
    """Tells one end from another, such as `the 5 on Robin's train`."""
    what = "train" if board.rules.shape == "trains" else "line"
    if end.owner != ANYONE:
        whose = "your" if end.owner == MY_SEAT else f"{NAMES[end.owner]}'s"
        return f"the {half(end.value)} on {whose} {what}"
    if board.rules.shape == "trains":
        return f"the {half(end.value)} on {'a new' if end.at == board.centre else 'the'} public train"
    is_double = len(set(board.tiles[end.at])) == 1
    return f"the {'double ' * is_double}{half(end.value)}"


def _owner(seat: int) -> str:
    return {MY_SEAT: ME, ANYONE: PUBLIC}.get(seat) or NAMES[seat]
