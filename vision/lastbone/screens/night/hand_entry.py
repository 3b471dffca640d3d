"""Entering what one player had left: by photo, by tapping tiles, as a total, or as having gone out."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.game import Rules
from lastbone.game.tiles import format_tiles
from lastbone.night.checks import takes_a_total
from lastbone.night.clashes import hand_clashes
from lastbone.night.scorecard import Scorecard
from lastbone.play.draft import Draft
from lastbone.screens.context import Attributes, Context
from lastbone.screens.night.posting import post_score
from lastbone.screens.review import edits
from lastbone.screens.review.counting import count_my_photo
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import photos, which_is_yours
from lastbone.screens.review.one_hand import hand_review
from lastbone.screens.seat import hand_of, load_draft
from lastbone.screens.ui.controls import button, card, chip, labelled, note, number_input, reveal, submit
from lastbone.screens.ui.photo import camera, photo_buttons
from lastbone.store.lines import Where
from lastbone.store.records import Player

_USUAL_POINTS = range(5, 40, 5)


def hand_entry(ctx: Context, score: Scorecard, player: Player, number: int, title: h.Node) -> h.Node:
    mine = player.device == ctx.visitor.device
    if score.rules.method == "last-pair":
        label = "I took the last pair" if mine else "Took the last pair"
        return card(button(label, post_score(score, player, number, "last-pair"), "main"), title=title)
    draft = load_draft(ctx, hand_of(player, number), score.rules)
    if draft.crowded:
        return [
            reveal(draft.photos),
            photos(ctx, draft),
            which_is_yours(ctx, draft),
            _start_again(ctx, draft),
            editor(ctx, draft, score.rules.top),
        ]
    if mine and (asking := count_my_photo(ctx, draft, score.rules)):
        return asking
    if draft or _is_tapping_in(ctx, score, player, number):
        return [
            reveal(draft.photos),
            _review(ctx, score, player, number, draft),
            editor(ctx, draft, score.rules.top),
        ]
    return card(_ways_in(ctx, score, player, number, mine), title=title, key=str(draft.where))


def points_in_play(score: Scorecard, player: Player, number: int) -> h.Node:
    if not score.rules.scores_in_play:
        return None
    so_far = score.line(number).cells[player.id].in_play
    typed = h.form(".inline", post_score(score, player, number, "points"), data_key=str(so_far))[
        number_input("amount", placeholder="Another number", aria_label="Other points"),
        submit("Add", "plain"),
    ]
    return card(
        h.div(".points")[
            [button(f"+{n}", post_score(score, player, number, "points", amount=n)) for n in _USUAL_POINTS]
        ],
        typed,
        title=[f"Scored in play: {so_far}", _unsent(score, player, number)],
    )


def quick_points(score: Scorecard, player: Player, number: int, more: Attributes) -> h.Node:
    """The commonest scores, for a host who keeps score for the whole table."""
    chips = [chip(f"+{n}", post_score(score, player, number, "points", amount=n)) for n in _USUAL_POINTS[:4]]
    chips.append(chip("More", more))
    return (
        score.rules.scores_in_play
        and h.div(".points", role="group", aria_label=player.name)[chips, _unsent(score, player, number)]
    )


def _unsent(score: Scorecard, player: Player, number: int) -> h.Element:
    """The outbox writes here any points that this drawing lacks, so that nobody taps them again."""
    kept = (
        e for e in (*score.sheet.entries, *score.sheet.held) if (e.player, e.round) == (player.id, number)
    )
    return h.span(".unsent", data_unsent=f"{player.id} {number}", data_kept=" ".join(e.token for e in kept))


def total_form(score: Scorecard, player: Player, number: int, label: h.Node = None) -> h.Node:
    if not takes_a_total(score.rules):
        return None
    what = "Pairs" if score.rules.shape == "grid" else "Total"
    box = number_input("amount", placeholder=what, aria_label=f"{what} for {player.name}")
    key = f"{player.id} {number} {len(score.line(number).cells[player.id].history)}"
    return h.form(".inline", post_score(score, player, number, "total"), data_key=key)[
        labelled(label, box) if label else box, submit("Save", "plain")
    ]


def _ways_in(ctx: Context, score: Scorecard, player: Player, number: int, mine: bool) -> h.Node:
    rules, where = score.rules, hand_of(player, number)
    cell = score.line(number).cells[player.id]
    held = format_tiles(cell.result.tiles) if cell.result else ""
    what = "pile" if rules.shape == "grid" else "tiles"
    return [
        photo_buttons(where, f"Photograph {'my' if mine else 'the'} {what}"),
        h.div(".pair")[
            rules.shape != "grid"
            and button(
                "I went out" if mine else "Went out", post_score(score, player, number, "tiles", out=True)
            ),
            button(
                "Fix the tiles" if held else "Tap in tiles",
                ctx.on_tap(_tap_in, where, rules, held, len(cell.results)),
            ),
        ],
        total_form(score, player, number, "Or type the total"),
        bool(rules.double_blank) and h.small(".soft")[rules.blank_rule()],
    ]


def _review(ctx: Context, score: Scorecard, player: Player, number: int, draft: Draft) -> h.Node:
    rules = score.rules
    answer = score_reading(draft.reading, rules)
    clashes = hand_clashes(score, number, player, draft.tiles)
    sure = not answer.needs_review and not clashes
    action = post_score(
        score,
        player,
        number,
        "tiles",
        tiles=format_tiles(draft.tiles),
        photos=draft.photos,
        draft=draft.where.part,
    )
    label = f"Yes, save {answer.score}" if sure else f"I checked: save {answer.score}"
    confirm = draft.tiles and button(label, action, "main", "check")
    onward = [[note("problem", clash) for clash in clashes], sure and confirm]
    more = h.div(".pair")[
        button("Take it again", camera(draft.where), symbol="photo_camera"),
        button("Add a photo", camera(draft.where, add=True), symbol="add_a_photo"),
    ]
    retake = more if draft.tiles else photo_buttons(draft.where, "Take it again")
    again, checked = [draft.photos and retake, _start_again(ctx, draft)], not sure and confirm
    return hand_review(ctx, draft, answer, onward=onward, checked=checked, again=again, keys_first=True)


def _start_again(ctx: Context, draft: Draft) -> h.Element:
    return button("Start again", ctx.on_tap(_clear, draft.where), "quiet", "undo")


def _is_tapping_in(ctx: Context, score: Scorecard, player: Player, number: int) -> bool:
    """The keys stay up until a score is saved."""
    results = len(score.line(number).cells[player.id].results)
    return bool(ctx.memory.get("tapping in") == (hand_of(player, number), results))


def _tap_in(ctx: Context, where: Where, rules: Rules, held: str, results: int) -> None:
    ctx.memory["tapping in"] = where, results
    if held and not load_draft(ctx, where, rules):
        edits.add_tiles(ctx, where, rules, (), False, held)


def _clear(ctx: Context, where: Where) -> None:
    ctx.memory.pop("tapping in", None)
    edits.clear(ctx, where)
