"""A whole game: its rounds, used opening doubles, totals and winners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from lastbone.game.deal import deal
from lastbone.game.errors import IllegalMoveError, InputError
from lastbone.game.memory import MemoryRound, spread
from lastbone.game.round import Round
from lastbone.game.rules import Rules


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
        played_out = rounds is not None and len(self.results) >= rounds
        return self.ended_early or played_out or self._at_target(self.totals)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best total, once the game is over."""
        if not self.over:
            return ()
        best = (min if self.rules.lowest_wins else max)(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)

    def next_round(self) -> Round | MemoryRound:
        if self.over:
            raise IllegalMoveError("The game is over.")
        number = len(self.results)
        starter = (Random(self.seed).randrange(self.players) + number) % self.players
        seed = Random(f"{self.seed}/{number}").getrandbits(64)
        if self.rules.shape == "grid":
            return spread(self.rules, self.players, seed, starter)
        return deal(
            self.rules, self.players, seed, hand_size=self.hand_size, used=self.used_doubles, starter=starter
        )

    def is_decided_by(self, state: Round | MemoryRound) -> bool:
        """Whether points scored during this round have already reached the target."""
        return self._at_target([total + new for total, new in zip(self.totals, state.points, strict=True)])

    def after(self, state: Round | MemoryRound) -> "Match":
        """The game with this round on its scorecard."""
        if self.over:
            raise IllegalMoveError("The game is over.")
        if not state.over and not self.is_decided_by(state):
            raise IllegalMoveError("The round is not over yet.")
        opens_with_double = self.rules.lead in ("unused-double", "countdown")
        opening = state.board.tiles[0][0] if opens_with_double and isinstance(state, Round) else None
        return replace(self, results=(*self.results, Result(state.points, opening)))

    def ended(self) -> "Match":
        return replace(self, ended_early=True)

    def _at_target(self, totals: Sequence[int]) -> bool:
        return self.rules.target is not None and max(totals) >= self.rules.target
