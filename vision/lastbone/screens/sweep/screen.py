"""Round end: what is doubtful, then whose hand is whose, then Save round."""

import htpy as h

from lastbone.api.samples import samples
from lastbone.draw.marks import Mark
from lastbone.game.words import plural
from lastbone.play.draft import Draft
from lastbone.play.owners import NOBODY, Owners, owners_of
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_game, my_round
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor, fixing
from lastbone.screens.review.hand import group_letter, to_check
from lastbone.screens.review.misread import after_correction
from lastbone.screens.review.picture import Pin, picture
from lastbone.screens.review.samples import sample_picker, subject_of
from lastbone.screens.sweep.hands import Hand, hand_rows, hand_sheet, hands_in, name_chips
from lastbone.screens.sweep.saving import save_round
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, reveal, row, sheet
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.learner import tile_pictures
from lastbone.screens.ui.photo import camera, photo_buttons
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.lines import Owned

_AIM = (
    "Everyone lays their tiles face up in front of them, clear of the layout. Get every hand in the picture."
)


def show(ctx: Context) -> h.Node:
    now = my_game(ctx)
    # A photo that was not saved stays on the page, even if other phones have finished its round.
    game = next((g for g in (now.in_round(ctx.number("round")), now) if _is_unsaved(ctx, g)), None)
    if game is None:
        photograph = card(h.p[_AIM], photo_buttons(now.where.to("round")))
        trying = sample_picker(ctx, [sample for sample in samples() if subject_of(sample) == "round"])
        title, body = heading("Round end", back=ctx.link("home")), columns(photograph, trying)
        return [title, body, now.card is None and game_button(ctx, now.rules)]
    draft = (play := my_round(ctx, game)).draft("round")
    words = f"End of round {game.line.number}" if game.line else "Round end"
    return [
        reveal([*draft.photos, play.mine[-1].id]),
        heading(words, None, ctx.link("home"), edits.undo(ctx, play, "round")),
        game.where == now.where and purpose_switch(ctx, draft.where, draft.sighting),
        _sweep(ctx, game, play, draft),
        game.card is None and game_button(ctx, game.rules),
    ]


def _is_unsaved(ctx: Context, game: MyGame) -> bool:
    cells = game.line.cells.values() if game.line else ()
    scored = {photo for cell in cells if cell.result for photo in cell.result.photos}
    return bool(photos := my_round(ctx, game).draft("round").photos) and scored.isdisjoint(photos)


def _sweep(ctx: Context, game: MyGame, play: RoundInPlay, draft: Draft) -> h.Node:
    from lastbone.api.rounds import round_from_reading  # loads NumPy

    rules, hands = game.rules, hands_in(draft, game.rules)
    said = next((line.said for line in reversed(play.mine) if isinstance(line.said, Owned)), None)
    earlier = ctx.store.journal.last(game.table, Owned)
    said = said or Owned(earlier.said.seating if earlier and isinstance(earlier.said, Owned) else ())
    owners = owners_of(draft, game.playing, game.line, said, rules.shape != "grid")
    # Only what could change a score: a doubtful tile of the layout is nobody's.
    pieces = [piece for hand in hands for piece in hand.pieces]
    checking = to_check(ctx, pieces, round_from_reading(draft.reading, rules).doubts, rules)
    words = " ".join(f"{hand.called(owners) or hand.title}, {hand.answer.score}." for hand in hands)
    listed = h.section(".card.swept", announced(words))[
        h.header[h.h2[plural(len(hands), "hand")], read_aloud(words)],
        hand_rows(ctx, hands, owners),
        _who_went_out(ctx, game, owners),
        h.small(".soft")["Tap a hand to change its name or its tiles."],
    ]
    saving = save_round(ctx, game, draft, hands, owners, sure=not checking)
    return [
        columns(
            [checking, _question(ctx, game, hands, owners), bool(hands) and listed, saving],
            [
                _photo(ctx, draft, hands, owners),
                button("Retake", camera(draft.where), symbol="photo_camera"),
                after_correction(ctx, draft, rules),
            ],
        ),
        hand_sheet(ctx, draft, hands, owners, rules),
        ctx.sheet_is("who went out") and sheet(ctx, "Who went out?", _out_chips(ctx, game, owners)),
        editor(ctx, draft, rules.top),
    ]


def _question(ctx: Context, game: MyGame, hands: list[Hand], owners: Owners) -> h.Node:
    if not owners.holders or not hands or game.rules.method == "last-pair":
        return None
    if owners.asks_who_went_out:
        return card(_out_chips(ctx, game, owners), title="Who went out?")
    hand = next((hand for hand in hands if hand.number not in owners.by_hand), None)
    if hand is None:
        guessed = any(owners.is_guess(hand.number) for hand in hands)
        return guessed and note("info", "The other names follow the seating. Tap any that is wrong.")
    if len(hands) > len(owners.holders):
        many = f"I see {len(hands)} hands for {len(owners.holders)} players."
        return note("check", f"{many} Tap one to join it to another, or to leave it out.")
    return card(
        h.div(".small-bones")[tile_pictures(ctx, hand.answer.tiles)],
        name_chips(ctx, hand, owners, unnamed_only=True),
        title=f"Whose is hand {group_letter(hand.number)}?",
    )


def _photo(ctx: Context, draft: Draft, hands: list[Hand], owners: Owners) -> h.Node:
    marks = [
        Mark("doubt" if draft.pieces[n].seen.doubts else "read", n) for hand in hands for n in hand.tiles
    ]
    pins = [
        Pin(x.tiles, x.called(owners) or group_letter(x.number), x.answer.score, ctx.opens("hand", x.number))
        for x in hands
    ]
    return picture(draft.shots[0], marks, fixing(ctx, draft), pins=pins)


def _who_went_out(ctx: Context, game: MyGame, owners: Owners) -> h.Node:
    if not game.line or owners.asks_who_went_out or game.rules.shape == "grid":
        return None
    who = name(owners.out.name) if owners.out else "Nobody"
    return button([who, " went out"], ctx.opens("who went out"), "quiet", "flag")


def _out_chips(ctx: Context, game: MyGame, owners: Owners) -> h.Element:
    def choice(label: h.Node, player: int, chosen: bool) -> h.Element:
        return chip(label, edits.saying(ctx, game.where.to("round"), owners.with_out(player)), chosen)

    players = [player for player in game.playing if player in (*owners.holders, owners.out)]
    return row(
        [choice(name(player.name), player.id, player == owners.out) for player in players],
        choice("Nobody", NOBODY, owners.said.out == NOBODY),
    )
