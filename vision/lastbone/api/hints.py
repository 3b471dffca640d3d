"""The coach's advice on a table that was typed or photographed."""

from dataclasses import dataclass

from lastbone.api.readings import Options
from lastbone.api.results import Json, TableCheck, play_json
from lastbone.api.typed import Hand, plays
from lastbone.coach.advice import advise, when_stuck
from lastbone.coach.view import view_of_table
from lastbone.game import words
from lastbone.game.board import NOWHERE, Play
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.status import LegalPlay
from lastbone.game.tiles import Tile


@dataclass(frozen=True)
class Hint:
    """`best` is None when nothing can be laid. `then` are tiles to lay after it in the same turn."""

    table: TableCheck
    best: LegalPlay | None
    why: str
    then: tuple[Tile, ...] = ()
    call_last_bone: bool = False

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
    table = plays(layout, hand, game=game, top=top, options=options)
    if table.rules.partners:
        table.rules.check_players(players)
    return hint_for(table, players)


def hint_for(table: TableCheck, players: int = 4) -> Hint:
    rules, status = table.rules, table.status
    if not 2 <= players <= 20:
        raise InputError("The coach knows games of 2 to 20 players.")
    if rules.shape == "grid":
        return Hint(table, None, status.pair.message if status.pair else "Turn up two tiles.")
    if not table.hand:
        return Hint(table, None, "You have no tiles.")
    if not table.plays:
        return Hint(table, None, when_stuck(rules))
    advice = advise(view_of_table(status, table.hand, players))
    move = advice.move
    assert isinstance(move, Play)
    points = status.board.lay(move).points if rules.scores_in_play else None
    best = LegalPlay(move.tile, move.on, () if move.end.at == NOWHERE else (move.end.at,), points)
    return Hint(table, best, advice.why, advice.then, advice.call_last_bone)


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
