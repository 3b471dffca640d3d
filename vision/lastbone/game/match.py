"""The rules of a whole game. `Match` plays one by them, and a game night's scorecard follows them too."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from lastbone.game.deal import deal
from lastbone.game.errors import IllegalMoveError, InputError
from lastbone.game.memory import MemoryRound, spread
from lastbone.game.round import Round
from lastbone.game.rules import Rules


def opens_with_a_double(rules: Rules) -> bool:
    """Each double of the set then opens one round."""
    return rules.lead in ("unused-double", "countdown")


def starting_seat(first: int, playing: Sequence[Collection[int]]) -> int | None:
    """Who starts the last of these rounds, given the seats in each. The start passes on one seat a round."""
    seat = first - 1
    for seats in playing:
        if not seats:
            return None
        seat = min((later for later in seats if later > seat), default=min(seats))
    return seat


def is_over(played: int, rounds: int | None, totals: Collection[int], target: int | None) -> bool:
    played_out = rounds is not None and played >= rounds
    return played_out or (target is not None and max(totals, default=0) >= target)


def places(rules: Rules, scores: Sequence[int | Fraction]) -> list[int]:
    """Equal scores share a place."""
    sign = 1 if rules.lowest_wins else -1
    return [1 + sum(sign * other < sign * score for other in scores) for score in scores]


def missed_round_points(points: Collection[int]) -> int:
    """The table's average, with a half rounded up."""
    return (2 * sum(points) + len(points)) // (2 * len(points))


@dataclass(frozen=True)
class Result:
    points: tuple[int, ...]
    opening: int | None = None


@dataclass(frozen=True)
class Match:
    """`rounds` and `hand_size` default to what the rules suggest."""

    rules: Rules
    players: int
    seed: int = 0
    rounds: int | None = None
    hand_size: int | None = None
    results: tuple[Result, ...] = ()
    ended_early: bool = False

    def __post_init__(self) -> None:
        rules = self.rules
        suggested = rules.suggested_hand_size(self.players)
        rules.check_deal(self.players, suggested if self.hand_size is None else self.hand_size)
        if self.rounds is not None and self.rounds < 1:
            raise InputError("A game needs at least 1 round.")

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(result.points[seat] for result in self.results) for seat in range(self.players))

    @property
    def used_doubles(self) -> tuple[int, ...]:
        """Opening doubles so far. A game longer than the set has doubles starts them afresh."""
        used = [result.opening for result in self.results if result.opening is not None]
        return tuple(used[len(used) - len(used) % (self.rules.top + 1) :])

    @property
    def over(self) -> bool:
        rounds = self.rounds or self.rules.usual_rounds
        return self.ended_early or is_over(len(self.results), rounds, self.totals, self.rules.target)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best total, once the game is over."""
        ranked = places(self.rules, self.totals) if self.over else ()
        return tuple(seat for seat, place in enumerate(ranked) if place == 1)

    def next_round(self) -> Round | MemoryRound:
        if self.over:
            raise IllegalMoveError("The game is over.")
        number = len(self.results)
        everyone = range(self.players)
        starter = starting_seat(Random(self.seed).choice(everyone), [everyone] * (number + 1)) or 0
        seed = Random(f"{self.seed}/{number}").getrandbits(64)
        if self.rules.shape == "grid":
            return spread(self.rules, self.players, seed, starter)
        return deal(
            self.rules, self.players, seed, hand_size=self.hand_size, used=self.used_doubles, starter=starter
        )

    def is_decided_by(self, state: Round | MemoryRound) -> bool:
        """Whether points scored during this round have already reached the target."""
        totals = [total + new for total, new in zip(self.totals, state.points, strict=True)]
        return is_over(len(self.results), None, totals, self.rules.target)

    def after(self, state: Round | MemoryRound) -> "Match":
        """The game with this round on its scorecard."""
        if self.over:
            raise IllegalMoveError("The game is over.")
        if not state.over and not self.is_decided_by(state):
            raise IllegalMoveError("The round is not over yet.")
        opening = (
            state.board.tiles[0][0] if opens_with_a_double(self.rules) and isinstance(state, Round) else None
        )
        return replace(self, results=(*self.results, Result(state.points, opening)))

    def ended(self) -> "Match":
        return replace(self, ended_early=True)
