"""Tables, drawn the way the learner has chosen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from lastbone.camera.reading import Reading
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, table_marks
from lastbone.game import Tag
from lastbone.game.board import ANYONE, Board, End
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.status import Status, table_status
from lastbone.game.trains import MY_SEAT
from lastbone.game.words import half
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.controls import icon
from lastbone.screens.ui.learner import learner

NAMES = ("You", "Robin", "Sam", "Alex", "Jo", "Kit", "Max", "Lee")
# More tiles than this are hard to read on a phone without zooming.
_MANY_TILES = 16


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
    taps: Mapping[Mark, Attributes] | None = None,
    reading: Reading | None = None,
) -> h.Element:
    """A large table can be zoomed, and then follows its newest mark."""
    if not status.layout.tiles:
        return h.div(".felt.bare")["The table is empty."]
    large = len(status.layout.tiles) > _MANY_TILES
    zoomed = large and ctx.memory.get("zoomed", False)
    focus = [mark.tile for mark in marks or () if mark.kind in ("lit", "waiting", "target")]
    drawn = table_svg(status, face=learner(ctx).face, marks=marks, reading=reading, attributes=taps)
    return h.div(".felt-frame")[
        h.div(class_=["felt", {"zoomed": zoomed}], data_focus=focus[-1] if focus else 0)[Markup(drawn)],
        large
        and h.button(
            ".round-button",
            ctx.on_tap(_zoom, not zoomed),
            type="button",
            aria_label="See the whole table" if zoomed else "Look closer",
        )[icon("zoom_out" if zoomed else "zoom_in")],
    ]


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


def _zoom(ctx: Context, zoomed: bool) -> None:
    ctx.memory["zoomed"] = zoomed
