"""Putting right which tiles were played against which."""

import htpy as h

from lastbone.api.joining import likeliest_joint, possible_partners
from lastbone.camera.reading import Reading
from lastbone.game import Rules
from lastbone.play.draft import Draft, Piece
from lastbone.screens.context import Attributes, Context
from lastbone.screens.review import edits
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import button, icon, row
from lastbone.screens.ui.tiles import tile
from lastbone.store.lines import Centre, Joined


def joint_editor(ctx: Context, draft: Draft, rules: Rules, piece: Piece) -> h.Node:
    if rules.shape == "grid":
        return None
    reading, place = draft.reading, [each.place for each in draft.pieces].index(piece.place)

    def joining(other: int, joins: bool) -> Attributes:
        joint = likeliest_joint(reading, place, other)
        halves = (joint.a_half, joint.b_half) if joins else None
        return ctx.on_tap(
            say, draft.where, Joined(piece.place.views, draft.pieces[other].place.views, halves)
        )

    joined = [j.a + j.b - place for j in reading.joints if place in (j.a, j.b)]
    others = [other for other in possible_partners(reading, place) if other not in joined]
    can_be_centre = len(set(piece.seen.values)) == 1 and rules.shape != "line" and reading.centre != place
    return [
        h.h3["Played against"],
        row([_partner(ctx, reading, other, "Unjoin", "link_off", joining(other, False)) for other in joined])
        if joined
        else h.p(".soft")["Nothing yet, so it is not counted as played."],
        others and h.h3["Join it to"],
        row([_partner(ctx, reading, other, "Join", "add_link", joining(other, True)) for other in others]),
        can_be_centre
        and button(
            "This is the spinner" if rules.scores_in_play else "This double opened the round",
            edits.saying(ctx, draft.where, Centre(piece.place.views)),
            symbol="adjust",
        ),
    ]


def _partner(
    ctx: Context, reading: Reading, other: int, verb: str, symbol: str, action: Attributes
) -> h.Element:
    values = reading.tiles[other].values
    label = f"{verb} {max(values)}-{min(values)}"
    return h.button(".chip", action, type="button", aria_label=label)[
        tile(ctx, values, 26), icon(symbol), verb
    ]
