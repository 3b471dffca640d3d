"""Bundled photos, for someone with no dominoes at hand."""

import base64
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import htpy as h

from lastbone.api.samples import Sample
from lastbone.camera.photo import load_photo
from lastbone.draw.overlay import jpeg
from lastbone.game import Rules, rules_for
from lastbone.web.server.reader import Expect, Order
from lastbone.web.ui.controls import card
from lastbone.web.ui.game_choice import choose_for_sample, chosen_rules
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap


def sample_picker(offered: Iterable[Sample], slot: str, expect: Expect, *stale: str) -> h.Element:
    """`stale` names other slots to empty, because their tiles are not from the sample's game."""
    return card(
        h.div(".samples")[
            [
                h.button(on_tap(_try, sample, slot, expect, stale), type="button")[
                    h.img(src=_thumbnail(sample.path), alt=""), h.span[sample.title]
                ]
                for sample in offered
            ]
        ],
        title="No dominoes at hand? Try a sample",
    )


def _try(sample: Sample, slot: str, expect: Expect, stale: tuple[str, ...]) -> None:
    now, rules = tab(), _rules_for(sample, chosen_rules())
    for other in stale:
        now.store.drafts.clear(now.visitor.device, other)
    order = Order(now.visitor.device, slot, expect, rules.top)
    with sample.path.open("rb") as file:
        now.server.reader.submit(file, order).result()
    choose_for_sample(rules, slot, order.photo)


def _rules_for(sample: Sample, chosen: Rules) -> Rules:
    """As much of the chosen game as the sample allows: any game with hands can score a hand."""
    if sample.scene != "layout" and "grid" not in (chosen.shape, rules_for(sample.game).shape):
        return rules_for(chosen.name, max(chosen.top, sample.top), chosen.options)
    return rules_for(sample.game, sample.top, chosen.options if sample.game == chosen.name else None)


@cache
def _thumbnail(path: Path) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg(load_photo(path).view(240), 65)).decode()
