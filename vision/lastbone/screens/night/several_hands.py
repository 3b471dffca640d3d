"""One photo of several players' hands, each given to its owner with a tap."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.game import Tile
from lastbone.game.tiles import Values, format_tiles
from lastbone.night.clashes import round_clashes
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.history import set_undone
from lastbone.screens.night.posting import post_score
from lastbone.screens.photos import learn_corrections
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft, Piece, load_draft
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, group_letter, photos, tile_adder, tile_list
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, card, chip, columns, fold, heading, icon, name, note, row
from lastbone.screens.ui.photo import photo_buttons
from lastbone.store.records import Entry, Player


def several_hands_view(ctx: Context, score: Scorecard) -> h.Node:
    line, top = score.line(ctx.number("round") or 1), score.rules.top
    draft = load_draft(ctx, f"hands:{score.table.id}:{line.number}")
    title = heading("Several hands", f"Round {line.number}", ctx.link("night", table=score.table.id))
    if not draft:
        aim = "Lay each hand face up in its own group, with a clear gap between groups."
        return [title, card(h.p[aim], photo_buttons(draft.slot, "hand", top))]
    return [
        title,
        advice(draft, draft.reading.doubts),
        columns(
            [photos(ctx, draft), photo_buttons(draft.slot, "hand", top, "Take another", "plain")],
            [
                [_hand(ctx, score, line, draft, group) for group in range(len(draft.reading.groups))],
                [note("problem", clash) for clash in round_clashes(score, line.number)],
                button("Done", ctx.on_tap(_finish, score.table.id, draft.slot), "main", "check"),
            ],
        ),
        editor(ctx, draft, top),
    ]


def _hand(ctx: Context, score: Scorecard, line: RoundLine, draft: Draft, group: int) -> h.Element:
    shot = draft.shots[0]
    groups = shot.reading.groups
    answer = score_reading(shot.reading.only(groups[group].tiles), score.rules)
    title = f"Hand {group_letter(group)}: {answer.score}"
    if given := _given_to(score, line, draft, answer.tiles):
        owner, entry = given
        saved = h.div(".note.good.saved")[
            icon("check_circle"),
            h.div["Saved for ", h.b[name(owner.name)]],
            chip("Undo", ctx.on_tap(set_undone, entry.token, True)),
        ]
        return card(saved, title=title)
    tiles = format_tiles(answer.tiles)
    owners = [
        chip(
            name(player.name),
            post_score(score, player, line.number, "tiles", tiles=tiles, photos=draft.photos),
        )
        for player in line.missing
    ]
    return card(
        tile_list(ctx, [Piece(shot, place) for place in groups[group].tiles], score.rules),
        advice(draft, set(answer.doubts) - set(shot.reading.doubts)),
        h.h3["Check it, then tap its owner" if answer.needs_review else "Whose is it?"],
        row(owners) if owners else h.p(".soft")["Everyone's hand is in."],
        fold(
            "Something else",
            row(
                chip("It is the table", ctx.on_tap(_note_table, score.table.id, line.number, answer.tiles)),
                [
                    chip(
                        f"Part of hand {group_letter(other)}",
                        ctx.on_tap(edits.merge_groups, shot, other, group),
                    )
                    for other in range(len(groups))
                    if other != group
                ],
            ),
            tile_adder(ctx, draft, score.rules.top, group),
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


def _note_table(ctx: Context, table: int, number: int, tiles: tuple[Values, ...]) -> None:
    keeper(ctx).note_layout(table, number, tiles)
    ctx.notify("Hands will be checked against those tiles.")


def _finish(ctx: Context, table: int, slot: str) -> None:
    draft = load_draft(ctx, slot)
    if any(ctx.store.photos.scored_for(photo) for photo in draft.photos):
        learn_corrections(ctx.app, draft.shots)
    edits.clear(ctx, slot)
    ctx.go_to("night", table=table)
