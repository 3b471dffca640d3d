"""Help in five steps, each giving away a little more than the last."""

from lastbone.coach.advice import advise, when_stuck
from lastbone.coach.saying import Saying
from lastbone.coach.view import PlayerView
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.moves import DRAW, Phase
from lastbone.game.tiles import Tile

QUESTIONS = ("Can I go?", "Which number?", "Which tiles?", "Where?", "Which is best?")
# How many of them have been asked, once these are answered.
TILES, WHERE, BEST = 3, 4, 5
CALL = 'Call "Last Bone!" before you let go.'


def steps_in(view: PlayerView) -> int:
    """A player with nothing to lay gets one step only."""
    return len(QUESTIONS) if view.plays else 1


def hint_step(view: PlayerView, number: int) -> Saying:
    """The answer to `QUESTIONS[number]`."""
    if not view.plays:
        return _no_play(view)
    if number >= len(QUESTIONS) - 1:
        return _best(view)
    tiles = tuple(dict.fromkeys(play.tile for play in view.plays))
    ends = tuple(dict.fromkeys(play.end for play in view.plays))
    numbers = tuple(sorted({end.value for end in ends}))
    call = view.rules.last_bone and len(view.hand) == 2
    if number == 0:
        return Saying("Yes, you can go." + f" {CALL}" * call, "Yes!", call_last_bone=call)
    if number == 1:
        return Saying(_look_for(view, numbers), "Look for", numbers=numbers, call_last_bone=call)
    if number == 2:
        short = "This one" if len(tiles) == 1 else "These"
        return Saying(_which_tiles(view, tiles), short, tiles=tiles, call_last_bone=call)
    return Saying(_where(view, tiles, numbers), "Here", tiles=tiles, ends=ends, call_last_bone=call)


def _no_play(view: PlayerView) -> Saying:
    if view.phase not in (Phase.START, Phase.AGAIN):
        return Saying("You have nothing more to lay, so end your turn.", "All done")
    draws = DRAW in view.moves if view.moves else view.rules.usually_draws
    text = advise(view).why if view.moves else when_stuck(view.rules)
    if view.board.waiting:
        end = view.board.waiting[0]
        text = f"{words.sentence(words.needs(end.value, end.room))} {text}"
    return Saying(f"No. {text}", "No. Draw!" if draws else "No. Pass!")


def _look_for(view: PlayerView, numbers: tuple[int, ...]) -> str:
    look = f"Look for {words.either([words.a_half(value) for value in numbers])}."
    if not view.board.waiting:
        return look
    end = view.board.waiting[0]
    return f"{words.sentence(words.needs(end.value, end.room))} {look}"


def _which_tiles(view: PlayerView, tiles: tuple[Tile, ...]) -> str:
    text = f"{words.either([str(tile) for tile in tiles], 'and')} {'fits' if len(tiles) == 1 else 'fit'}."
    room = min(len(tiles), view.board.waiting[0].room) if view.board.waiting else 1
    if room > 1 and view.rules.several != "no":
        return f"{text} You {view.rules.several} lay {words.count(room)} in this one turn."
    return text


def _where(view: PlayerView, tiles: tuple[Tile, ...], numbers: tuple[int, ...]) -> str:
    subject = "It goes" if len(tiles) == 1 else "They go"
    if not view.board.tiles:
        return f"{subject} in the middle, to open the round."
    if view.board.waiting:
        return f"{subject} on {words.either([f'the double {words.half(value)}' for value in numbers])}."
    return f"{subject} on the open {words.either([words.half(value) for value in numbers])}."


def _best(view: PlayerView) -> Saying:
    advice = advise(view)
    play = advice.move
    assert isinstance(play, Play)
    where = f" on the {words.half(play.on)}" if view.board.tiles else ""
    sentences = [f"Play {play.tile}{where}.", advice.why]
    if advice.then:
        sentences.append(f"Then lay {words.either([str(t) for t in advice.then], 'and')} in the same turn.")
    sentences += [CALL] * advice.call_last_bone
    short = "Play these" if advice.then else "Play this"
    tiles = (play.tile, *advice.then)
    return Saying(" ".join(sentences), short, "ask", (), tiles, tiles, (play.end,), advice.call_last_bone)
