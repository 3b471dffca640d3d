"""The table now, as its photo and as a diagram."""

from collections.abc import Callable, Iterable, Sequence

import htpy as h
from markupsafe import Markup

from lastbone.api.results import TableCheck
from lastbone.coach.steps import BEST, WHERE
from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, action_of, pointing, table_marks
from lastbone.play.draft import Draft
from lastbone.screens.context import Attributes, Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.review.editor import fixing
from lastbone.screens.review.picture import picture
from lastbone.screens.table.answer import coach_says
from lastbone.screens.table.my_tiles import asked_now
from lastbone.screens.ui.controls import zoomable
from lastbone.screens.ui.learner import learner


def marks_now(ctx: Context, position: MyPosition) -> list[Mark]:
    """They show where my tiles go only once I have asked."""
    if (check := position.check) is None:
        return []
    asked, said = asked_now(ctx, position), coach_says(ctx, position)
    doubts = [Mark("doubt", place, "?") for place, seen in enumerate(check.reading.tiles) if seen.doubts]
    if said and said.ends:
        return [*doubts, *pointing(check.status, said.ends)]
    plays = (
        p for p in check.plays or () if p.tile == asked.picked or (asked.steps >= WHERE and not asked.picked)
    )
    return [*doubts, *table_marks(check.status, plays)]


def looking_at(ctx: Context, position: MyPosition, marks: Iterable[Mark]) -> list[int]:
    """Where one tile goes, or a double that holds up play. Otherwise the whole table matters."""
    asked, waiting = asked_now(ctx, position), position.check and position.check.status.board.waiting
    return action_of(marks) if asked.picked or asked.steps == BEST or waiting else []


def table_photo(ctx: Context, draft: Draft, marks: Sequence[Mark], near: Iterable[int] = ()) -> h.Node:
    """Every tile that was read is outlined, so that one that was missed stands out."""
    read = [Mark("read", place) for place in range(len(draft.pieces))]
    return [picture(shot, [*read, *marks], fixing(ctx, draft), near=near) for shot in draft.shots[:1]]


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
