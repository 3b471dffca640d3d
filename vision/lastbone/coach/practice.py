"""A game against computer players. It is kept as its seed and its moves, so undo is forgetting some."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from lastbone.coach.players import STRENGTHS
from lastbone.coach.recall import MEMORY, best_flip, recall_of
from lastbone.coach.view import view_of
from lastbone.game.errors import IllegalMoveError, InputError
from lastbone.game.games import rules_for
from lastbone.game.match import Match, Result
from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.moves import Move, Phase
from lastbone.game.round import Round
from lastbone.game.rules import Rules
from lastbone.game.trains import MY_SEAT

State = Round | MemoryRound
_ROUNDS = 3
# A saved game is replayed, so a change to dealing or to the order of moves needs a new version.
_VERSION = 2


class Taken(NamedTuple):
    """A move, by its place among those on offer. `silent`: "Last Bone!" was not called with it."""

    place: int
    silent: bool = False


@dataclass(frozen=True)
class Practice:
    match: Match
    strength: str
    taken: tuple[Taken, ...] = ()
    version: int = _VERSION  # the one in which this round was begun

    @classmethod
    def start(cls, rules: Rules, players: int, strength: str, seed: int) -> "Practice":
        if strength not in STRENGTHS:
            raise InputError(f"Choose a strength from {', '.join(STRENGTHS)}.")
        return cls(Match(rules, players, seed, None if rules.target else _ROUNDS), strength)._answered()

    @cached_property
    def states(self) -> list[State]:
        """The round before each move, and as it now stands."""
        states = [self.match.next_round()]
        for taken in self.taken:
            states.append(self._after(states[-1], taken))
        return states

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def round_over(self) -> bool:
        return self._ends(self.state)

    @property
    def my_moves(self) -> list[int]:
        """Which of the moves so far were mine."""
        return [number for number, state in enumerate(self.states[:-1]) if state.turn == MY_SEAT]

    @property
    def moment(self) -> tuple[int, int]:
        """How many rounds and moves have been played."""
        return len(self.match.results), len(self.taken)

    def take(self, taken: Taken) -> "Practice":
        return self.play(self.state.moves[taken.place], called=not taken.silent)

    def play(self, move: Move | Flip, *, called: bool = False) -> "Practice":
        """My move, and the computer players' answers. In Concentration they wait for `computer_turn`."""
        state = self.state
        if self.round_over or state.turn != MY_SEAT:
            raise IllegalMoveError("The round is over." if self.round_over else "It is not your turn.")
        if move not in state.moves:
            raise IllegalMoveError("That move is not on offer.")
        return replace(self, taken=(*self.taken, Taken(state.moves.index(move), not called)))._answered()

    def computer_turn(self) -> "Practice":
        """One computer player turns up two tiles in Concentration."""
        return self._answered(most=2)

    def undone(self) -> "Practice":
        return self.back_to(self.my_moves[-1]) if self.my_moves else self

    def back_to(self, number: int) -> "Practice":
        return replace(self, taken=self.taken[:number])

    def next_round(self) -> "Practice":
        match = self.match.after(self.state)
        if match.over:
            raise IllegalMoveError("The game is over.")
        return Practice(match, self.strength)._answered()

    def to_json(self) -> dict[str, Any]:
        match, rules = self.match, self.match.rules
        return {
            "version": self.version,
            "rules": [rules.name, rules.top, dict(rules.options)],
            "match": [match.players, match.seed, match.rounds],
            "results": [[list(result.points), result.opening] for result in match.results],
            "strength": self.strength,
            "taken": [list(taken) for taken in self.taken],
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Practice":
        if saved["version"] > _VERSION:
            raise InputError("That practice game was saved by a newer Last Bone.")
        players, seed, rounds = saved["match"]
        results = tuple(Result(tuple(points), opening) for points, opening in saved["results"])
        match = Match(rules_for(*saved["rules"]), players, seed, rounds, results=results)
        return cls(
            match, saved["strength"], tuple(Taken(*taken) for taken in saved["taken"]), saved["version"]
        )

    def _after(self, state: State, taken: Taken) -> State:
        if isinstance(state, MemoryRound):
            return state.apply(state.moves[taken.place])
        after = watched_move(state, state.moves[taken.place], silent=taken.silent)
        if self.version == 1 and state.phase is Phase.DREW and state.board.waiting:
            # Version 1 gave a second first turn to a player who covered their run's double with a drawn tile.
            return replace(after, runs_due=state.runs_due)
        return after

    def _ends(self, state: State) -> bool:
        return state.over or self.match.is_decided_by(state)

    def _answered(self, most: int | None = None) -> "Practice":
        state, answers = self.state, list[Taken]()
        if most is None and isinstance(state, MemoryRound):
            return self
        while state.turn != MY_SEAT and not self._ends(state) and len(answers) != most:
            # Seeded by the move's number, so that undoing and replaying meets the same answer.
            random = Random(f"{self.match.seed}/{len(self.match.results)}/{len(self.taken) + len(answers)}")
            answers.append(Taken(self._computer_move(state, random)))
            state = self._after(state, answers[-1])
        return replace(self, taken=(*self.taken, *answers))

    def _computer_move(self, state: State, random: Random) -> int:
        if isinstance(state, MemoryRound):
            return state.moves.index(best_flip(recall_of(state, MEMORY[self.strength]), random)[0])
        if len(state.moves) == 1:
            return 0
        return state.moves.index(STRENGTHS[self.strength](view_of(state), random))


def watched_move(state: Round, move: Move, *, silent: bool) -> Round:
    """A move among players who always notice a missed "Last Bone!"."""
    seat, state = state.turn, state.apply(move, silent=silent)
    turn_ended = state.phase is Phase.START
    return state.caught(seat) if seat in state.silent and turn_ended and not state.over else state
