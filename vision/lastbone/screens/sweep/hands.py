"""The hands in a round's photo: listed with their owners, and each put right in a sheet."""

from dataclasses import replace
from typing import NamedTuple

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.results import HandScore
from lastbone.game import Rules
from lastbone.play.draft import Draft, Piece
from lastbone.play.owners import Owners
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.hand import group_letter, tile_adder, tile_list
from lastbone.screens.ui.controls import button, chip, fold, icon, name, row, sheet
from lastbone.screens.ui.learner import tile_picture
from lastbone.store.lines import Grouped, Views


class Hand(NamedTuple):
    """`number` counts the hands clockwise. `tiles` are indexes into the reading."""

    number: int
    tiles: tuple[int, ...]
    pieces: list[Piece]
    answer: HandScore

    @property
    def title(self) -> str:
        return f"Hand {group_letter(self.number)}"

    def called(self, owners: Owners) -> str:
        return owners.by_hand[self.number].name if self.number in owners.by_hand else ""

    @property
    def views(self) -> tuple[Views, ...]:
        return tuple(piece.place.views for piece in self.pieces)


def hands_in(draft: Draft, rules: Rules) -> list[Hand]:
    held = [group.tiles for group in draft.reading.groups if group.kind != "layout"]
    alone = replace(draft.reading, doubts=())
    return [
        Hand(number, tiles, [draft.pieces[n] for n in tiles], score_reading(alone.only(tiles), rules))
        for number, tiles in enumerate(held)
    ]


def hand_rows(ctx: Context, hands: list[Hand], owners: Owners) -> h.Element:
    def line(hand: Hand) -> h.Element:
        guessed = {"guessed": owners.is_guess(hand.number)}
        return h.li[
            h.button(ctx.opens("hand", hand.number), type="button")[
                h.span(class_=["owner", guessed])[name(hand.called(owners) or hand.title)],
                h.span(".bones")[[tile_picture(ctx, values) for values in hand.answer.tiles]],
                h.b[hand.answer.needs_review and icon("help"), hand.answer.score],
            ]
        ]

    return h.ul(".hands")[[line(hand) for hand in hands]]


def name_chips(ctx: Context, hand: Hand, owners: Owners, *, unnamed_only: bool = False) -> h.Element:
    owner, taken = owners.by_hand.get(hand.number), owners.by_hand.values() if unnamed_only else ()
    where, free = hand.pieces[0].where, [player for player in owners.holders if player not in taken]
    said = {p: edits.saying(ctx, where, owners.with_owner(hand.number, p.id)) for p in free}
    return row([chip(name(player.name), said[player], player == owner) for player in free])


def hand_sheet(ctx: Context, draft: Draft, hands: list[Hand], owners: Owners, rules: Rules) -> h.Node:
    hand = next((hand for hand in hands if ctx.sheet_is("hand", hand.number)), None)
    if hand is None:
        return None
    joins = [
        chip(
            f"Part of hand {group_letter(other.number)}",
            edits.saying(ctx, draft.where, Grouped(other.views + hand.views, "hand")),
        )
        for other in hands
        if other.number != hand.number
    ]
    return sheet(
        ctx,
        f"{hand.title}: {hand.answer.score}",
        name_chips(ctx, hand, owners),
        tile_list(ctx, hand.pieces, rules),
        fold("A tile is missing", tile_adder(ctx, draft, rules, hand.views[0])),
        fold(
            "It is not a hand by itself",
            row(joins),
            button("Leave it out", edits.saying(ctx, draft.where, Grouped(hand.views, "layout"))),
        ),
    )
