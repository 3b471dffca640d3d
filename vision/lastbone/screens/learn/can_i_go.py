"""Can I go? Help with a real turn, from a photo of my rack and the table as last seen."""

from collections.abc import Sequence

import htpy as h

from lastbone.api.hints import hint_for, why_not
from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.coach.steps import Step
from lastbone.coach.view import view_of_table
from lastbone.draw.marks import Mark
from lastbone.game import Rules, Tile
from lastbone.screens.context import Attributes, Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.hints import next_question, step_bubble, step_shown
from lastbone.screens.learn.last_seen import table_as_last_seen
from lastbone.screens.learn.photos import ask_for_photos, check_first, new_photos, still_tapping, table_again
from lastbone.screens.learn.pictures import marks_for, table_picture, target
from lastbone.screens.learn.spotlight import spotlit
from lastbone.screens.review.draft import Draft, Piece
from lastbone.screens.review.editor import editor
from lastbone.screens.seat import Seat, my_rack, my_seat
from lastbone.screens.table.hand_in_play import hand_in_play
from lastbone.screens.table.trains import remembered_tags, trains_card
from lastbone.screens.ui.controls import button, card, columns, icon, note, reveal, sheet
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.learner import tile_picture
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import says

_USUAL_PLAYERS = 4


def show(ctx: Context) -> h.Node:
    seat = my_seat(ctx)
    rules = seat.card.rules if seat else chosen_rules(ctx)
    lead = seat and seat.player.help_on and "Your table can see that help is on."
    return learning_page(
        ctx,
        "Can I go?",
        lead,
        _refusal(ctx, seat) or [not seat and game_button(ctx, rules), _help(ctx, seat, rules)],
    )


def _refusal(ctx: Context, seat: Seat | None) -> h.Node:
    """At a game night, help is the host's to give."""
    visitor = ctx.visitor
    if seat and not seat.player.help_on:
        manage = ctx.link("night", table=seat.player.table, view="manage")
        return [
            says(
                ctx,
                "Help is off for you. Ask the host to turn it on. Your table will see that it is on.",
                "Ask the host",
            ),
            visitor.is_host and button("Players and rounds", manage, symbol="edit"),
        ]
    if not visitor.is_host and visitor.table is not None and not ctx.store.players.seated_on(visitor.device):
        return [
            says(ctx, "Take your seat first. Then the host can turn help on for you.", "Take your seat"),
            button("Take a seat", ctx.link("night"), "main"),
        ]
    return None


def _help(ctx: Context, seat: Seat | None, rules: Rules) -> h.Node:
    if rules.shape == "grid":
        return [
            says(
                ctx,
                f"You can always go in {rules.title}. Turn up two tiles that make {2 * rules.top}.",
                "Turn up two",
            ),
            button("Check a pair", ctx.link("table"), symbol="photo_camera"),
        ]
    table, rack = table_as_last_seen(ctx, seat, rules), my_rack(ctx)
    check, remark = _judged(ctx, table, rack, rules) if table else (None, None)
    if check is None or not check.status.tree or not check.hand or still_tapping(ctx, rack):
        return ask_for_photos(ctx, table, rack, check, rules, samples=seat is None)
    playing = [p for p in seat.card.players if p.plays_in(seat.round)] if seat else ()
    players = min(max(len(playing), 2), 20) if playing else _USUAL_PLAYERS
    view = view_of_table(check.status, check.hand, players)
    step = step_shown(ctx, view)
    in_table_photo = [Piece(table.shots[0], place) for place in check.hand_tiles]
    mine = _my_tiles(ctx, check, in_table_photo or rack.pieces, step)
    theirs = _the_table(ctx, table, check, step)
    # On a phone, whichever the hint is about comes first.
    first, second = (theirs, mine) if step and step.ends and not step.is_last else (mine, theirs)
    return [
        reveal([*table.photos, *rack.photos]),
        columns(
            [
                step_bubble(ctx, step, sure=not check.needs_review) if step else _greeting(ctx, check),
                next_question(ctx, view, step),
                (step is None or step.is_last) and table_again(table, rules),
                [note("problem", problem.message) for problem in check.problems],
                first,
            ],
            [
                second,
                remark and note("info", remark),
                [note("info", notice) for notice in check.notices],
                trains_card(ctx, check.status),
                check_first(ctx, table, rack, check),
                new_photos(ctx, table, rack, rules),
            ],
        ),
        _why_not_sheet(ctx, check, players),
        editor(ctx, rack, rules.top),
    ]


