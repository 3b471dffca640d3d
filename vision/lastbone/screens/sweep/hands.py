"""The hands in a round's photo: listed with their owners, and each put right in a sheet."""

from dataclasses import replace
from typing import NamedTuple

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.results import HandScore
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft, Piece
from lastbone.screens.review.hand import group_letter, tile_adder, tile_list
from lastbone.screens.sweep.owners import Owners, name_hand
from lastbone.screens.ui.controls import button, chip, fold, icon, name, row, sheet
from lastbone.screens.ui.learner import tile_picture
from lastbone.store.drafts import Shot


class Hand(NamedTuple):
    """`number` counts the hands clockwise. `group` is its place among the reading's groups."""

    number: int
    group: int
    pieces: list[Piece]
    answer: HandScore

    @property
    def title(self) -> str:
        return f"Hand {group_letter(self.number)}"


def hands_in(shot: Shot, rules: Rules) -> list[Hand]:
    reading = shot.reading
    held = [(n, group.tiles) for n, group in enumerate(reading.groups) if group.kind != "layout"]
    alone = replace(reading, doubts=())
    return [
        Hand(number, group, [Piece(shot, place) for place in tiles], score_reading(alone.only(tiles), rules))
        for number, (group, tiles) in enumerate(held)
    ]


def hand_rows(ctx: Context, hands: list[Hand], owners: Owners) -> h.Element:
    def line(hand: Hand) -> h.Element:
        owner = owners.by_hand.get(hand.number)
        return h.li[
            h.button(ctx.opens("hand", hand.number), type="button")[
                h.span(class_=["owner", {"guessed": owners.is_guess(hand.number)}])[
                    name(owner.name) if owner else hand.title
                ],
                h.span(".bones")[[tile_picture(ctx, values) for values in hand.answer.tiles]],
                h.b[hand.answer.needs_review and icon("help"), hand.answer.score],
            ]
        ]

    return h.ul(".hands")[[line(hand) for hand in hands]]


def name_chips(ctx: Context, hand: Hand, owners: Owners, *, unnamed_only: bool = False) -> h.Element:
    owner, taken = owners.by_hand.get(hand.number), owners.by_hand.values() if unnamed_only else ()
    return row(
        [
            chip(
                name(player.name),
                ctx.on_tap(name_hand, owners.naming, hand.number, player.id),
                player == owner,
            )
            for player in owners.holders
            if player not in taken
        ]
    )


def hand_sheet(ctx: Context, draft: Draft, hands: list[Hand], owners: Owners, rules: Rules) -> h.Node:
    hand = next((hand for hand in hands if ctx.sheet_is("hand", hand.number)), None)
    if hand is None:
        return None
    shot = draft.shots[0]
    joins = [
        chip(f"Part of hand {group_letter(other.number)}", ctx.on_tap(_merge, shot, other.group, hand.group))
        for other in hands
        if other.number != hand.number
    ]
    return sheet(
        ctx,
        f"{hand.title}: {hand.answer.score}",
        name_chips(ctx, hand, owners),
        tile_list(ctx, hand.pieces, rules),
        fold("A tile is missing", tile_adder(ctx, draft, rules.top, hand.group)),
        fold(
            "It is not a hand by itself",
            row(joins),
            button("Leave it out", ctx.on_tap(_drop, shot, hand.group)),
        ),
    )


def _merge(ctx: Context, shot: Shot, kept: int, other: int) -> None:
    """For one hand that the camera took for two."""
    groups = list(shot.reading.groups)
    groups[kept] = replace(groups[kept], tiles=groups[kept].tiles + groups[other].tiles)
    del groups[other]
    edits.correct(ctx, shot, replace(shot.reading, groups=tuple(groups)))
    ctx.close_sheet()


def _drop(ctx: Context, shot: Shot, group: int) -> None:
    groups = list(shot.reading.groups)
    groups[group] = replace(groups[group], kind="layout")
    edits.correct(ctx, shot, replace(shot.reading, groups=tuple(groups)))
    ctx.close_sheet()
