"""What a tap can do to a draft. Each adds a line to the round's journal, or withdraws some."""

import htpy as h

from lastbone.game import InputError, Rules, Tile, parse_tiles
from lastbone.game.tiles import Values
from lastbone.play.draft import Draft, Piece
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Attributes, Context
from lastbone.screens.photos import learn_corrections, round_keeper
from lastbone.screens.seat import load_draft, say
from lastbone.screens.ui.controls import button, card
from lastbone.store.lines import Added, Named, Statement, Views, Where

# The preference that counts the numbers that this device has put right.
CORRECTIONS, NO_MORE_OFFERS = "corrections", -1


def saying(ctx: Context, where: Where, said: Statement) -> Attributes:
    """For a button that says it, and closes any sheet."""
    return ctx.on_tap(_say_and_close, where, said)


def naming(ctx: Context, piece: Piece, values: Values) -> Attributes:
    said = Named(((piece.place.views, values),))
    corrects = values != piece.seen.values and not piece.place.told
    return ctx.on_tap(_correct if corrects else _say_and_close, piece.where, said)


def offer_to_learn(ctx: Context) -> h.Node:
    """After a second correction."""
    return (
        ctx.visitor.is_host
        and (ctx.preference(CORRECTIONS) or 0) > 1
        and card(
            h.p["The camera can learn your tiles from one photo of them."],
            h.div(".pair")[
                button("Learn my set", ctx.link("my-set"), symbol="style"),
                button("No, thanks", ctx.on_tap(Context.prefer, CORRECTIONS, NO_MORE_OFFERS)),
            ],
        )
    )


def add_tiles(ctx: Context, where: Where, rules: Rules, beside: Views, drawn: bool, typed: str) -> None:
    """Adds them all, or none if one cannot be added."""
    draft, tiles = load_draft(ctx, where, rules), parse_tiles(typed, rules.top)
    for tile in tiles:
        if tile in map(Tile.of, draft.tiles) and not drawn:
            raise InputError(f"The {tile} is already here, and a set has only one.")
    values = tuple((tile.high, tile.low) for tile in tiles)
    say(ctx, where, Added(values, draft.sighting.id if draft.sighting else None, beside, drawn))


def checked(ctx: Context, rules: Rules, *drafts: Draft) -> h.Node:
    """A person has looked at every tile, so the camera's doubts are settled and it can learn from them."""
    words = tuple(
        (draft.where, Named(tuple((piece.place.views, piece.seen.values) for piece in draft.pieces), True))
        for draft in drafts
        if draft.pieces
    )
    return any(draft.awaits_checking for draft in drafts) and button(
        "I checked every tile", ctx.on_tap(_confirm, rules, words), "main", "check"
    )


def undo(ctx: Context, play: RoundInPlay, *parts: str) -> h.Node:
    last = play.last_of(*parts)
    if last is None:
        return None
    withdraw = round_keeper(ctx.app).withdraw
    return button("Undo", ctx.calls(withdraw, play.where, ctx.visitor.device, last.id), "quiet", "undo")


def clear(ctx: Context, where: Where) -> None:
    round_keeper(ctx.app).discard(where, ctx.visitor.device)


def _say_and_close(ctx: Context, where: Where, said: Statement) -> None:
    say(ctx, where, said)
    ctx.close_sheet()


def _correct(ctx: Context, where: Where, said: Statement) -> None:
    _say_and_close(ctx, where, said)
    if (count := ctx.preference(CORRECTIONS) or 0) != NO_MORE_OFFERS:
        ctx.prefer(CORRECTIONS, count + 1)


def _confirm(ctx: Context, rules: Rules, words: tuple[tuple[Where, Named], ...]) -> None:
    for where, said in words:
        corrected = load_draft(ctx, where, rules)
        say(ctx, where, said)
        learn_corrections(ctx.app, corrected)
