"""What the coach says once a practice round is over."""

from lastbone.coach.practice import Practice, State
from lastbone.coach.practice_table import NAMES, place_name
from lastbone.coach.review import MissedPair, Slip
from lastbone.coach.saying import Saying
from lastbone.game.board import Play
from lastbone.game.match import Match, places
from lastbone.game.memory import MemoryRound
from lastbone.game.moves import DRAW, Move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.game.words import listed, plural


def verdict(state: State, match: Match) -> Saying:
    """`match` has this round on its scorecard."""
    if isinstance(state, MemoryRound):
        ended = "No pair is left."
        winners = tuple(seat for seat, place in enumerate(places(match.rules, state.points)) if place == 1)
    else:
        out = [NAMES[seat] for seat, hand in enumerate(state.hands) if not hand]
        ended, winners = (
            f"{out[0]} went out." if out else "Nobody can play.",
            state.rules.winners(state.hands),
        )
    ended, winners = ended if state.over else f"That reaches {match.rules.target}.", match.winners or winners
    if len(winners) in (0, state.players):
        return Saying(f"{ended} It is a tie.", "A tie")
    won = f"{listed(NAMES[seat] for seat in winners)} won the {'game' if match.over else 'round'}"
    return Saying(f"{ended} {won}.", f"{won}!", "good" if MY_SEAT in winners else "ask")


def counted(state: Round, seat: int) -> str:
    """What a hand counts, with All Fives' rounding written out."""
    rules, hand = state.rules, state.hands[seat]
    if not hand or not state.over:
        return ""
    parts, score = [rules.tile_score(tile) for tile in hand], rules.hand_score(hand)
    if rules.method == "fives-by-tile":
        return f"{', '.join(f'{tile.pips} counts {rules.tile_score(tile)}' for tile in hand)}: {score} in all"
    total = f"{' + '.join(map(str, parts))} = " * (len(parts) > 1) + str(sum(parts))
    return total + f", which rounds to {score}" * (score != sum(parts))


def who_got_the_points(state: State) -> str:
    """Empty, but in the games that give the hands to the winner."""
    if not isinstance(state, Round) or not state.over or state.rules.lowest_wins:
        return ""
    lines = [
        f"{NAMES[seat]} got {points} for the tiles left in the other hands"
        + f", and {state.earned[seat]} during play" * bool(state.earned[seat])
        + "."
        for seat, points in enumerate(state.rules.settle(state.hands))
        if points
    ] or ["Nobody scores for the tiles that are left."]
    if rounded := {"fives-by-tile": "Each tile", "fives-by-hand": "Each hand"}.get(state.rules.method):
        lines.append(f"{rounded} is rounded to the nearest five.")
    return " ".join(lines)


def in_hindsight(practice: Practice, found: Slip | MissedPair | None) -> Saying:
    """What `look_back` found, in words."""
    if found is None:
        return Saying("I found no move that cost you anything. Well played!", "Well played!", "good")
    state = practice.states[found.number]
    if isinstance(found, MissedPair):
        assert isinstance(state, MemoryRound)
        first, second = (tile for cell in found.cells if (tile := state.grid[cell]))
        text = f"You turned up {first}, and you had already seen {second}. They make {state.target}."
        return Saying(text, "You missed a pair", shown=(first, second))
    assert isinstance(state, Round)
    text = (
        f"You chose to {_doing(state, found.played)}. It was better to {_doing(state, found.better)}. "
        f"{found.why} I reckon that cost about {plural(max(1, round(found.cost)), 'point')}."
    )
    plays = [found.better] if isinstance(found.better, Play) else []
    return Saying(
        text, "This was better", shown=tuple(p.tile for p in plays), ends=tuple(p.end for p in plays)
    )


def _doing(state: Round, move: Move) -> str:
    if isinstance(move, Play):
        return f"play {move.tile} on {place_name(state.board, move.end)}"
    return "draw" if move is DRAW else "end your turn"
