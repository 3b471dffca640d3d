"""One round of a game played with hands: an immutable state, the moves on offer, and the next state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lastbone.game.board import Board, End, Play, plays_on
from lastbone.game.errors import IllegalMoveError
from lastbone.game.moves import Action, Event, Move, Stage
from lastbone.game.refusals import why_not_move
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile

Hands = tuple[tuple[Tile, ...], ...]


@dataclass(frozen=True)
class Round:
    board: Board
    hands: Hands
    boneyard: tuple[Tile, ...]
    turn: int
    earned: tuple[int, ...]  # points scored during play
    lead: Tile | None = None  # the tile that must open an empty board
    stage: Stage = Stage.START
    runs_due: frozenset[int] = frozenset()  # seats whose first turn on their own train is to come
    silent: frozenset[int] = frozenset()  # seats that owe a "Last Bone!" they did not call
    log: tuple[Event, ...] = ()
    over: bool = False

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def hand(self) -> tuple[Tile, ...]:
        return self.hands[self.turn]

    @property
    def can_draw(self) -> bool:
        return bool(self.boneyard) and self.board.rules.drawing != "never"

    @property
    def on_first_run(self) -> bool:
        return self.turn in self.runs_due and (self.stage is Stage.RUN or not self.board.waiting)

    @property
    def usable(self) -> Sequence[End]:
        board = self.board
        if self.runs_due and self.on_first_run:
            return board.waiting or [end for end in board.ends if end.owner == self.turn]
        return board.usable(self.turn)

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points so far: those scored in play, plus the hands once the round is over."""
        if not self.over:
            return self.earned
        return tuple(map(sum, zip(self.earned, self.rules.settle(self.hands), strict=True)))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        if self.lead is not None:
            return (Play.lead(self.lead),)
        stage, rules = self.stage, self.board.rules
        plays = plays_on(self.usable, self.hand[-1:] if stage is Stage.DREW else self.hand)
        if stage is Stage.START:
            return tuple(plays) or (Action.DRAW if self.can_draw else Action.PASS,)
        if stage is Stage.RUN and self.can_draw:
            return (*plays, Action.DRAW, Action.PASS)
        forced = rules.drawing == "one" if stage is Stage.DREW else rules.several == "must"
        return tuple(plays) if plays and forced else (*plays, Action.PASS)

    def apply(self, move: Move, *, silent: bool = False) -> "Round":
        """The round after a move. `silent`: the player did not call "Last Bone!" with it."""
        if move not in self.moves:
            raise IllegalMoveError(why_not_move(self, move))
        if isinstance(move, Play):
            state = self._played(move, silent)
        elif move is Action.DRAW:
            state = self._drawn()
        else:
            return self._passed()
        # A turn under way that has nothing left in it ends by itself.
        if state.stage is not Stage.START and state.moves == (Action.PASS,):
            return state._passed()
        return state

    def call_is_due(self, move: Move) -> bool:
        """Whether this move takes the player down to one tile in a game with the call."""
        return self.board.rules.last_bone and isinstance(move, Play) and len(self.hand) == 2

    def caught(self, seat: int) -> "Round":
        """The round after a player is caught without calling "Last Bone!", and draws one if there is one."""
        if self.over or seat not in self.silent:
            raise IllegalMoveError('That player does not owe a "Last Bone!" call.')
        if seat == self.turn and self.stage is not Stage.START:
            raise IllegalMoveError("Wait for the turn to end. No call is needed from a player who goes out.")
        state = replace(self, silent=self.silent - {seat})
        if not self.boneyard:
            return state
        state = state._with(
            hands=self._hands_with(seat, (*self.hands[seat], self.boneyard[0])),
            boneyard=self.boneyard[1:],
            log=(*self.log, Event(seat, Action.DRAW)),
        )
        return state._with(over=state._blocked(state.board))

    def _played(self, play: Play, silent: bool) -> "Round":
        seat, rules = self.turn, self.board.rules
        board = self.board.lay(play, seat, self.players)
        index = self.hand.index(play.tile)
        hand = self.hand[:index] + self.hand[index + 1 :]
        state = self._with(
            board=board, hands=self._hands_with(seat, hand), lead=None, log=(*self.log, Event(seat, play))
        )
        if points := board.points:
            state = state._with(earned=tuple(p + points * (s == seat) for s, p in enumerate(self.earned)))
        if silent and self.call_is_due(play):
            state = state._with(silent=self.silent | {seat})
        if not hand:
            return state._with(over=True)
        if rules.several != "no" and board.waiting:
            return state._with(stage=Stage.TOES)
        running = bool(self.runs_due) and self.on_first_run
        if running and self.stage is not Stage.DREW:
            return state._with(stage=Stage.RUN)
        return state._next_turn(running, on_own_train=play.end.owner == seat, stuck=False)

    def _drawn(self) -> "Round":
        seat = self.turn
        return self._with(
            hands=self._hands_with(seat, (*self.hand, self.boneyard[0])),
            boneyard=self.boneyard[1:],
            stage=Stage.START if self.rules.drawing == "until-able" else Stage.DREW,
            silent=self.silent - {seat},
            log=(*self.log, Event(seat, Action.DRAW, self._lacked())),
        )

    def _passed(self) -> "Round":
        laid = self._laid_this_turn()
        state = self._with(
            log=(*self.log, Event(self.turn, Action.PASS, frozenset() if laid else self._lacked()))
        )
        running = bool(self.runs_due) and (laid or self.on_first_run)
        return state._next_turn(running, on_own_train=laid, stuck=not laid)

    def _laid_this_turn(self) -> bool:
        if self.stage is Stage.DREW and len(self.log) > 1:
            before = self.log[-2]
            return bool(self.runs_due) and before.seat == self.turn and isinstance(before.move, Play)
        return self.stage in (Stage.TOES, Stage.RUN)

    def _lacked(self) -> frozenset[int]:
        """Numbers that a draw or pass now shows the player not to hold. A free choice shows nothing."""
        forced = self.stage is Stage.START or (self.stage is Stage.DREW and self.rules.drawing == "one")
        return frozenset([end.value for end in self.usable] if forced else ())

    def _next_turn(self, ran: bool, *, on_own_train: bool, stuck: bool) -> "Round":
        seat, board = self.turn, self.board
        if board.rules.shape == "trains" and not on_own_train:
            own = [end for end in board.ends + board.waiting if end.owner == seat]
            if stuck if board.rules.mark_only_if_stuck else not plays_on(own, self.hand):
                board = board._replace(marked=board.marked | {seat})
        return self._with(
            board=board,
            turn=(seat + 1) % len(self.hands),
            stage=Stage.START,
            runs_due=self.runs_due - {seat} if ran else self.runs_due,
            over=self._blocked(board),
        )

    def _blocked(self, board: Board) -> bool:
        if self.can_draw:
            return False
        if board.rules.shape == "trains":  # a lap of passes would put a marker on every train
            board = board._replace(marked=frozenset(range(self.players)))
        for seat, hand in enumerate(self.hands):
            wanted = {end.value for end in board.usable(seat)}
            if any(high in wanted or low in wanted for high, low in hand):
                return False
        return True

    def _hands_with(self, seat: int, hand: tuple[Tile, ...]) -> Hands:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _with(self, **changes: Any) -> "Round":
        # Several times quicker than dataclasses.replace, and the coach plays thousands of moves a hint.
        state = object.__new__(Round)
        fields = state.__dict__
        fields.update(self.__dict__, **changes)
        fields.pop("moves", None)
        return state
