"""One hand: its score, what to check, and during a game whose it is."""

import htpy as h

from lastbone.api.readings import score_reading
from lastbone.api.results import HandScore
from lastbone.api.samples import samples
from lastbone.game import Rules
from lastbone.game.words import plural
from lastbone.night.clashes import hand_clashes
from lastbone.play.draft import Draft
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_game, my_round
from lastbone.screens.night.posting import post_hand
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.counting import count_my_photo
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import (
    another_photo,
    hand_tiles,
    photos,
    tile_adder,
    to_check,
    which_is_yours,
)
from lastbone.screens.review.misread import after_correction
from lastbone.screens.review.samples import sample_picker, subject_of
from lastbone.screens.seat import hand_of, keeper
from lastbone.screens.ui.controls import (
    afterwards,
    badge,
    button,
    card,
    columns,
    heading,
    name,
    note,
    reveal,
    sheet,
)
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.photo import camera, photo_buttons
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.records import Player


def show(ctx: Context) -> h.Node:
    """The address may name a player and a round. Otherwise the hand is anybody's, in this round."""
    game = my_game(ctx).in_round(ctx.number("round"))
    owner = next((p for p in game.playing if p.id == ctx.number("player")), None)
    play, rules = my_round(ctx, game), game.rules
    draft = play.draft(hand_of(owner, game.where.round).part if owner else "hand")
    answer, mine = score_reading(draft.reading, rules), owner in (None, game.me)
    saving = _saving(ctx, game, draft, answer, owner)
    if not draft.photos:
        body = _tapped_in(ctx, draft, answer, saving)
    elif draft.crowded:
        body = columns(which_is_yours(ctx, draft), [photos(ctx, draft), _retake_or_add(ctx, draft, rules)])
    else:
        body = (mine and count_my_photo(ctx, draft, rules)) or _photographed(ctx, draft, answer, saving)
    return [
        reveal(draft.photos and [*draft.photos, str((draft.tiles, len(answer.doubts), draft.crowded))]),
        heading(
            [name(owner.name), "'s tiles"] if owner else "Score a hand",
            owner is not None and f"Round {game.where.round}",
            ctx.link("home"),
            edits.undo(ctx, play, draft.where.part),
        ),
        not owner and purpose_switch(ctx, draft.where, draft.sighting if len(draft.shots) == 1 else None),
        body,
        game.line is None and game_button(ctx, rules),
        editor(ctx, draft, rules.top),
    ]


def _photographed(ctx: Context, draft: Draft, answer: HandScore, saving: h.Node) -> h.Element:
    rules = answer.rules
    tiles = hand_tiles(ctx, draft, rules, doubtful=False), not saving and edits.checked(ctx, rules, draft)
    verdict = _total(answer, draft), to_check(ctx, draft.pieces, answer.doubts, rules), saving
    return columns(
        [verdict, after_correction(ctx, draft, rules), afterwards(tiles)],
        [h.div(".hand-photos.stack")[photos(ctx, draft)], _retake_or_add(ctx, draft, rules)],
    )


def _tapped_in(ctx: Context, draft: Draft, answer: HandScore, saving: h.Node) -> h.Element:
    """The keys stay where they are while tiles are being tapped in."""
    rules, anybodys = answer.rules, draft.where.part == "hand"
    what = "your pile of pairs" if rules.shape == "grid" else "your tiles"
    aim = card(h.p[f"Lay {what} face up, and get them all in the picture."], photo_buttons(draft.where))
    keys = [tile_adder(ctx, draft, rules), _total(answer, draft), saving]
    if anybodys and not draft:
        return columns([aim, keys], sample_picker(ctx, [s for s in samples() if subject_of(s) == "hand"]))
    clear = bool(draft) and button("Clear", ctx.on_tap(edits.clear, draft.where), "quiet", "close")
    return columns(keys, [hand_tiles(ctx, draft, rules), photo_buttons(draft.where, look="plain"), clear])


def _retake_or_add(ctx: Context, draft: Draft, rules: Rules) -> h.Node:
    adding = "add", *draft.photos, len(draft.pieces)  # so that it closes on whatever is added
    return [
        h.div(".pair")[
            button("Retake", camera(draft.where), symbol="photo_camera"),
            button("Add", ctx.opens(*adding), symbol="add"),
        ],
        ctx.sheet_is(*adding)
        and sheet(ctx, "Add to this hand", tile_adder(ctx, draft, rules), another_photo(draft)),
    ]


def _total(answer: HandScore, draft: Draft) -> h.Node:
    """Nothing when no tile was read: that is not a score of 0."""
    if not answer.tiles:
        return None
    rules, count, unsure = answer.rules, len(answer.tiles), answer.needs_review
    unit = ("pair" if rules.shape == "grid" else "point") + "s" * (answer.score != 1)
    words = f"{answer.score} {unit}, from {plural(count, 'tile')}." + " Please check." * unsure
    told = [bool(piece.place.told) for piece in draft.pieces]
    sure = badge("Checked" if all(told) else "Corrected" if any(told) else "Read clearly", "good", "check")
    trust = badge("Please check", "check", "help") if unsure else draft.photos and sure
    return h.section(announced(words), class_=["total", {"unsure": unsure}], data_score=str(answer.score))[
        h.div(".figure")[h.strong[answer.score], h.span[unit], trust],
        # The count is the quickest way to see that the camera missed a tile.
        h.div(".sum")[
            h.p(".working")[count > 1 and h.b[f"{count} tiles: "], answer.working], read_aloud(words)
        ],
        rules.blank_rule(answer.tiles),
    ]


def _saving(ctx: Context, game: MyGame, draft: Draft, answer: HandScore, owner: Player | None) -> h.Node:
    """It asks whose the tiles are, and never who gets the points: in Block, that is someone else."""
    score, line = game.card, game.line
    if not score or not line or not draft.tiles or score.rules.method == "last-pair":
        return None
    players = [player for player in ([owner] if owner else line.missing) if keeper(ctx).may_score(player)]
    if not players:
        return note("info", "This is not on the scorecard. To change a score, tap it on Home.")
    clashes = hand_clashes(score, line.number, players[0], draft.tiles)
    saves = {
        p: post_hand(score, p, line.number, draft.tiles, draft.photos, draft.where.part) for p in players
    }
    unsure = answer.needs_review or bool(clashes)
    if len(players) == 1:
        whose: h.Node = "my tiles" if players[0] == game.me else ["as ", name(players[0].name), "'s tiles"]
        asking = button(
            ["I checked: save " if unsure else "Save ", whose], saves[players[0]], "main", "check"
        )
    else:
        asking = card(
            h.small(".soft")["Check them, then tap a name to save." if unsure else "Tap a name to save."],
            h.div(".owners")[[button(name(player.name), save, "main") for player, save in saves.items()]],
            title="Whose tiles are these?",
        )
    return [[note("problem", clash) for clash in clashes], h.div(".save")[asking]]