def _judged(ctx: Context, table: Draft, rack: Draft, rules: Rules) -> tuple[TableCheck, str | None]:
    reading = table.reading
    hand, remark = hand_in_play(table, rack)
    # Loose tiles beside the table may be anybody's. Only a rack in view is taken to be mine.
    held = () if hand is None and all(group.kind != "rack" for group in reading.groups) else hand
    tags = remembered_tags(ctx, reading, check_reading(reading, rules, ()).status)
    return check_reading(reading, rules, held, tags=tags), remark


def _greeting(ctx: Context, check: TableCheck) -> h.Element:
    if check.needs_review:
        text = "I am not sure that I read every tile right, so check them below. Then ask me."
        return says(ctx, text, "Ask a grown-up to check", "no")
    return says(ctx, "If the table is still as I last saw it, ask me. Have a look yourself first!", "Ask me!")


def _my_tiles(ctx: Context, check: TableCheck, pieces: Sequence[Piece], step: Step | None) -> h.Node:
    lit = step.tiles if step else ()
    shots = {piece.shot.id: piece.shot for piece in pieces}.values()

    def label(tile: Tile) -> str:
        return str(lit.index(tile) + 1) if step and step.is_last and len(lit) > 1 else "\u2605"

    def marks(shot_id: int) -> list[Mark]:
        here = ((piece.place, Tile.of(piece.seen.values)) for piece in pieces if piece.shot.id == shot_id)
        return [Mark("lit", place, label(tile)) for place, tile in here if tile in lit]

    buttons = [
        h.button(_asking(ctx, tile), class_=["held", {"lit": tile in lit}], type="button")[
            tile_picture(ctx, tile), tile in lit and icon("star")
        ]
        for tile in check.hand or ()
    ]
    return card(
        [spotlit(s, marks(s.id), lambda piece, _: _asking(ctx, Tile.of(piece.seen.values))) for s in shots],
        h.div(".hand", role="group", aria_label="Your tiles")[buttons],
        h.p(".soft.aside")["Tap any tile to ask “Why not this one?”"],
        key="my tiles",
    )


def _the_table(ctx: Context, table: Draft, check: TableCheck, step: Step | None) -> h.Element:
    ends, shot = step.ends if step else (), table.shots[0]
    laid = len(check.status.tree.order) if check.status.tree else 0
    return card(
        spotlit(shot, list(dict.fromkeys(map(target, ends))))
        or table_picture(ctx, check.status, marks_for(check.status, ends), reading=check.reading),
        h.p(".soft")[f"The table as last seen: {plural(laid, 'tile')}."],
        key="the table",
    )


def _asking(ctx: Context, tile: Tile) -> Attributes:
    return ctx.opens("why not", tile)


def _why_not_sheet(ctx: Context, check: TableCheck, players: int) -> h.Node:
    tile = next((tile for tile in check.hand or () if ctx.sheet_is("why not", tile)), None)
    if tile is None:
        return None
    refusal = check.status.why_not(tile)
    text = refusal or why_not(hint_for(check, players), tile)
    if check.needs_review:
        text = f"If I have read the tiles right: {text}"
    short = "It does not fit" if refusal else "It fits!"
    return sheet(
        ctx, "Why not this one?", says(ctx, text, short, "no" if refusal else "good", tile_picture(ctx, tile))
    )
