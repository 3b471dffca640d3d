"""My rack, and where each of its tiles can go."""

from random import Random

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.game import Tile, full_set
from lastbone.game.status import LegalPlay
from lastbone.game.tiles import format_tiles
from lastbone.game.words import half
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft
from lastbone.screens.review.hand import hand_tiles, photos, tile_adder, which_is_yours
from lastbone.screens.ui.controls import badge, button, card, fold, note
from lastbone.screens.ui.photo import photo_buttons
from lastbone.screens.ui.tiles import tile

_NO_PLAY = {
    "never": "pass",
    "one": "draw one",
    "one-may-keep": "draw one",
    "until-able": "draw until one does",
}


def plays_to_show(ctx: Context, check: TableCheck) -> list[LegalPlay]:
    """The tapped tile's plays, or else all of them."""
    picked = _picked(ctx, check)
    return [play for play in check.plays or () if picked in (None, play.tile)]


def my_cards(ctx: Context, rack: Draft, check: TableCheck) -> h.Node:
    """While tiles are tapped in, their plays go below, so that the keys stay where they are."""
    cards = [_plays_card(ctx, check), _rack_card(ctx, rack, check)]
    return cards[::-1] if rack and not rack.photos else cards


def _plays_card(ctx: Context, check: TableCheck) -> h.Node:
    if check.hand is None or check.plays is None:
        return None
    picked = _picked(ctx, check)
    fitting = dict.fromkeys(play.tile for play in check.plays)
    stuck = [held for held in check.hand if held not in fitting]
    why_not = picked and check.status.why_not(picked)
    return card(
        [_fitting(ctx, check, held) for held in fitting],
        not fitting
        and note(
            "info",
            f"Nothing fits, so {_NO_PLAY[check.rules.drawing if check.rules.usually_draws else 'never']}.",
        ),
        stuck and h.p(".soft")["These do not fit now. Tap one to see why."],
        h.div(".tile-row")[[_pickable(ctx, ".guess", check, held)[tile(held, 30)] for held in stuck]],
        why_not and note("info", why_not),
        title="Where my tiles can go",
    )


def _rack_card(ctx: Context, rack: Draft, check: TableCheck) -> h.Node:
    top = check.rules.top
    if rack.crowded:
        return [photos(ctx, rack), which_is_yours(ctx, rack.crowded)]
    review = [photos(ctx, rack), hand_tiles(ctx, rack, check.rules)]
    unsure = rack.reading.needs_review
    return [
        unsure and review,
        card(
            photo_buttons(rack.slot, "hand", top, "Photograph my rack", "plain"),
            fold(
                "Change my tiles" if rack else "Tap them in",
                tile_adder(ctx, rack, top),
                not unsure and review,
            ),
            button("Clear my tiles", ctx.on_tap(edits.clear, rack.slot), "quiet", "close")
            if rack
            else button(
                "Deal me some to try", ctx.on_tap(_deal, rack.slot, top, check.tiles), "quiet", "casino"
            ),
            title="My tiles",
            key="my tiles",
        ),
    ]


def _fitting(ctx: Context, check: TableCheck, held: Tile) -> h.Element:
    places = [
        h.span[f"on the {half(play.on)} ", badge(f"scores {play.points}", "good") if play.points else None]
        for play in check.plays or ()
        if play.tile == held
    ]
    return _pickable(ctx, ".play", check, held)[tile(held), h.span(".places")[places]]


def _pickable(ctx: Context, look: str, check: TableCheck, held: Tile) -> h.Element:
    picked = held == _picked(ctx, check)
    action = ctx.on_tap(_pick, _position(check), None if picked else held)
    return h.button(look, action, type="button", aria_pressed="true" if picked else "false")


def _position(check: TableCheck) -> int:
    """A pick lasts only while the hand and the table stay the same."""
    return hash((check.hand, check.tiles))


def _picked(ctx: Context, check: TableCheck) -> Tile | None:
    picks: dict[object, Tile | None] = ctx.memory.get("picked tile", {})
    return picks.get(_position(check))


def _pick(ctx: Context, position: int, held: Tile | None) -> None:
    ctx.memory["picked tile"] = {position: held}


def _deal(ctx: Context, slot: str, top: int, on_table: tuple[tuple[int, int], ...]) -> None:
    spare = sorted(set(full_set(top)) - set(map(Tile.of, on_table)))
    edits.add_tiles(ctx, slot, top, 0, format_tiles(Random().sample(spare, min(7, len(spare)))))
