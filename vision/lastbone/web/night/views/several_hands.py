"""One photo of several players' hands, each given to its owner with a tap."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.camera.reading import Values
from lastbone.game import Tile
from lastbone.game.tiles import format_tiles
from lastbone.store.records import Entry, Player
from lastbone.web.night.clashes import round_clashes
from lastbone.web.night.scorecard import RoundLine, Scorecard
from lastbone.web.night.seat import keeper
from lastbone.web.night.views.posting import post_score
from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, Piece, load_draft
from lastbone.web.review.editor import editor
from lastbone.web.review.hand import advice, group_letter, photos, tile_adder, tile_list
from lastbone.web.ui.controls import button, card, chip, columns, fold, heading, icon, name, note, row
from lastbone.web.ui.photo import photo_buttons
from lastbone.web.ui.tab import go_to, notify, tab
from lastbone.web.ui.taps import on_tap


def several_hands_view(score: Scorecard) -> h.Node:
    line, top = score.line(tab().number("round") or 1), score.rules.top
    draft = load_draft(f"hands:{score.table.id}:{line.number}")
    title = heading("Several hands", f"Round {line.number}", on_tap(go_to, "night", table=score.table.id))
    if not draft:
        aim = "Lay each hand face up in its own group, with a clear gap between groups."
        return [title, card(h.p[aim], photo_buttons(draft.slot, "hand", top))]
    return [
        title,
        advice(draft, draft.reading.doubts),
        columns(
            [photos(draft), photo_buttons(draft.slot, "hand", top, "Take another", "plain")],
            [
                [_hand(score, line, draft, group) for group in range(len(draft.reading.groups))],
                [note("problem", clash) for clash in round_clashes(score, line.number)],
                button("Done", on_tap(_finish, score.table.id, draft.slot), "main", "check"),
            ],
        ),
        editor(draft, top),
    ]


def _hand(score: Scorecard, line: RoundLine, draft: Draft, group: int) -> h.Element:
    shot = draft.shots[0]
    groups = shot.reading.groups
    answer = score_reading(shot.reading.only(groups[group].tiles), score.rules)
    title = f"Hand {group_letter(group)}: {answer.score}"
    if given := _given_to(score, line, draft, answer.tiles):
        owner, entry = given
        saved = h.div(".note.good.saved")[
            icon("check_circle"),
            h.div["Saved for ", h.b[name(owner.name)]],
            chip("Undo", on_tap(_undo, entry.token)),
        ]
        return card(saved, title=title)
    tiles = format_tiles(answer.tiles)
    owners = [
        chip(name(player.name), post_score(player, line.number, "tiles", tiles=tiles, photos=draft.photos))
        for player in line.missing
    ]
    return card(
        tile_list([Piece(shot, place) for place in groups[group].tiles], score.rules),
        advice(draft, set(answer.doubts) - set(shot.reading.doubts)),
        h.h3["Check it, then tap its owner" if answer.needs_review else "Whose is it?"],
        row(owners) if owners else h.p(".soft")["Everyone's hand is in."],
        fold(
            "Something else",
            row(
                chip("It is the table", on_tap(_note_table, score.table.id, line.number, answer.tiles)),
                [
                    chip(
                        f"Part of hand {group_letter(other)}", on_tap(edits.merge_groups, shot, other, group)
                    )
                    for other in range(len(groups))
                    if other != group
                ],
            ),
            tile_adder(draft, score.rules.top, group),
        ),
        title=title,
    )


def _given_to(
    score: Scorecard, line: RoundLine, draft: Draft, tiles: tuple[Values, ...]
) -> tuple[Player, Entry] | None:
    for player in score.players:
        entry = line.cells[player.id].result
        if entry and list(entry.photos) == draft.photos and set(entry.tiles) == set(map(Tile.of, tiles)):
            return player, entry
    return None


def _undo(token: str) -> None:
    keeper().set_undone(token, True)


def _note_table(table: int, number: int, tiles: tuple[Values, ...]) -> None:
    keeper().note_layout(table, number, tiles)
    notify("Hands will be checked against those tiles.")


def _finish(table: int, slot: str) -> None:
    draft = load_draft(slot)
    if any(tab().store.photos.scored_for(photo) for photo in draft.photos):
        tab().server.reader.learn(draft.shots)
    edits.clear(slot)
    go_to("night", table=table)
