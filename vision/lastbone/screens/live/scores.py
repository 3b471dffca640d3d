"""The camera keeps the score: who sits where, the hands as they come up, and the round that it saved."""

import htpy as h

from lastbone.game.words import either
from lastbone.night.scorecard import Scorecard
from lastbone.play.ending import Ending
from lastbone.play.filmed_scores import save_filmed, seats_of, unsaved
from lastbone.screens.context import Context
from lastbone.screens.live.station import Station, kept_picture
from lastbone.screens.my_game import MyGame, MyPosition
from lastbone.screens.night.recap import recap_card
from lastbone.screens.seam import station_at
from lastbone.screens.seat import keeper, say
from lastbone.screens.ui.controls import button, card, chip, fold, name, note, row, select
from lastbone.screens.ui.learner import tile_picture
from lastbone.screens.ui.voice import announced
from lastbone.store.lines import Seated, Where
from lastbone.store.records import BY_CAMERA, Player

_HINDRANCES = {
    "arm": "Take your arms off the table for a moment.",
    "standing": "Lay every tile face up.",
    "place": "Keep each hand in front of its seat, clear of the layout.",
}


def seats_card(ctx: Context, game: MyGame) -> h.Node:
    """The one thing to set up. The others follow clockwise, in the scorecard's order."""
    if not game.card or not game.line or game.rules.shape == "grid" or not ctx.visitor.is_host:
        return None
    if (seats := seats_of(ctx.store, game.card, game.line.number)) is None:
        names = [player.name for player in game.playing]
        turns = ((who, Seated((*names[n:], *names[:n]))) for n, who in enumerate(names))
        return card(
            h.p["Say who sits at the bottom of the picture, and the camera will score each round."],
            row([chip(name(who), ctx.on_tap(say, game.where, seated)) for who, seated in turns]),
            title="Let the camera keep the score",
        )
    names = [player.name for player in seats]
    choices = [
        select(
            f"Seat {n + 1}",
            dict(zip(names, names, strict=True)),
            who,
            ctx.on_value(_swap, game.where, names, n),
        )
        for n, who in enumerate(names)
    ]
    return card(
        h.p[f"Clockwise from the bottom of the picture: {either(names, 'and')}."],
        fold("Change seats", choices),
    )


def scores_card(ctx: Context, position: MyPosition, station: Station) -> h.Node:
    score, line, play = position.game.card, position.game.line, position.play
    seats = seats_of(ctx.store, score, line.number) if score and line else None
    ending = play.swept_ending or play.table.ending
    if not (score and line and seats and ending and len(seats) == len(ending.hands)):
        return _saved(ctx, score) if score and not play.table.laid else None
    may_save = ctx.visitor.is_host and bool(unsaved(score, line.number, seats, ending))
    save = ctx.on_tap(_save, position.game.where, ending, play.swept_ending is None)
    saving = may_save and button("Save these scores", save, "main", "check")
    return _hands(ctx, score, seats, ending, saving, station.shows_picture_to(ctx.visitor))


def _hands(
    ctx: Context, score: Scorecard, seats: list[Player], ending: Ending, saving: h.Node, shows_tiles: bool
) -> h.Node:
    """A hand that is not surely up may be a rack, so only whoever may see the picture sees its tiles."""
    hands = list(zip(seats, ending.hands, score.rules.settle(ending.hands), strict=True))
    asked = [
        f"{player.name}, spread your tiles out." for player, tiles, _ in hands if {*ending.doubted} & {*tiles}
    ]
    asked += [_HINDRANCES[hindrance] for hindrance in ending.hindrances]
    rows = [
        h.li[
            h.b[name(player.name)],
            h.span(".bones")[[tile_picture(ctx, tile) for tile in tiles] or "went out"],
            h.b[str(points)],
        ]
        for player, tiles, points in hands
    ]
    return h.section(".card", announced(" ".join(asked)))[
        h.h2["Hands are up"],
        [note("check", words) for words in asked],
        shows_tiles and h.ul(".filmed-hands")[rows],
        saving,
    ]


def _saved(ctx: Context, score: Scorecard) -> h.Node:
    if not (number := score.finished_rounds):
        return None
    cells = score.line(number).cells
    tokens = [e.token for cell in cells.values() for e in cell.results if e.device == BY_CAMERA]
    points = [h.li[name(p.name), h.b[str(cells[p.id].so_far)]] for p in score.players if p.plays_in(number)]
    return tokens and [
        recap_card(ctx, score, number),
        card(
            h.ul(".filmed-hands")[points],
            ctx.visitor.is_host and button(f"Undo round {number}", ctx.on_tap(_undo, tokens), symbol="undo"),
        ),
    ]


def _swap(ctx: Context, where: Where, names: list[str], seat: int, who: str) -> None:
    if who in names:
        swapped = {names[seat]: who, who: names[seat]}
        say(ctx, where, Seated(tuple(swapped.get(each, each) for each in names)))


def _save(ctx: Context, where: Where, ending: Ending, in_view: bool) -> None:
    ctx.visitor.require_host()
    photo = station.photo if in_view and (station := station_at(ctx.app, where.table)) else None
    save_filmed(ctx.store, where, ending, kept_picture(photo) if photo else None)


def _undo(ctx: Context, tokens: list[str]) -> None:
    with ctx.store.database.transaction():
        for token in tokens:
            keeper(ctx).set_undone(token, True)
