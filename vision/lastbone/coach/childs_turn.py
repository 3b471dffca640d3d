"""A child's turn at a real table: pick a tile, lay it, and perhaps another. No tile is preferred."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lastbone.coach.saying import Saying
from lastbone.coach.steps import CALL
from lastbone.coach.view import PlayerView, view_of, view_of_table
from lastbone.game.board import Board, Play
from lastbone.game.layout import ME
from lastbone.game.moves import PASS, Phase, SoFar
from lastbone.game.refusals import why_not_held
from lastbone.game.round import Round
from lastbone.game.status import Status, table_status
from lastbone.game.tiles import Tile
from lastbone.game.trains import MY_SEAT
from lastbone.game.words import a_half, either, half

# Nobody has said which train is hers. Or she is choosing; has chosen one that fits; has none that fits;
# has laid one wrongly; or has finished.
Stage = Literal["whose", "picking", "laying", "stuck", "misplaced", "over"]
MISSES_BEFORE_STARS = 2


def asking_for_a_photo(has_tiles: bool, has_table: bool, failed: bool) -> Saying:
    if failed:
        return Saying("I could not make out that photo. Take another.", "One more try")
    if has_tiles:
        return Saying("Take a photo of the table.", "Show me the table")
    if has_table:
        return Saying("Take a photo of your own tiles.", "Show me your tiles")
    return Saying("Take a photo of your tiles, with the table behind them.", "Take a photo")


class Done(NamedTuple):
    """What she has done in this turn. `others` is how many tiles were down when she last picked, hers apart.

    `running`: it is her first turn on her own train. `stopped`: she could have laid more, and chose not to.
    """

    picked: Tile | None = None
    laid: tuple[Tile, ...] = ()
    misses: int = 0
    others: int = 0
    running: bool = False
    stopped: bool = False

    @classmethod
    def from_json(cls, saved: Sequence[Any]) -> "Done":
        picked, laid, *rest = saved
        return cls(picked and Tile(*picked), tuple(Tile(*tile) for tile in laid), *rest)


@dataclass(frozen=True)
class ChildsTurn:
    """`status` and `held` are as last seen, so they may or may not show the tiles that she has laid."""

    status: Status
    held: tuple[Tile, ...]
    done: Done
    sure: bool = True
    drew: bool = False

    @cached_property
    def laid(self) -> tuple[Tile, ...]:
        """A picked tile that is seen on the table needs no tap."""
        picked, laid = self.done.picked, self.done.laid
        return (*laid, picked) if picked and picked in self._down and picked not in self.held else laid

    @property
    def picked(self) -> Tile | None:
        return self.done.picked if self.done.picked in self.state.hand else None

    @cached_property
    def state(self) -> Round:
        """Her hand and the board, with every tile that she has laid moved from one to the other."""
        board, last = self._view.board, None
        for tile in self.laid:
            if tile not in self._down and (plays := self._plays(self._round(board, (tile,), last), tile)):
                board = board.lay(plays[0], MY_SEAT)
            last = tile
        return self._round(board, tuple(tile for tile in self.held if tile not in self.laid), last)

    @cached_property
    def places(self) -> list[Play]:
        """Where the picked tile can go. The first is the one that is pictured."""
        return self._plays(self.state, self.picked) if self.picked else []

    @cached_property
    def pictured(self) -> Status:
        """The table as it will be once the picked tile is down."""
        board = self.state.board.lay(self.places[0], MY_SEAT) if self.stage == "laying" else self.state.board
        return table_status(replace(self.status.layout, tiles=board.tiles, joints=board.joints), board.rules)

    @property
    def may_stop(self) -> bool:
        return bool(self.laid) and (PASS in self.state.moves or self.stage == "stuck")

    @cached_property
    def stage(self) -> Stage:
        state = self.state
        if self.status.trains and all(train.owner != ME for train in self.status.trains) and not self.laid:
            return "whose"
        if self._misplaced:
            return "misplaced"
        if self.laid and (
            state.phase is Phase.START
            or self.done.stopped
            or self._others > self.done.others
            or not state.hand
            or not (view_of(state).plays or state.phase is Phase.AGAIN)
        ):
            return "over"
        return "laying" if self.places else "picking" if view_of(state).plays else "stuck"

    def picking(self, tile: Tile) -> Done:
        misses = self.done.misses + (not self._plays(self.state, tile))
        return Done(tile, self.laid, misses, self._others, self._running)

    def played(self) -> Done:
        laid = (*self.laid, self.places[0].tile) if self.places else self.laid
        return self.done._replace(picked=None, laid=laid, misses=0)

    def stopping(self) -> Done:
        return self.done._replace(picked=None, laid=self.laid, stopped=True)

    def saying(self, when_stuck: Saying | None) -> Saying:
        state, picked, plays = self.state, self.picked, view_of(self.state).plays
        wanted = tuple(sorted({play.on for play in plays}))
        if self.stage == "whose":
            return Saying("Ask a grown-up to tell me which of these is yours.", "Which is yours?")
        if self.stage == "misplaced":
            return Saying(f"Oops! {self._misplaced} Pick it up, and try again.", "Oops! Try again", "no")
        if self.stage == "over":
            return self._cheer()
        if self.stage == "laying":
            return self._where(self.places[0])
        if not self.sure and (picked or not plays):
            return Saying("I am not sure about that. Ask a grown-up to check.", "Ask a grown-up")
        fitting = tuple(dict.fromkeys(play.tile for play in plays))
        stars = fitting * (self.done.misses >= MISSES_BEFORE_STARS)
        if picked:
            why = f"Not that one. {why_not_held(state.situation, picked)}" + " Try a star." * bool(stars)
            return Saying(why, "Not that one. Find" if plays else "Not that one", numbers=wanted, tiles=stars)
        if not plays and self.laid:
            return Saying("You laid a double, and nothing fits. Draw one.", "Draw one")
        if not plays and when_stuck:
            return when_stuck
        if self.laid:
            look = either([a_half(value) for value in wanted])
            more = f"Well done! You {'may' if self.may_stop else 'must'} lay another. Find {look}."
            return Saying(more, "One more!", "good", wanted)
        return Saying("Your turn! Tap a tile that matches an end.", "Pick a tile")

    def _where(self, play: Play) -> Saying:
        call, number = self.state.call_is_due(play), half(play.on)
        goes = "Yes! It goes here" if self.sure else "I think it goes here"
        text = f"{goes}, with {number} touching {number}." + f" {CALL}" * call + " Lay it, then tap the tick."
        return Saying(text, goes, "good", ends=tuple(p.end for p in self.places), call_last_bone=call)

    def _cheer(self) -> Saying:
        if not self.state.hand:
            return Saying("Hooray! That was your last tile, so you are out!", "You are out!", "good")
        return Saying("Well played! Tap the big button when it is your turn again.", "Well played!", "good")

    @cached_property
    def _view(self) -> PlayerView:
        return view_of_table(self.status, sorted({*self.held, *self.laid}), 2)

    @cached_property
    def _down(self) -> dict[Tile, int]:
        tree = self.status.tree
        return {Tile.of(self.status.layout.tiles[index]): index for index in (tree.order if tree else ())}

    @property
    def _others(self) -> int:
        return len(self._down.keys() - {*self.laid})

    @property
    def _running(self) -> bool:
        """A drawn tile ends a first turn."""
        return self.done.running if self.laid else bool(self._view.runs_due) and not self.drew

    @property
    def _misplaced(self) -> str:
        hers = {self._down.get(tile) for tile in self.laid} if self.sure else set()
        return next((problem.message for problem in self.status.problems if problem.tiles[-1] in hers), "")

    def _round(self, board: Board, hand: tuple[Tile, ...], last: Tile | None) -> Round:
        """The turn goes on after the tile `last`, unless its phase is the start of another."""
        rules, phase = board.rules, Phase.START
        if last and rules.play_again and last.is_double:
            phase = Phase.AGAIN
        elif last and self._running:
            phase = Phase.RUN
        elif last and board.waiting and rules.several != "no":
            phase = Phase.TOES
        runs_due = frozenset([MY_SEAT] * self._running)
        return Round(board, (hand,), (), MY_SEAT, (0,), None, phase, runs_due, so_far=SoFar(laid=bool(last)))

    @staticmethod
    def _plays(state: Round, tile: Tile) -> list[Play]:
        """Those that score most first, and then those on her own train."""
        plays = (play for play in view_of(state).plays if play.tile == tile)
        return sorted(plays, key=lambda p: (-state.board.lay(p, MY_SEAT).points, p.end.owner != MY_SEAT))
