"""The table now, as its photo and as a diagram."""

from collections.abc import Callable, Iterable, Sequence

import htpy as h
from markupsafe import Markup

from lastbone.api.results import TableCheck
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, action_of, table_marks
from lastbone.play.draft import Draft
from lastbone.screens.context import Attributes, Context
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.picture import picture
from lastbone.screens.table.answer import picked_tile, plays_to_show
from lastbone.screens.ui.controls import zoomable
from lastbone.screens.ui.learner import learner


def marks_now(ctx: Context, check: TableCheck) -> list[Mark]:
    doubts = [Mark("doubt", place, "?") for place, seen in enumerate(check.reading.tiles) if seen.doubts]
    return [*doubts, *table_marks(check.status, plays_to_show(ctx, check))]


def looking_at(ctx: Context, check: TableCheck, marks: Iterable[Mark]) -> list[int]:
    """Where a tapped tile goes, or a double that holds up play. Otherwise the whole table matters."""
    return action_of(marks) if picked_tile(ctx, check) or check.status.board.waiting else []


def table_photo(ctx: Context, draft: Draft, check: TableCheck, marks: Sequence[Mark]) -> h.Node:
    """Every tile that was read is outlined, so that one that was missed stands out."""
    if not draft.shots:
        return None
    read = [Mark("read", place) for place in range(len(check.tiles))]
    near = looking_at(ctx, check, marks)
    return picture(draft.shots[0], [*read, *marks], fixing(ctx, draft), near=near)


def diagram(
    ctx: Context,
    check: TableCheck,
    marks: Sequence[Mark] | None = None,
    tap: Callable[[int], Attributes] | None = None,
    near: Iterable[int] = (),
) -> h.Node:
    if check.status.tree is None:
        return None
    taps: dict[Mark | int, Attributes] = {n: tap(n) for n in check.status.tree.order} if tap else {}
    drawn = table_svg(
        check.status, face=learner(ctx).face, marks=marks, reading=check.reading, attributes=taps, near=near
    )
    return h.div(".diagram")[zoomable(Markup(drawn))]


def legend(marks: Iterable[Mark]) -> h.Element:
    meanings = {
        "target": ("6", "mine can go"),
        "end": ("6", "open end"),
        "waiting": ("+2", "still needed"),
        "wrong": ("!", "wrong play"),
    }
    shown = {mark.kind for mark in marks}
    return h.p(".legend")[
        [
            h.span[h.i(class_=kind)[label], meaning]
            for kind, (label, meaning) in meanings.items()
            if kind in shown
        ],
        h.span["Tap a tile to fix it."],
    ]
