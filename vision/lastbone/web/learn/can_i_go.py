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
from lastbone.web.learn.frame import learning_page
from lastbone.web.learn.hints import next_question, step_bubble, step_shown
from lastbone.web.learn.last_seen import table_as_last_seen
from lastbone.web.learn.photos import ask_for_photos, check_first, new_photos, still_tapping, table_again
from lastbone.web.learn.pictures import marks_for, table_picture, target, tile_picture
from lastbone.web.learn.spotlight import spotlit
from lastbone.web.learn.voice import says
from lastbone.web.night.seat import Seat, my_rack, my_seat
from lastbone.web.review.draft import Draft, Piece
from lastbone.web.review.editor import editor
from lastbone.web.table.hand_in_play import hand_in_play
from lastbone.web.table.trains import remembered_tags, trains_card
from lastbone.web.ui.controls import button, card, columns, icon, note, open_sheet, reveal, sheet, sheet_is
from lastbone.web.ui.game_choice import chosen_rules, game_button
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import Attributes, on_tap

_USUAL_PLAYERS = 4


def show() -> None:
    seat = my_seat()
    rules = seat.card.rules if seat else chosen_rules()
    lead = seat and seat.player.help_on and "Your table can see that help is on."
    learning_page("Can I go?", lead, _refusal(seat) or [not seat and game_button(rules), _help(seat, rules)])


def _refusal(seat: Seat | None) -> h.Node:
    """At a game night, help is the host's to give."""
    visitor = tab().visitor
    if seat and not seat.player.help_on:
        manage = on_tap(go_to, "night", table=seat.player.table, view="manage")
        return [
            says(
                "Help is off for you. Ask the host to turn it on. Your table will see that it is on.",
                "Ask the host",
            ),
            visitor.is_host and button("Players and rounds", manage, symbol="edit"),
        ]
    if (
        not visitor.is_host
        and visitor.table is not None
        and not tab().store.players.seated_on(visitor.device)
    ):
        return [
            says("Take your seat first. Then the host can turn help on for you.", "Take your seat"),
            button("Take a seat", on_tap(go_to, "night"), "main"),
        ]
    return None


def _help(seat: Seat | None, rules: Rules) -> h.Node:
    if rules.shape == "grid":
        return [
            says(
                f"You can always go in {rules.title}. Turn up two tiles that make {2 * rules.top}.",
                "Turn up two",
            ),
            button("Check a pair", on_tap(go_to, "table"), symbol="photo_camera"),
        ]
    table, rack = table_as_last_seen(seat, rules), my_rack()
    check, remark = _judged(table, rack, rules) if table else (None, None)
    if check is None or not check.status.tree or not check.hand or still_tapping(rack):
        return ask_for_photos(table, rack, check, rules, samples=seat is None)
    playing = [p for p in seat.card.players if p.plays_in(seat.round)] if seat else ()
    players = min(max(len(playing), 2), 20) if playing else _USUAL_PLAYERS
    view = view_of_table(check.status, check.hand, players)
    step = step_shown(view)
    in_table_photo = [Piece(table.shots[0], place) for place in check.hand_tiles]
    mine = _my_tiles(check, in_table_photo or rack.pieces, step)
    theirs = _the_table(table, check, step)
    # On a phone, whichever the hint is about comes first.
    first, second = (theirs, mine) if step and step.ends and not step.is_last else (mine, theirs)
    return [
        reveal([*table.photos, *rack.photos]),
        columns(
            [
                step_bubble(step, sure=not check.needs_review) if step else _greeting(check),
                next_question(view, step),
                (step is None or step.is_last) and table_again(table, rules),
                [note("problem", problem.message) for problem in check.problems],
                first,
            ],
            [
                second,
                remark and note("info", remark),
                [note("info", notice) for notice in check.notices],
                trains_card(check.status),
                check_first(table, rack, check),
                new_photos(table, rack, rules),
            ],
        ),
        _why_not_sheet(check, players),
        editor(rack, rules.top),
    ]


def _judged(table: Draft, rack: Draft, rules: Rules) -> tuple[TableCheck, str | None]:
    reading = table.reading
    hand, remark = hand_in_play(table, rack)
    # Loose tiles beside the table may be anybody's. Only a rack in view is taken to be mine.
    held = () if hand is None and all(group.kind != "rack" for group in reading.groups) else hand
    tags = remembered_tags(reading, check_reading(reading, rules, ()).status)
    return check_reading(reading, rules, held, tags=tags), remark


def _greeting(check: TableCheck) -> h.Element:
    if check.needs_review:
        text = "I am not sure that I read every tile right, so check them below. Then ask me."
        return says(text, "Ask a grown-up to check", "no")
    return says("If the table is still as I last saw it, ask me. Have a look yourself first!", "Ask me!")


def _my_tiles(check: TableCheck, pieces: Sequence[Piece], step: Step | None) -> h.Node:
    lit = step.tiles if step else ()
    shots = {piece.shot.id: piece.shot for piece in pieces}.values()

    def label(tile: Tile) -> str:
        return str(lit.index(tile) + 1) if step and step.is_last and len(lit) > 1 else "\u2605"

    def marks(shot_id: int) -> list[Mark]:
        here = ((piece.place, Tile.of(piece.seen.values)) for piece in pieces if piece.shot.id == shot_id)
        return [Mark("lit", place, label(tile)) for place, tile in here if tile in lit]

    buttons = [
        h.button(_asking(tile), class_=["held", {"lit": tile in lit}], type="button")[
            tile_picture(tile), tile in lit and icon("star")
        ]
        for tile in check.hand or ()
    ]
    return card(
        [spotlit(s, marks(s.id), lambda piece, _: _asking(Tile.of(piece.seen.values))) for s in shots],
        h.div(".hand", role="group", aria_label="Your tiles")[buttons],
        h.p(".soft.aside")["Tap any tile to ask “Why not this one?”"],
        key="my tiles",
    )


def _the_table(table: Draft, check: TableCheck, step: Step | None) -> h.Element:
    ends, shot = step.ends if step else (), table.shots[0]
    laid = len(check.status.tree.order) if check.status.tree else 0
    return card(
        spotlit(shot, list(dict.fromkeys(map(target, ends))))
        or table_picture(check.status, marks_for(check.status, ends), reading=check.reading),
        h.p(".soft")[f"The table as last seen: {laid} {'tile' if laid == 1 else 'tiles'}."],
        key="the table",
    )


def _asking(tile: Tile) -> Attributes:
    return on_tap(open_sheet, "why not", tile)


def _why_not_sheet(check: TableCheck, players: int) -> h.Node:
    tile = next((tile for tile in check.hand or () if sheet_is("why not", tile)), None)
    if tile is None:
        return None
    refusal = check.status.why_not(tile)
    text = refusal or why_not(hint_for(check, players), tile)
    if check.needs_review:
        text = f"If I have read the tiles right: {text}"
    short = "It does not fit" if refusal else "It fits!"
    return sheet("Why not this one?", says(text, short, "no" if refusal else "good", tile_picture(tile)))
