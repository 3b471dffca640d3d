"""Entering what one player had left: by photo, by tapping tiles, as a total, or as having gone out."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.game.tiles import format_tiles
from lastbone.store.records import Player
from lastbone.web.learn.counting import count_my_photo
from lastbone.web.night.clashes import hand_clashes
from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.scorekeeper import takes_a_total
from lastbone.web.night.seat import hand_slot
from lastbone.web.night.views.posting import post_score
from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, load_draft
from lastbone.web.review.editor import editor
from lastbone.web.review.hand import advice, hand_tiles, photos, tile_adder, which_is_yours
from lastbone.web.review.total import total_card
from lastbone.web.ui.controls import button, card, chip, labelled, note, number_input, reveal, submit
from lastbone.web.ui.photo import camera, photo_buttons
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap

_USUAL_POINTS = range(5, 40, 5)


def hand_entry(score: Scorecard, player: Player, number: int, title: h.Node) -> h.Node:
    mine = player.device == tab().visitor.device
    if score.rules.method == "last-pair":
        label = "I took the last pair" if mine else "Took the last pair"
        return card(button(label, post_score(player, number, "last-pair"), "main"), title=title)
    draft = load_draft(hand_slot(player, number))
    if draft.crowded:
        return [
            reveal(draft.photos),
            photos(draft),
            which_is_yours(draft.crowded),
            _start_again(draft),
            editor(draft, score.rules.top),
        ]
    if mine and (asking := count_my_photo(draft, score.rules)):
        return asking
    if draft or _is_tapping_in(score, player, number):
        return [reveal(draft.photos), _review(score, player, number, draft), editor(draft, score.rules.top)]
    return card(_ways_in(score, player, number, mine), title=title, key=draft.slot)


def points_in_play(score: Scorecard, player: Player, number: int) -> h.Node:
    if not score.rules.scores_in_play:
        return None
    so_far = score.line(number).cells[player.id].in_play
    typed = h.form(".inline", post_score(player, number, "points"), data_key=str(so_far))[
        number_input("amount", placeholder="Another number", aria_label="Other points"),
        submit("Add", "plain"),
    ]
    return card(
        h.div(".points")[
            [button(f"+{n}", post_score(player, number, "points", amount=n)) for n in _USUAL_POINTS]
        ],
        score.rules.top > 6 and typed,
        title=f"Scored in play: {so_far}",
    )


def quick_points(score: Scorecard, player: Player, number: int) -> h.Node:
    """The commonest scores, for a host who keeps score for the whole table."""
    chips = [chip(f"+{n}", post_score(player, number, "points", amount=n)) for n in _USUAL_POINTS[:4]]
    return score.rules.scores_in_play and h.div(".points", role="group", aria_label=player.name)[chips]


def total_form(score: Scorecard, player: Player, number: int, label: h.Node = None) -> h.Node:
    if not takes_a_total(score.rules):
        return None
    what = "Pairs" if score.rules.shape == "grid" else "Total"
    box = number_input("amount", placeholder=what, aria_label=f"{what} for {player.name}")
    key = f"{player.id} {number} {len(score.line(number).cells[player.id].history)}"
    return h.form(".inline", post_score(player, number, "total"), data_key=key)[
        labelled(label, box) if label else box, submit("Save", "plain")
    ]


def _ways_in(score: Scorecard, player: Player, number: int, mine: bool) -> h.Node:
    rules, slot = score.rules, hand_slot(player, number)
    cell = score.line(number).cells[player.id]
    held = format_tiles(cell.result.tiles) if cell.result else ""
    what = "pile" if rules.shape == "grid" else "tiles"
    return [
        photo_buttons(slot, "hand", rules.top, f"Photograph {'my' if mine else 'the'} {what}"),
        h.div(".pair")[
            rules.shape != "grid"
            and button("I went out" if mine else "Went out", post_score(player, number, "tiles", out=True)),
            button(
                "Fix the tiles" if held else "Tap in tiles",
                on_tap(_tap_in, slot, rules.top, held, len(cell.results)),
            ),
        ],
        total_form(score, player, number, "Or type the total"),
        bool(rules.double_blank) and h.small(".soft")[f"The double blank counts {rules.double_blank}."],
    ]


def _review(score: Scorecard, player: Player, number: int, draft: Draft) -> h.Node:
    rules = score.rules
    answer = score_reading(draft.reading, rules)
    clashes = hand_clashes(score, number, player, draft.tiles)
    sure = not answer.needs_review and not clashes
    action = post_score(
        player, number, "tiles", tiles=format_tiles(draft.tiles), photos=draft.photos, draft=draft.slot
    )
    label = f"Yes, save {answer.score}" if sure else f"I checked: save {answer.score}"
    confirm = draft.tiles and button(label, action, "main", "check")
    warnings = [bool(draft) and advice(draft, answer.doubts), [note("problem", clash) for clash in clashes]]
    adder, tiles = tile_adder(draft, rules.top), hand_tiles(draft, rules)
    if not draft.photos:
        return [adder, total_card(answer, draft), warnings, confirm, tiles, _start_again(draft)]
    if not draft.tiles:
        again = photo_buttons(draft.slot, "hand", rules.top, "Take it again")
        return [warnings, again, photos(draft), adder, _start_again(draft)]
    more = h.div(".pair")[
        button("Take it again", camera(draft.slot, "hand", rules.top), symbol="photo_camera"),
        button("Add a photo", camera(draft.slot, "hand", rules.top, add=True), symbol="add_a_photo"),
    ]
    # A doubtful reading's button comes after its tiles, so that they are seen first.
    checks = [confirm, photos(draft), tiles] if sure else [warnings, photos(draft), tiles, confirm]
    return [total_card(answer, draft), checks, more, adder, _start_again(draft)]


def _start_again(draft: Draft) -> h.Element:
    return button("Start again", on_tap(_clear, draft.slot), "quiet", "undo")


def _is_tapping_in(score: Scorecard, player: Player, number: int) -> bool:
    """The keys stay up until a score is saved."""
    results = len(score.line(number).cells[player.id].results)
    return bool(tab().memory.get("tapping in") == (hand_slot(player, number), results))


def _tap_in(slot: str, top: int, held: str, results: int) -> None:
    tab().memory["tapping in"] = slot, results
    if held and not load_draft(slot):
        edits.add_tiles(slot, top, held)


def _clear(slot: str) -> None:
    tab().memory.pop("tapping in", None)
    edits.clear(slot)
