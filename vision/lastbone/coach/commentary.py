"""What the coach says during a practice round."""

from dataclasses import replace
from typing import NamedTuple

from lastbone.coach.practice import Practice
from lastbone.coach.practice_table import NAMES
from lastbone.coach.saying import Saying
from lastbone.game import words
from lastbone.game.board import Play
from lastbone.game.memory import MemoryRound
from lastbone.game.moves import DRAW, PASS, Event, Phase
from lastbone.game.round import Round
from lastbone.game.status import Pair
from lastbone.game.tiles import Tile
from lastbone.game.trains import MY_SEAT


class SeatNews(NamedTuple):
    """What a player holds or has scored, and what they `did`, `laid` and `scored` since my last move."""

    holding: str
    did: str = ""
    laid: tuple[Tile, ...] = ()
    scored: int = 0


def seat_news(practice: Practice, seat: int) -> SeatNews:
    state, mine = practice.state, practice.my_moves
    points = words.plural(practice.match.totals[seat] + state.points[seat], "point")
    if isinstance(state, MemoryRound):
        return SeatNews(f"{words.plural(len(state.piles[seat]) // 2, 'pair')}, {points}")
    moves = [event.move for event in _events(practice) if event.seat == seat != MY_SEAT]
    laid, drew = tuple(move.tile for move in moves if isinstance(move, Play)), moves.count(DRAW)
    return SeatNews(
        words.plural(len(state.hands[seat]), "tile") + f", {points}" * state.rules.scores_in_play,
        f"drew {drew}" if drew else "passed" if moves and not laid else "",
        laid,
        state.points[seat] - practice.states[mine[-1] if mine else 0].points[seat],
    )


def tiles_just_laid(practice: Practice, state: Round) -> range:
    """Indexes on the table of the tiles that others have laid since my last move."""
    laid = sum(isinstance(event.move, Play) and event.seat != MY_SEAT for event in _events(practice))
    return range(len(state.board.tiles) - laid, len(state.board.tiles))


def prompt(practice: Practice, state: Round) -> Saying:
    """What to do now, in a game with hands."""
    mine, to_do = [event.move for event in _events(practice) if event.seat == MY_SEAT], _to_do(state)
    if DRAW in mine[1:]:
        caught = f'You did not call "Last Bone!", so you had to draw {state.hand[-1]}.'
        return Saying(f"{caught} {to_do.text}", "You forgot to call!", "no")
    if mine and mine[0] is DRAW:
        return replace(to_do, text=f"You drew {state.hand[-1]}. {to_do.text}", shown=state.hand[-1:])
    return to_do


def flip_prompt(practice: Practice, state: MemoryRound) -> Saying:
    """The same in Concentration."""
    mine, pair = state.turn == MY_SEAT, turned_up(state)
    turn = f"Turn up two that make {state.target}." if mine else f"{NAMES[state.turn]} is next."
    if pair is None:
        return Saying(turn, "Your turn" if mine else f"{NAMES[state.turn]}'s turn")
    if len(pair.tiles) == 1:
        return Saying(pair.message, in_short(pair))
    found = f"{NAMES[practice.states[-2].turn]} turned up {words.listed(tile for _, tile in state.shown)}"
    text = f"{found}, which make {pair.total}. {'A pair! ' * pair.made}{turn}"
    return Saying(text, in_short(pair), "good" if pair.made and mine else "ask")


def turned_up(state: MemoryRound) -> Pair | None:
    if not state.shown:
        return None
    cells, tiles = zip(*state.shown, strict=True)
    return Pair(cells, sum(tile.pips for tile in tiles), state.target)


def in_short(pair: Pair) -> str:
    if len(pair.tiles) == 1:
        return f"Now find {pair.target - pair.total}"
    return "A pair!" if pair.made else f"{pair.total}, not {pair.target}"


def running_total(state: MemoryRound) -> str:
    """The turned-up tiles added so far, such as `5 + ? = 12`."""
    pips = [tile.pips for _, tile in state.shown]
    total = sum(pips) if len(pips) == 2 else state.target
    return f"{' + '.join([*map(str, pips), '?', '?'][:2])} = {total}"


def _to_do(state: Round) -> Saying:
    if state.lead is not None:
        return Saying("You open this round. Which tile leads?", "You start")
    if state.phase is Phase.DREW and PASS in state.moves:
        return Saying("It fits. Lay it now, or keep it.", "Lay it, or keep it")
    if state.phase is Phase.DREW:
        return Saying("It fits, so lay it now.", "Lay it")
    if state.phase is Phase.AGAIN:
        owed = "cover it" if state.board.waiting else "play again"
        return Saying(f"You laid a double, so {owed}. If nothing fits, draw one.", "One more")
    if state.phase is Phase.RUN:
        return Saying("Lay more on your train, draw one, or end your turn.", "Any more?")
    if state.board.waiting:
        need = words.sentence(words.needs(state.board.waiting[0].value, state.board.waiting[0].room))
        more = state.phase is Phase.TOES
        return Saying(need + " You can lay another." * more, "One more?" if more else "Your turn")
    if state.on_first_run:
        return Saying("Start your own train, and make it as long as you can.", "Start your train")
    return Saying("Your turn. Tap a tile.", "Your turn")


def _events(practice: Practice) -> tuple[Event, ...]:
    """From my last move on."""
    state, mine = practice.state, practice.my_moves
    before = practice.states[mine[-1] if mine else 0]
    return state.log[len(before.log) :] if isinstance(state, Round) and isinstance(before, Round) else ()
