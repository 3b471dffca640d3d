"""The coach's advice on a table that was typed or photographed."""

from dataclasses import dataclass, replace

from lastbone.assistant.readings import Options
from lastbone.assistant.results import Json, TableCheck, play_json
from lastbone.assistant.typed import Hand, plays
from lastbone.coach.reasons import reason_for
from lastbone.coach.search import choose
from lastbone.coach.view import View, view_of_table
from lastbone.game import words
from lastbone.game.board import NOWHERE, Play
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.status import LegalPlay
from lastbone.game.tiles import Tile


@dataclass(frozen=True)
class Hint:
    """`best` is None when nothing can be laid. `then` are toes to lay after it in the same turn."""

    table: TableCheck
    best: LegalPlay | None
    why: str
    then: tuple[Tile, ...] = ()

    @property
    def call_last_bone(self) -> bool:
        """Whether this turn leaves one tile in hand, in a game with the call."""
        left = len(self.table.hand or ()) - 1 - len(self.then)
        return self.table.rules.last_bone and self.best is not None and left == 1

    def to_json(self) -> Json:
        return {
            **self.table.to_json(),
            "best": self.best and play_json(self.best),
            "why": self.why,
            "then": [list(tile) for tile in self.then],
            "call_last_bone": self.call_last_bone,
        }


def hint(
    layout: str,
    hand: Hand,
    *,
    players: int = 4,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
) -> Hint:
    """The best play for a hand on a typed table, and why."""
    return hint_for(plays(layout, hand, game=game, top=top, options=options), players)


def hint_for(table: TableCheck, players: int = 4) -> Hint:
    rules, status = table.rules, table.status
    if not 2 <= players <= 20:
        raise InputError("The coach knows games of 2 to 20 players.")
    if rules.shape == "grid":
        return Hint(table, None, status.pair.message if status.pair else "Turn up two tiles.")
    if not table.hand:
        return Hint(table, None, "You have no tiles.")
    if not table.plays:
        return Hint(table, None, what_if_stuck(table))
    view = view_of_table(status, table.hand, players)
    if not status.tree:
        view = replace(view, moves=(max(status.places(table.hand), key=lambda play: play.tile),))
    choice = choose(view)
    move = choice.move
    assert isinstance(move, Play)
    points = status.board.lay(move).points if rules.scores_in_play else None
    best = LegalPlay(move.tile, move.on, () if move.end.at == NOWHERE else (move.end.at,), points)
    return Hint(table, best, reason_for(view, choice).text, _rest_of_turn(view, move))


def what_if_stuck(table: TableCheck) -> str:
    return {
        "never": "None of your tiles fits, so pass.",
        "until-able": "None of your tiles fits, so draw until one does. Pass if the boneyard runs out.",
    }.get(table.rules.drawing, "None of your tiles fits, so draw one. Pass if the boneyard is empty.")


def why_not(advice: Hint, tile: Tile) -> str:
    """The answer to "why not this one?"."""
    if refusal := advice.table.status.why_not(tile):
        return refusal
    if advice.best is None or tile == advice.best.tile:
        return f"{tile} is the one I would play. {advice.why}"
    if tile in advice.then:
        return f"{tile} fits too. Lay it in this same turn, after {advice.best.tile}."
    on = words.either(
        list(dict.fromkeys(words.a_half(play.on) for play in advice.table.status.plays([tile])))
    )
    return f"{tile} fits on {on}, and you may play it. I like {advice.best.tile} better. {advice.why}"


def _rest_of_turn(view: View, first: Play) -> tuple[Tile, ...]:
    laid: list[Tile] = []
    move = first
    while view.rules.several != "no":
        board = view.board.lay(move, view.seat)
        hand = tuple(tile for tile in view.hand if tile != move.tile)
        end = next((end for end in board.waiting if end.value == first.on), None)
        toes = tuple(Play(tile, end) for tile in hand if end.value in tile) if end else ()
        if not toes:
            break
        view = replace(view, board=board, hand=hand, moves=toes, sizes=(len(hand), *view.sizes[1:]))
        following = choose(view, budget=0).move
        assert isinstance(following, Play)
        laid.append((move := following).tile)
    return tuple(laid)
