"""A hand's score, and during a game, saving it for its owner."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.results import HandScore
from lastbone.api.samples import samples
from lastbone.game.tiles import format_tiles
from lastbone.night.clashes import hand_clashes
from lastbone.play.draft import Draft
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_game, my_round
from lastbone.screens.night.posting import post_score
from lastbone.screens.night.words import describe
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.counting import count_my_photo
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import another_photo, photos, tile_adder, which_is_yours
from lastbone.screens.review.one_hand import hand_review
from lastbone.screens.review.samples import sample_picker, subject_of
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, reveal, row
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.screens.ui.voice import announced


def show(ctx: Context) -> h.Node:
    game = my_game(ctx)
    rules = game.rules
    draft = (play := my_round(ctx, game)).draft("hand")
    again = _again(ctx, draft, edits.undo(ctx, play, "hand"))
    if not draft:
        body = _start(ctx, game, draft)
    elif draft.crowded:
        body = columns([which_is_yours(ctx, draft)], [photos(ctx, draft), again])
    else:
        body = count_my_photo(ctx, draft, rules) or _one_hand(ctx, game, draft, again)
    return [
        reveal(draft.photos),
        heading("Score a hand", back=ctx.link("home")),
        purpose_switch(ctx, draft.where, draft.sighting if len(draft.shots) == 1 else None),
        body,
        game.line is None and game_button(ctx, rules),
        editor(ctx, draft, rules.top),
    ]


def _start(ctx: Context, game: MyGame, draft: Draft) -> h.Element:
    rules = game.rules
    what = "your pile of pairs" if rules.shape == "grid" else "your tiles"
    aim = h.p[f"Lay {what} face up, and get them all in the picture."]
    return columns(
        [
            _last_saved(ctx, game),
            card(aim, photo_buttons(draft.where)),
            tile_adder(ctx, draft, rules),
        ],
        sample_picker(ctx, [sample for sample in samples() if subject_of(sample) == "hand"]),
    )


def _one_hand(ctx: Context, game: MyGame, draft: Draft, again: h.Node) -> h.Element:
    answer = score_reading(draft.reading, game.rules)
    saving = _save_for(ctx, game, draft, answer)
    confirm = edits.checked(ctx, game.rules, draft)
    onward, checked = (None, [confirm, saving]) if answer.needs_review else (saving, confirm)
    return hand_review(ctx, draft, answer, onward=onward, checked=checked, again=again, keys_first=True)


def _save_for(ctx: Context, game: MyGame, draft: Draft, answer: HandScore) -> h.Node:
    """A hand that is added up during a game must not pass for one that has been written down."""
    score, line = game.card, game.line
    if not score or not line or not draft.tiles or score.rules.method == "last-pair":
        return None
    players = [player for player in line.missing if keeper(ctx).may_score(player)]
    if not players:
        return note("info", "This is not on the scorecard. Use Scores to take a seat, or to change a score.")
    sent = {"tiles": format_tiles(draft.tiles), "photos": draft.photos, "draft": draft.where.part}
    saves = [(player, post_score(score, player, line.number, "tiles", **sent)) for player in players]
    clashes = [note("problem", clash) for clash in hand_clashes(score, line.number, players[0], draft.tiles)]
    if len(saves) == 1:
        return [
            clashes,
            button([f"Save {answer.score} for ", name(players[0].name)], saves[0][1], "main", "check"),
        ]
    chips = [chip(name(player.name), save) for player, save in saves]
    return [clashes, card(row(chips), title=f"Round {line.number}: save {answer.score} for…")]


def _last_saved(ctx: Context, game: MyGame) -> h.Node:
    """Saving empties this screen, so it says where the hand went."""
    if game.card is None or game.line is None:
        return None
    entries = [
        e for e in game.card.sheet.entries if e.device == ctx.visitor.device and e.tiles and not e.undone_at
    ]
    if not entries or entries[-1].round < game.line.number - 1:
        return None
    entry = entries[-1]
    owner = game.card.player(entry.player)
    text = f"Saved for {owner.name} in round {entry.round}: {describe(entry, game.rules)}."
    return h.div(announced(text))[note("good", text)]


def _again(ctx: Context, draft: Draft, undo: h.Node) -> h.Node:
    return [
        button("Next hand", camera(draft.where), symbol="photo_camera"),
        h.div(".row.centred")[
            button("Choose a photo", gallery(draft.where), "quiet", "image"),
            undo,
            button("Clear", ctx.on_tap(edits.clear, draft.where), "quiet", "close"),
        ],
        another_photo(draft),
    ]
