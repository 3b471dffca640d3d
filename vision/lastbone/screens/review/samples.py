"""Bundled photos, for someone with no dominoes at hand."""

import secrets
from collections.abc import Iterable

import htpy as h

from lastbone.api.samples import Sample
from lastbone.game import Rules, rules_for
from lastbone.screens.context import Context
from lastbone.screens.photos import PhotoOrder, keep_photo
from lastbone.screens.seam import Expect
from lastbone.screens.ui.controls import card
from lastbone.screens.ui.game_choice import choose_for_sample, chosen_rules


def sample_picker(
    ctx: Context, offered: Iterable[Sample], slot: str, expect: Expect, *stale: str
) -> h.Element:
    """`stale` names other slots to empty, because their tiles are not from the sample's game."""
    return card(
        h.div(".samples")[
            [
                h.button(ctx.on_tap(_try, sample, slot, expect, stale), type="button")[
                    h.img(src=ctx.app.thumbnail(sample.path), alt=""), h.span[sample.title]
                ]
                for sample in offered
            ]
        ],
        title="No dominoes at hand? Try a sample",
    )


def _try(ctx: Context, sample: Sample, slot: str, expect: Expect, stale: tuple[str, ...]) -> None:
    rules = _rules_for(sample, chosen_rules(ctx))
    for other in stale:
        ctx.store.drafts.clear(ctx.visitor.device, other)
    order = PhotoOrder(secrets.token_hex(16), ctx.visitor.device, slot, expect, rules.top)
    keep_photo(ctx.app, sample.path.read_bytes(), order)
    choose_for_sample(ctx, rules, slot, order.photo)


def _rules_for(sample: Sample, chosen: Rules) -> Rules:
    """As much of the chosen game as the sample allows: any game with hands can score a hand."""
    if sample.scene != "layout" and "grid" not in (chosen.shape, rules_for(sample.game).shape):
        return rules_for(chosen.name, max(chosen.top, sample.top), chosen.options)
    return rules_for(sample.game, sample.top, chosen.options if sample.game == chosen.name else None)
