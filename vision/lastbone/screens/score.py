"""Score a hand."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.samples import samples
from lastbone.game import Rules
from lastbone.screens.context import Context
from lastbone.screens.review import edits
from lastbone.screens.review.counting import count_my_photo
from lastbone.screens.review.draft import Draft, Piece, load_draft
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, group_letter, photos, tile_adder, tile_list, which_is_yours
from lastbone.screens.review.one_hand import hand_review
from lastbone.screens.review.samples import sample_picker
from lastbone.screens.review.total import total_card
from lastbone.screens.seat import scorecard_button
from lastbone.screens.ui.controls import afterwards, button, card, chip, columns, heading, reveal, row
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons

SLOT = "hand"


def show(ctx: Context) -> h.Node:
    rules, draft = chosen_rules(ctx), load_draft(ctx, SLOT)
    if not draft:
        body = _start(ctx, draft, rules)
    elif draft.crowded and len(draft.shots) > 1:
        body = columns(photos(ctx, draft), which_is_yours(ctx, draft.crowded))
    elif draft.crowded:
        body = _several_hands(ctx, draft, rules)
    else:
        body = count_my_photo(ctx, draft, rules) or _one_hand(ctx, draft, rules)
    return [
        reveal(draft.photos),
        heading("Score a hand"),
        game_button(ctx, rules),
        body,
        editor(ctx, draft, rules.top),
    ]


def _start(ctx: Context, draft: Draft, rules: Rules) -> h.Element:
    what = "your pile of pairs" if rules.shape == "grid" else "your tiles"
    hands = [sample for sample in samples() if sample.scene != "layout"]
    return columns(
        [
            card(
                h.p[f"Lay {what} face up, and get them all in the picture."],
                photo_buttons(SLOT, "hand", rules.top),
            ),
            tile_adder(ctx, draft, rules.top),
        ],
        sample_picker(ctx, hands, SLOT, "hand"),
    )


def _one_hand(ctx: Context, draft: Draft, rules: Rules) -> h.Element:
    answer, again = score_reading(draft.reading, rules), _again(ctx, draft, rules)
    onward, checked = scorecard_button(ctx, draft), _confirm(ctx, draft)
    return hand_review(ctx, draft, answer, onward=onward, checked=checked, again=again)


def _several_hands(ctx: Context, draft: Draft, rules: Rules) -> h.Element:
    shot = draft.shots[0]
    groups = shot.reading.groups
    answers = [score_reading(shot.reading.only(group.tiles), rules) for group in groups]
    titles = [
        f"{'The table' if group.kind == 'layout' else 'Hand'} {group_letter(n)}"
        for n, group in enumerate(groups)
    ]
    adding_to = min(ctx.memory.get("adding to", 0), len(groups) - 1)
    return columns(
        [
            advice(draft, shot.reading.doubts),
            photos(ctx, draft),
            button("They are all one hand", ctx.on_tap(edits.join_groups, shot), symbol="join"),
            afterwards(_again(ctx, draft, rules)),
        ],
        [
            [
                [
                    total_card(answer, draft, title),
                    advice(draft, set(answer.doubts) - set(shot.reading.doubts)),
                    card(tile_list(ctx, [Piece(shot, place) for place in group.tiles], rules)),
                ]
                for title, group, answer in zip(titles, groups, answers, strict=True)
            ],
            _confirm(ctx, draft),
            row(
                "Add to",
                [chip(title, ctx.on_tap(_add_to, n), n == adding_to) for n, title in enumerate(titles)],
            ),
            tile_adder(ctx, draft, rules.top, adding_to),
        ],
    )


def _add_to(ctx: Context, group: int) -> None:
    ctx.memory["adding to"] = group


def _confirm(ctx: Context, draft: Draft) -> h.Node:
    return edits.awaits_confirming(draft.shots) and button(
        "I checked every tile", ctx.on_tap(edits.confirm, draft.shots), "main", "check"
    )


def _again(ctx: Context, draft: Draft, rules: Rules) -> h.Node:
    return [
        button("Next hand", camera(SLOT, "hand", rules.top), symbol="photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(SLOT, "hand", rules.top), "quiet", "image"),
            draft.photos
            and button("Add a photo", camera(SLOT, "hand", rules.top, add=True), "quiet", "add_a_photo"),
            button("Clear", ctx.on_tap(edits.clear, SLOT), "quiet", "close"),
        ],
    ]
