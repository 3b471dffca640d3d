"""Round end: what is doubtful, then whose hand is whose, then Save round."""

from dataclasses import replace

import htpy as h

from lastbone.api.samples import samples
from lastbone.api.wording import sentences
from lastbone.draw.marks import Mark
from lastbone.play.draft import Draft
from lastbone.play.owners import NOBODY, Owners, owners_of
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame, my_game, my_round
from lastbone.screens.night.recap import recap_card
from lastbone.screens.night.waiting import waiting_cards
from lastbone.screens.purposes import purpose_switch
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor, fixing
from lastbone.screens.review.hand import group_letter, tile_list
from lastbone.screens.review.picture import Pin, picture
from lastbone.screens.review.samples import sample_picker, subject_of
from lastbone.screens.seat import load_draft
from lastbone.screens.sweep.hands import Hand, hand_rows, hand_sheet, hands_in, name_chips
from lastbone.screens.sweep.saving import save_round, saved_from, undo_button
from lastbone.screens.ui.controls import button, card, chip, columns, heading, name, note, reveal, row, sheet
from lastbone.screens.ui.game_choice import game_button
from lastbone.screens.ui.learner import tile_pictures
from lastbone.screens.ui.photo import camera, gallery, photo_buttons
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.lines import Owned, Where

_AIM = (
    "Everyone lays their tiles face up in front of them, clear of the layout. Get every hand in the picture."
)


def show(ctx: Context) -> h.Node:
    game = now = my_game(ctx)
    card, asked = game.card, ctx.number("round") or 0
    # A photo that was not saved stays on the page, even if other phones have finished its round.
    if card and 0 < asked <= len(card.rounds):
        then = replace(game, rules=card.rules, where=Where(game.table, asked), line=card.line(asked))
        game = then if _unsaved(then, my_round(ctx, then).draft("round")) else game
    draft = (play := my_round(ctx, game)).draft("round")
    unsaved = _unsaved(game, draft)
    return [
        waiting_cards(ctx),
        reveal(draft.photos * unsaved or ["no photo"]),
        heading(
            f"End of round {game.line.number}" if game.line and unsaved else "Round end",
            back=ctx.link("home"),
        ),
        purpose_switch(ctx, draft.where, draft.sighting if unsaved and game.where == now.where else None),
        _sweep(ctx, game, play, draft) if unsaved else _no_photo(ctx, game, draft),
        card is None and game_button(ctx, game.rules),
    ]


def _unsaved(game: MyGame, draft: Draft) -> bool:
    return bool(draft.shots) and not (game.line and saved_from(draft, game.line))


def _no_photo(ctx: Context, game: MyGame, draft: Draft) -> h.Node:
    score, line = game.card, game.line
    last = score.line(score.finished_rounds) if score and score.finished_rounds else None
    recap = None
    if score and last and (line is None or len(line.missing) == len(game.playing)):
        onward = "On to the next round" if line else "See who won"
        recap = [
            recap_card(ctx, score, last.number),
            button(onward, ctx.link("home", table=game.table), "main", "arrow_forward"),
            undo_button(ctx, load_draft(ctx, Where(game.table, last.number, "round"), score.rules), last),
        ]
    by_hand = (
        line is not None
        and len(line.missing) < len(game.playing)
        and [
            line.problem and note("problem", line.problem),
            bool(line.missing) and note("info", f"Still to come: {', '.join(p.name for p in line.missing)}."),
            button("Enter scores by hand", ctx.link("night", table=game.table), symbol="edit"),
            undo_button(ctx, draft, line),
        ]
    )
    rounds = [sample for sample in samples() if subject_of(sample) == "round"]
    title = f"The end of round {line.number}" if line else None
    photograph = card(h.p[_AIM], photo_buttons(draft.where, look="plain" if recap else "main"), title=title)
    return columns([recap, by_hand, (line or not recap) and photograph], sample_picker(ctx, rounds))


def _sweep(ctx: Context, game: MyGame, play: RoundInPlay, draft: Draft) -> h.Node:
    rules, hands = game.rules, hands_in(draft, game.rules)
    said = next((line.said for line in reversed(play.mine) if isinstance(line.said, Owned)), None)
    earlier = ctx.store.journal.last(game.table, Owned)
    said = said or Owned(earlier.said.seating if earlier and isinstance(earlier.said, Owned) else ())
    owners = owners_of(draft, game.playing, game.line, said, rules.shape != "grid")
    checking = _to_check(ctx, game, draft, hands)
    titles = [
        owners.by_hand[hand.number].name if hand.number in owners.by_hand else hand.title for hand in hands
    ]
    words = " ".join(f"{title}, {hand.answer.score}." for title, hand in zip(titles, hands, strict=True))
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
                draft.corrected and edits.offer_to_learn(ctx),
                h.div(".row.centred")[
                    button("Take it again", camera(draft.where), "quiet", "photo_camera"),
                    button("Choose a photo", gallery(draft.where), "quiet", "image"),
                    edits.undo(ctx, play, "round"),
                    button("Clear", ctx.on_tap(edits.clear, draft.where), "quiet", "close"),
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
        Mark("doubt" if draft.pieces[n].seen.doubts else "read", n) for hand in hands for n in hand.tiles
    ]
    pins = [
        Pin(
            hand.tiles,
            owner.name if (owner := owners.by_hand.get(hand.number)) else group_letter(hand.number),
            hand.answer.score,
            ctx.opens("hand", hand.number),
        )
        for hand in hands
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
