"""Round end: what is doubtful, then whose hand is whose, then Save round."""

from functools import partial

import htpy as h

from lastbone.api.samples import samples
from lastbone.api.wording import sentences
from lastbone.draw.marks import Mark
from lastbone.screens.context import Context
from lastbone.screens.night.recap import recap_card
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.now.filing import purpose_switch
from lastbone.screens.now.game import MyGame, my_game
from lastbone.screens.photos import inbox
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.screens.review.editor import edit_half, editor
from lastbone.screens.review.hand import group_letter, tile_list
from lastbone.screens.review.picture import Pin, picture
from lastbone.screens.review.samples import sample_picker, subject_of
from lastbone.screens.sweep.hands import Hand, hand_rows, hand_sheet, hands_in, name_chips
from lastbone.screens.sweep.owners import NOBODY, Owners, name_who_went_out, owners_of, remember_seating
from lastbone.screens.sweep.saving import save_round
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, reveal, row, sheet
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.learner import tile_pictures
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.screens.ui.voice import announced, read_aloud

_AIM = (
    "Everyone lays their tiles face up in front of them, clear of the layout. Get every hand in the picture."
)


def show(ctx: Context) -> h.Node:
    game = my_game(ctx)
    draft = load_draft(ctx, game.slot("round"), game.rules.top)
    return [
        waiting_cards(ctx),
        reveal(draft.photos or ["no photo"]),
        heading(f"End of round {game.line.number}" if game.line else "Round end", back=ctx.link("home")),
        purpose_switch(ctx, next(iter(draft.photos), None), "round"),
        _sweep(ctx, game, draft) if draft else _no_photo(ctx, game),
        game.line is None and game_button(ctx, game.rules),
    ]


def _no_photo(ctx: Context, game: MyGame) -> h.Node:
    score, line = game.card, game.line
    if score and line and line.finished:
        return columns(
            recap_card(ctx, score, line.number),
            button(
                "On to the next round" if score.current else "See who won",
                ctx.link("home"),
                "main",
                "arrow_forward",
            ),
        )
    by_hand = (
        line is not None
        and len(line.missing) < len(game.playing)
        and [
            line.problem and note("problem", line.problem),
            bool(line.missing) and note("info", f"Still to come: {', '.join(p.name for p in line.missing)}."),
            button("Enter scores by hand", ctx.link("night", table=game.table), symbol="edit"),
        ]
    )
    rounds = [sample for sample in samples() if subject_of(sample) == "round"]
    photograph = card(h.p[_AIM], photo_buttons(inbox(ctx.screen), "round", game.rules.top))
    return columns([by_hand, photograph], sample_picker(ctx, rounds))


def _sweep(ctx: Context, game: MyGame, draft: Draft) -> h.Node:
    rules, shot = game.rules, draft.shots[0]
    hands = hands_in(shot, rules)
    owners = owners_of(ctx, game, shot.id, len(hands))
    remember_seating(ctx, game, owners)
    checking = _to_check(ctx, game, draft, hands)
    titles = [
        owners.by_hand[hand.number].name if hand.number in owners.by_hand else hand.title for hand in hands
    ]
    words = " ".join(f"{title}, {hand.answer.score}." for title, hand in zip(titles, hands, strict=True))
    slot = inbox(ctx.screen)
    return [
        columns(
            [checking, _question(ctx, game, hands, owners), _photo(ctx, draft, hands, owners)],
            [
                bool(hands)
                and h.section(".card.swept", announced(words))[
                    h.header[h.h2[f"{len(hands)} hand{'s' * (len(hands) > 1)}"], read_aloud(words)],
                    hand_rows(ctx, hands, owners),
                    _who_went_out(ctx, game, owners),
                    h.small(".soft")["Tap a hand to change its name or its tiles."],
                ],
                h.div(".row.centred")[
                    button("Take it again", camera(slot, "round", rules.top), "quiet", "photo_camera"),
                    button("Choose a photo", gallery(slot, "round", rules.top), "quiet", "image"),
                    button("Clear", ctx.on_tap(edits.clear, draft.slot), "quiet", "close"),
                ],
            ],
        ),
        save_round(ctx, game, draft, hands, owners, sure=not checking),
        hand_sheet(ctx, draft, hands, owners, rules),
        ctx.sheet_is("who went out") and sheet(ctx, "Who went out?", _out_chips(ctx, game, owners)),
        editor(ctx, draft, rules.top),
    ]


def _to_check(ctx: Context, game: MyGame, draft: Draft, hands: list[Hand]) -> h.Node:
    """Only what could change a score: a doubtful tile of the layout is nobody's."""
    from lastbone.api.rounds import round_from_reading  # loads NumPy

    pieces = [piece for hand in hands for piece in hand.pieces]
    doubtful = [piece for piece in pieces if piece.seen.doubts]
    own = {doubt for piece in doubtful for doubt in piece.seen.doubts}
    said = sentences(
        doubt for doubt in round_from_reading(draft.reading, game.rules).doubts if doubt not in own
    )
    return bool(doubtful or said) and card(
        bool(doubtful) and tile_list(ctx, doubtful, game.rules),
        [note("check", s) for s in said],
        title="Check these first",
    )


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
        Mark("doubt" if piece.seen.doubts else "read", piece.place) for hand in hands for piece in hand.pieces
    ]
    pins = [
        Pin(
            [piece.place for piece in hand.pieces],
            owner.name if (owner := owners.by_hand.get(hand.number)) else group_letter(hand.number),
            hand.answer.score,
            ctx.opens("hand", hand.number),
        )
        for hand in hands
    ]
    return picture(draft.shots[0], marks, partial(edit_half, ctx), pins=pins)


def _who_went_out(ctx: Context, game: MyGame, owners: Owners) -> h.Node:
    if not game.line or owners.asks_who_went_out or game.rules.shape == "grid":
        return None
    who = name(owners.out.name) if owners.out else "Nobody"
    return button([who, " went out"], ctx.opens("who went out"), "quiet", "flag")


def _out_chips(ctx: Context, game: MyGame, owners: Owners) -> h.Element:
    def choice(label: h.Node, player: int, chosen: bool) -> h.Element:
        return chip(label, ctx.on_tap(name_who_went_out, owners.naming, player), chosen)

    players = [player for player in game.playing if player in (*owners.holders, owners.out)]
    return row(
        [choice(name(player.name), player.id, player == owners.out) for player in players],
        choice("Nobody", NOBODY, owners.naming.out == NOBODY),
    )
