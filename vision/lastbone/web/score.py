"""Score a hand."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.samples import samples
from lastbone.game import Rules
from lastbone.web.learn.counting import count_my_photo
from lastbone.web.night.seat import scorecard_button
from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, Piece, load_draft
from lastbone.web.review.editor import editor
from lastbone.web.review.hand import (
    advice,
    group_letter,
    hand_tiles,
    photos,
    tile_adder,
    tile_list,
    which_is_yours,
)
from lastbone.web.review.samples import sample_picker
from lastbone.web.review.total import total_card
from lastbone.web.ui.controls import afterwards, button, card, chip, columns, heading, reveal, row
from lastbone.web.ui.game_choice import chosen_rules, game_button
from lastbone.web.ui.panel import panel
from lastbone.web.ui.photo import camera, gallery, photo_buttons
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap

SLOT = "hand"


def show() -> None:
    rules, draft = chosen_rules(), load_draft(SLOT)
    if not draft:
        body = _start(draft, rules)
    elif draft.crowded and len(draft.shots) > 1:
        body = columns(photos(draft), which_is_yours(draft.crowded))
    elif draft.crowded:
        body = _several_hands(draft, rules)
    else:
        body = count_my_photo(draft, rules) or _one_hand(draft, rules)
    panel(reveal(draft.photos), heading("Score a hand"), game_button(rules), body, editor(draft, rules.top))


def _start(draft: Draft, rules: Rules) -> h.Element:
    what = "your pile of pairs" if rules.shape == "grid" else "your tiles"
    hands = [sample for sample in samples() if sample.scene != "layout"]
    return columns(
        [
            card(
                h.p[f"Lay {what} face up, and get them all in the picture."],
                photo_buttons(SLOT, "hand", rules.top),
            ),
            tile_adder(draft, rules.top),
        ],
        sample_picker(hands, SLOT, "hand"),
    )


def _one_hand(draft: Draft, rules: Rules) -> h.Element:
    answer = score_reading(draft.reading, rules)
    total = [total_card(answer, draft), advice(draft, answer.doubts), scorecard_button(draft)]
    adder = tile_adder(draft, rules.top)
    if not draft.photos:
        # The keys stay where they were while tiles are being tapped in.
        return columns([total, adder, _again(draft, rules)], hand_tiles(draft, rules))
    again = afterwards(_again(draft, rules)) if answer.needs_review else _again(draft, rules)
    return columns([total, photos(draft), again], [hand_tiles(draft, rules), _confirm(draft), adder])


def _several_hands(draft: Draft, rules: Rules) -> h.Element:
    shot = draft.shots[0]
    groups = shot.reading.groups
    answers = [score_reading(shot.reading.only(group.tiles), rules) for group in groups]
    titles = [
        f"{'The table' if group.kind == 'layout' else 'Hand'} {group_letter(n)}"
        for n, group in enumerate(groups)
    ]
    adding_to = min(tab().memory.get("adding to", 0), len(groups) - 1)
    return columns(
        [
            advice(draft, shot.reading.doubts),
            photos(draft),
            button("They are all one hand", on_tap(edits.join_groups, shot), symbol="join"),
            afterwards(_again(draft, rules)),
        ],
        [
            [
                [
                    total_card(answer, draft, title),
                    advice(draft, set(answer.doubts) - set(shot.reading.doubts)),
                    card(tile_list([Piece(shot, place) for place in group.tiles], rules)),
                ]
                for title, group, answer in zip(titles, groups, answers, strict=True)
            ],
            _confirm(draft),
            row(
                "Add to", [chip(title, on_tap(_add_to, n), n == adding_to) for n, title in enumerate(titles)]
            ),
            tile_adder(draft, rules.top, adding_to),
        ],
    )


def _add_to(group: int) -> None:
    tab().memory["adding to"] = group


def _confirm(draft: Draft) -> h.Node:
    return edits.awaits_confirming(draft.shots) and button(
        "I checked every tile", on_tap(edits.confirm, draft.shots), "main", "check"
    )


def _again(draft: Draft, rules: Rules) -> h.Node:
    return [
        button("Next hand", camera(SLOT, "hand", rules.top), symbol="photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(SLOT, "hand", rules.top), "quiet", "image"),
            draft.photos
            and button("Add a photo", camera(SLOT, "hand", rules.top, add=True), "quiet", "add_a_photo"),
            button("Clear", on_tap(edits.clear, SLOT), "quiet", "close"),
        ],
    ]


SCREEN = Screen(
    "score", "Score a hand", "photo_camera", "One photo, and it is added up.", show, short="Score"
)
