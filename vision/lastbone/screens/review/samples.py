"""Bundled photos, for someone with no dominoes at hand."""

import secrets
import time
from collections.abc import Iterable

import htpy as h

from lastbone.api.samples import Sample
from lastbone.camera.reading import Subject
from lastbone.game import Rules, rules_for
from lastbone.screens.context import Context
from lastbone.screens.photos import PhotoOrder, keep_photo
from lastbone.screens.purposes import open_answer
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import card
from lastbone.screens.ui.game_choice import choose_for_sample, chosen_rules
from lastbone.store.lines import OWN, Cleared, NewRound, Where
from lastbone.store.topics import HOME


def sample_picker(ctx: Context, offered: Iterable[Sample]) -> h.Node:
    """Nothing during a game night or under a camera, where a sample would pass for the real table."""
    buttons = [
        h.button(ctx.on_tap(_try, sample), type="button")[
            h.img(src=ctx.app.thumbnail(sample.path), alt=""), h.span[sample.title]
        ]
        for sample in offered
    ]
    playing = ctx.store.nights.tonight() and (ctx.visitor.is_host or ctx.visitor.table is not None)
    return not (playing or ctx.app.stations) and card(
        h.div(".samples")[buttons], title="No dominoes at hand? Try a sample"
    )


def subject_of(sample: Sample) -> Subject:
    return "table" if sample.scene == "layout" else "round" if sample.path.stem == "three-hands" else "hand"


def _try(ctx: Context, sample: Sample) -> None:
    rules, subject = _rules_for(sample, chosen_rules(ctx)), subject_of(sample)
    where = Where(HOME, OWN, subject)
    if subject == "table":  # my own tiles are not from the sample's game
        say(ctx, where.to("rack"), Cleared())
        say(ctx, where, NewRound())
    order = PhotoOrder(secrets.token_hex(16), ctx.visitor.device, where, time.time())
    keep_photo(ctx.app, sample.path.read_bytes(), order)
    choose_for_sample(ctx, rules, subject, order.photo)
    open_answer(ctx, where)


def _rules_for(sample: Sample, chosen: Rules) -> Rules:
    """As much of the chosen game as the sample allows: any game with hands can score a hand."""
    if sample.scene != "layout" and "grid" not in (chosen.shape, rules_for(sample.game).shape):
        return rules_for(chosen.name, max(chosen.top, sample.top), chosen.options)
    return rules_for(sample.game, sample.top, chosen.options if sample.game == chosen.name else None)
