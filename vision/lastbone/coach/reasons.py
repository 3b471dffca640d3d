"""One plain sentence for a move. Each states a fact of the position, and the first that holds is given."""

from collections.abc import Iterator
from typing import NamedTuple

from lastbone.coach.judgement import goes_out, owed_plays, run_on_my_train
from lastbone.coach.search import Choice
from lastbone.coach.view import PlayerView
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.moves import DRAW, Phase


class Reason(NamedTuple):
    kind: str
    text: str


def reason_for(view: PlayerView, choice: Choice) -> Reason:
    move = choice.move
    if isinstance(move, Play):
        return next(_reasons(view, move, choice))
    if move is DRAW:
        return Reason("draw", "None of your tiles fits, so draw.")
    if view.phase is Phase.START:
        return Reason("pass", "None of your tiles fits, so pass.")
    return Reason("stop", "You have nothing more to lay, so end your turn.")


def _tiles(number: int) -> str:
    return f"{words.count(number)} more {'tile' if number == 1 else 'tiles'}"


def _reasons(view: PlayerView, play: Play, choice: Choice) -> Iterator[Reason]:
    rules, tile = view.rules, play.tile
    rest = [other for other in view.hand if other != tile]
    after = view.board.lay(play, view.seat, len(view.sizes))
    playable = {move.tile for move in view.moves if isinstance(move, Play)}
    left = tile.other(play.on)
    alike = sum(left in other for other in rest)

    if not view.board.tiles:
        yield Reason("lead", "It is your best claim to open the round.")
    if goes_out(view, after, rest):
        yield Reason(
            "out", "Lay the rest straight after it and you are out." if rest else "It is your last tile."
        )
    if after.points:
        yield Reason("points", f"The ends will add up to {after.points}, so you score {after.points}.")
    if tile.pips == 0 and rules.double_blank:
        yield Reason("double-blank", f"The double blank costs {rules.double_blank} if you are left with it.")
    if tile.low == 0 and rules.blank_half:
        yield Reason("blank", f"Its blank half costs {rules.blank_half} if you are left with it.")
    if owed_plays(view, after, rest):
        yield Reason("again", "A double lets you play again, and you hold a tile to follow it.")
    if tile.is_double and alike and rules.shape == "feet":
        yield Reason("toes", f"You hold {words.count(alike)} {words.halves(left, alike)} for its toes.")
    if len({(move.tile, move.on) for move in view.moves if isinstance(move, Play)}) == 1:
        yield Reason("only", "It is your only tile that fits.")
    following = (view.seat + 1) % len(view.sizes)
    wanted = sorted({end.value for end in after.usable(following)})
    if wanted and view.lacks(following).issuperset(wanted):
        numbers = words.either([words.halves(value) for value in wanted])
        yield Reason("blocks", f"The next player has shown that they have no {numbers}.")
    shut = frozenset() if view.partner is None else view.lacks(view.partner)
    if play.on in shut and left not in shut:
        yield Reason(
            "partner", f"It covers {words.a_half(play.on)}, and your partner has shown that they have none."
        )
    if rules.shape == "trains" and (run := run_on_my_train(view.seat, rest, after)):
        yield Reason("run", f"You keep {_tiles(len(run))} that can follow on your own train.")
    if tile.is_double:
        yield Reason("double", "A double fits only one number, so lay it while you can.")
    heaviest = len(playable) > 1 and all(other.pips < tile.pips for other in playable - {tile})
    leaves = Reason("follow", f"It leaves {words.a_half(left)} open, and you hold {_tiles(alike)} to fit it.")
    if alike > 1:
        yield leaves
    if heaviest:
        yield Reason("heaviest", f"It is your heaviest tile that fits, with {tile.pips} pips.")
    if alike:
        yield leaves
    if any(play.on in other for other in rest):
        yield Reason("spare", f"You can spare it, since you still have {words.a_half(play.on)}.")
    if choice.overruled:
        yield Reason(
            "search", f"It did best when I played out {choice.deals} ways the hidden tiles could lie."
        )
    if len(playable) == 1:
        yield Reason("only", "It is your only tile that fits.")
    yield Reason("sheds", f"It takes {tile.pips} {'pip' if tile.pips == 1 else 'pips'} out of your hand.")
