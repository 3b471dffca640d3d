"""One round of a game played with hands: an immutable state, the moves on offer, and the next state."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lastbone.game.board import NOWHERE, Board, End, Play, plays_on
from lastbone.game.errors import IllegalMoveError
from lastbone.game.moves import DRAW, NOTHING_YET, PASS, Event, Move, Phase, SoFar
from lastbone.game.refusals import Situation, why_not_move
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile

Hands = tuple[tuple[Tile, ...], ...]
_START, _DREW, _TOES, _RUN, _AGAIN = Phase.START, Phase.DREW, Phase.TOES, Phase.RUN, Phase.AGAIN
_NOTHING: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Round:
    board: Board
    hands: Hands
    boneyard: tuple[Tile, ...]
    turn: int
    earned: tuple[int, ...]  # points scored during play
    lead: Tile | None = None  # the tile that must open an empty board
    phase: Phase = _START
    runs_due: frozenset[int] = _NOTHING  # seats whose first turn on their own train is to come
    silent: frozenset[int] = _NOTHING  # seats that owe a "Last Bone!" they did not call
    log: tuple[Event, ...] = ()
    over: bool = False
    so_far: SoFar = NOTHING_YET
    _moves: tuple[Move, ...] | None = field(default=None, init=False, repr=False, compare=False)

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
        return self.turn in self.runs_due and (self.so_far.laid or not self.board.waiting)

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

    @property
    def moves(self) -> tuple[Move, ...]:
        moves = self._moves
        if moves is None:
            moves = vars(self)["_moves"] = self._find_moves()
        return moves

    @property
    def situation(self) -> Situation:
        """All that is needed to say why a move is refused."""
        return Situation(
            self.board, self.hand, self.usable, self.moves, self.phase, self.lead, self.on_first_run
        )

    def apply(self, move: Move, *, silent: bool = False) -> "Round":
        """The round after a move. `silent`: the player did not call "Last Bone!" with it."""
        if move not in self.moves:
            raise IllegalMoveError(why_not_move(self.situation, move))
        state = self._copy()
        if isinstance(move, Play):
            state._lay(move, silent and self.call_is_due(move))
        elif move is DRAW:
            state._draw()
        else:
            state._pass()
        # A turn under way that has nothing left in it ends by itself.
        if state.phase is not _START and state.moves == (PASS,):
            state._pass()
        return state

    def call_is_due(self, move: Move) -> bool:
        """Whether this move takes the player down to one tile in a game with the call."""
        return self.board.rules.last_bone and isinstance(move, Play) and len(self.hand) == 2

    def caught(self, seat: int) -> "Round":
        """The round after a player is caught without calling "Last Bone!", and draws one if there is one."""
        if self.over or seat not in self.silent:
            raise IllegalMoveError('That player does not owe a "Last Bone!" call.')
        if seat == self.turn and self.phase is not _START:
            raise IllegalMoveError("Wait for the turn to end. No call is needed from a player who goes out.")
        state = self._copy()
        vars(state)["silent"] -= {seat}
        if self.boneyard:
            state._take_one(seat, _NOTHING)
            vars(state)["over"] = state._blocked()
        return state

    def _find_moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        if self.lead is not None:
            return (Play.lead(self.lead),)
        phase, rules, hand = self.phase, self.board.rules, self.hands[self.turn]
        plays = plays_on(self.usable, hand[-1:] if phase is _DREW else hand)
        if phase is _START or phase is _AGAIN:
            return tuple(plays) or (DRAW if self.can_draw else PASS,)
        if phase is _RUN and self.can_draw:
            return (*plays, DRAW, PASS)
        forced = rules.drawing == "one" if phase is _DREW else rules.several == "must"
        return tuple(plays) if plays and forced else (*plays, PASS)

    # The steps below change a fresh copy in place, before anyone else has seen it. That is several
    # times quicker than dataclasses.replace, and the coach plays thousands of moves for one hint.

    def _copy(self) -> "Round":
        state = object.__new__(Round)
        object.__setattr__(state, "__dict__", self.__dict__ | {"_moves": None})
        return state

    def _lay(self, play: Play, silent: bool) -> None:
        fields, seat, hands = self.__dict__, self.turn, self.hands
        running = bool(self.runs_due) and self.on_first_run
        board = fields["board"] = self.board.lay(play, seat, len(hands))
        index = hands[seat].index(play.tile)
        hand = hands[seat][:index] + hands[seat][index + 1 :]
        fields["hands"] = (*hands[:seat], hand, *hands[seat + 1 :])
        fields["lead"] = None
        fields["log"] += (Event(seat, play),)
        if points := board.points:
            side = board.rules.side(seat)
            fields["earned"] = tuple(had + points * (s in side) for s, had in enumerate(self.earned))
        if silent:
            fields["silent"] |= {seat}
        if not hand:
            fields["over"] = True
        elif board.rules.shape == "trains":
            self._carry_on_trains(play, running)
        elif board.waiting and board.rules.several != "no":
            fields["phase"] = _TOES
        else:
            self._end_turn()

    def _carry_on_trains(self, play: Play, running: bool) -> None:
        fields, before = self.__dict__, self.so_far
        if play.end.at == NOWHERE:  # whoever lays the engine also takes the first turn
            fields["over"] = self._blocked()
            return
        owes = self.board.rules.play_again and play.tile.is_double
        fields["so_far"] = SoFar(True, before.on_own_train or play.end.owner == self.turn, before.drew, owes)
        if owes:
            fields["phase"] = _AGAIN
        elif running and not before.drew:
            fields["phase"] = _RUN
        else:
            self._end_turn(running)

    def _draw(self) -> None:
        self._take_one(self.turn, self._lacked())
        if self.board.rules.drawing != "until-able":
            self.__dict__["phase"] = _DREW
        if self.board.rules.shape == "trains":
            self.__dict__["so_far"] = self.so_far._replace(drew=True)

    def _take_one(self, seat: int, lacked: frozenset[int]) -> None:
        fields, hands = self.__dict__, self.hands
        fields["hands"] = (*hands[:seat], hands[seat] + self.boneyard[:1], *hands[seat + 1 :])
        fields["boneyard"] = self.boneyard[1:]
        fields["log"] += (Event(seat, DRAW, lacked),)
        if self.silent:
            fields["silent"] -= {seat}

    def _pass(self) -> None:
        laid = self.so_far.laid or self.phase is _TOES
        self.__dict__["log"] += (Event(self.turn, PASS, _NOTHING if laid else self._lacked()),)
        self._end_turn(bool(self.runs_due) and self.on_first_run)

    def _lacked(self) -> frozenset[int]:
        """Numbers that a draw or pass now shows the player not to hold. A free choice shows nothing."""
        forced = self.phase in (_START, _AGAIN) or (self.phase is _DREW and self.board.rules.drawing == "one")
        return frozenset([end.value for end in self.usable]) if forced else _NOTHING

    def _earns_marker(self) -> bool:
        board, so_far = self.board, self.so_far
        if so_far.owes or so_far.on_own_train:
            return so_far.owes
        own = [end for end in board.ends + board.waiting if end.owner == self.turn]
        return not (so_far.laid if board.rules.mark_only_if_stuck else plays_on(own, self.hand))

    def _end_turn(self, ran: bool = False) -> None:
        fields, seat, board = self.__dict__, self.turn, self.board
        if board.rules.shape == "trains":
            if self._earns_marker():
                fields["board"] = board._replace(marked=board.marked | {seat})
            fields["so_far"] = NOTHING_YET
        if ran:
            fields["runs_due"] -= {seat}
        fields.update(turn=(seat + 1) % len(self.hands), phase=_START, over=self._blocked(), _moves=None)

    def _blocked(self) -> bool:
        if self.can_draw:
            return False
        board = self.board
        if board.rules.shape == "trains":  # a lap of passes would put a marker on every train
            board = board._replace(marked=frozenset(range(self.players)))
        for seat, hand in enumerate(self.hands):
            wanted = {end.value for end in board.usable(seat)}
            for high, low in hand:
                if high in wanted or low in wanted:
                    return False
        return True
