"""Looking over one hand: its total, its photos and its tiles. Score a hand and game night both show this."""

import htpy as h

from lastbone.api.results import HandScore
from lastbone.play.draft import Draft
from lastbone.screens.context import Context
from lastbone.screens.review.edits import offer_to_learn
from lastbone.screens.review.hand import advice, hand_tiles, photos, tile_adder
from lastbone.screens.review.total import total_card
from lastbone.screens.ui.controls import afterwards, columns


def hand_review(
    ctx: Context,
    draft: Draft,
    answer: HandScore,
    *,
    onward: h.Node,
    checked: h.Node,
    again: h.Node,
    keys_first: bool = False,
) -> h.Element:
    """`onward` follows the total. `checked` follows the tiles, so that doubtful ones are seen first."""
    verdict = [total_card(answer, draft), bool(draft) and advice(draft, answer.doubts), onward]
    adder, tiles = (
        tile_adder(ctx, draft, answer.rules),
        [hand_tiles(ctx, draft, answer.rules), checked, draft.corrected and offer_to_learn(ctx)],
    )
    if not draft.photos:
        # The keys stay where they were while tiles are being tapped in.
        return columns([[adder, verdict] if keys_first else [verdict, adder], again], tiles)
    later = answer.needs_review and draft.tiles
    return columns([verdict, photos(ctx, draft), afterwards(again) if later else again], [tiles, adder])
