"""Putting right which tiles were played against which."""

from itertools import product

import htpy as h

from lastbone.camera.reading import Reading, SeenTile
from lastbone.game import Joint, Rules
from lastbone.play.draft import Draft, Piece
from lastbone.screens.context import Attributes, Context
from lastbone.screens.review import edits
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import button, icon, row
from lastbone.screens.ui.tiles import tile
from lastbone.store.lines import Centre, Joined

_NEAREST = 4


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
        row([_partner(reading, other, "Unjoin", "link_off", joining(other, False)) for other in joined])
        if joined
        else h.p(".soft")["Nothing yet, so it is not counted as played."],
        others and h.h3["Join it to"],
        row([_partner(reading, other, "Join", "add_link", joining(other, True)) for other in others]),
        can_be_centre
        and button(
            "This is the spinner" if rules.scores_in_play else "This double opened the round",
            edits.saying(ctx, draft.where, Centre(piece.place.views)),
            symbol="adjust",
        ),
    ]


def possible_partners(reading: Reading, place: int) -> list[int]:
    """The nearest tiles in the photo, then any with a free half that matches."""
    mine = reading.tiles[place]
    others = [other for other in range(len(reading.tiles)) if other != place]
    seen = [other for other in others if mine.corners and reading.tiles[other].corners]
    seen.sort(
        key=lambda other: min(_gap(mine, a, reading.tiles[other], b) for a, b in product((0, 1), repeat=2))
    )
    free = {mine.values[half] for half in _free_halves(reading, place)}
    matching = [
        o for o in others if free & {reading.tiles[o].values[half] for half in _free_halves(reading, o)}
    ]
    return list(dict.fromkeys(seen[:_NEAREST] + matching))


def likeliest_joint(reading: Reading, a: int, b: int) -> Joint:
    """The halves that lie closest, so that a wrong play stays wrong. For a typed tile, those that match."""
    first, second = reading.tiles[a], reading.tiles[b]

    def unlikeliness(halves: tuple[int, ...]) -> float:
        if first.corners and second.corners:
            return _gap(first, halves[0], second, halves[1])
        taken = (halves[0] not in _free_halves(reading, a)) + (halves[1] not in _free_halves(reading, b))
        return 2 * taken + (first.values[halves[0]] != second.values[halves[1]])

    a_half, b_half = min(product((0, 1), repeat=2), key=unlikeliness)
    return Joint(a, a_half, b, b_half)


def _free_halves(reading: Reading, place: int) -> set[int]:
    if len(set(reading.tiles[place].values)) == 1:
        return {0, 1}
    ends = (end for joint in reading.joints for end in (joint[:2], joint[2:]))
    return {0, 1} - {half for index, half in ends if index == place}


def _gap(first: SeenTile, first_half: int, second: SeenTile, second_half: int) -> float:
    return abs(_middle(first, first_half) - _middle(second, second_half))


def _middle(seen: SeenTile, half: int) -> complex:
    corners = [complex(*corner) for corner in seen.corners]
    return sum(corners) / 8 + (corners[2 * half] + corners[2 * half + 1]) / 4


def _partner(reading: Reading, other: int, verb: str, symbol: str, action: Attributes) -> h.Element:
    values = reading.tiles[other].values
    label = f"{verb} {max(values)}-{min(values)}"
    return h.button(".chip", action, type="button", aria_label=label)[tile(values, 26), icon(symbol), verb]
