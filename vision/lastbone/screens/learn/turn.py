"""Taking a turn on screen: tap a tile, then its place if it has a choice. Lessons and practice share it."""

from collections.abc import Callable
from typing import NamedTuple

import htpy as h

from lastbone.coach.judgement import effect
from lastbone.coach.steps import Step
from lastbone.draw.marks import Mark
from lastbone.game import Tile
from lastbone.game.board import NOWHERE, Play
from lastbone.game.moves import DRAW, PASS, Move, Phase
from lastbone.game.refusals import why_not_held, why_not_move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Attributes, Context
from lastbone.screens.learn.pictures import marks_for, place_name, status_of, table_picture, target
from lastbone.screens.ui.controls import badge, button, icon
from lastbone.screens.ui.learner import tile_picture
from lastbone.screens.ui.voice import says

# Given the move, and whether "Last Bone!" was called with it.
Make = Callable[[Move, bool], None]


class _Doing(NamedTuple):
    """What the player has done so far towards one move."""

    position: int = 0
    picked: Tile | None = None
    refusal: str = ""
    called: bool = False
    tried: bool = False


class TurnControls:
    """`hint` lights up tiles and ends. Nothing can be tapped unless it is my turn."""

    def __init__(self, ctx: Context, state: Round, make: Make, hint: Step | None = None) -> None:
        self._ctx, self.state, self._make, self._hint = ctx, state, make, hint
        self._mine = state.turn == MY_SEAT and not state.over
        position = hash((state.board, state.hands[MY_SEAT], len(state.log)))
        doing = ctx.memory.get("doing", _Doing())
        self._doing: _Doing = doing if doing.position == position and self._mine else _Doing(position)

    @property
    def tried(self) -> bool:
        """Whether a tile that does not fit has been tapped on this turn."""
        return self._doing.tried

    def table(self, lit: range = range(0)) -> h.Element:
        status, plays = status_of(self.state.board), self._plays(self._doing.picked)
        ends = [play.end for play in plays] or (self._hint.ends if self._hint else ())
        marks = marks_for(status, [end for end in ends if end.at != NOWHERE], lit)
        taps: dict[Mark | int, Attributes] = {}
        for play in reversed(plays):
            taps |= dict.fromkeys((target(play.end), play.end.at), self._making(play))
        return table_picture(self._ctx, status, marks, taps)

    def reply(self) -> h.Node:
        """The answer to the last tap, when it did not make a move."""
        doing, board = self._doing, self.state.board
        if doing.refusal:
            return says(self._ctx, doing.refusal, "Not that one", "no")
        if doing.picked is None:
            return None
        places = [
            h.button(".chip", self._making(play), type="button")[
                f"On {place_name(board, play.end)}",
                (points := board.lay(play, MY_SEAT).points) > 0 and badge(f"scores {points}", "good"),
            ]
            for play in self._choices(doing.picked)
        ]
        return says(
            self._ctx, f"Where shall {doing.picked} go?", "Where?", "ask", h.div(".row.places-to-go")[places]
        )

    def hand(self) -> h.Element:
        lit = self._hint.tiles if self._hint else ()
        return h.div(".hand", role="group", aria_label="Your tiles")[
            [
                h.button(
                    self._tapping(tile) if self._mine else {},
                    class_=["held", {"lit": tile in lit}],
                    type="button",
                    disabled=not self._mine,
                    aria_pressed="true" if tile == self._doing.picked else "false",
                    data_key=str(tile),
                )[tile_picture(self._ctx, tile), tile in lit and icon("star")]
                for tile in self.state.hands[MY_SEAT]
            ]
        ]

    def buttons(self) -> h.Node:
        """Draw or Pass is there even when a tile fits, so that its being there gives nothing away."""
        state, doing = self.state, self._doing
        if not self._mine:
            return None
        starting = state.phase in (Phase.START, Phase.AGAIN)
        shown = []
        if any(map(state.call_is_due, state.moves)):
            call = self._ctx.on_tap(_note, doing._replace(called=True, refusal=""))
            label, look = ("Called!", "plain") if doing.called else ("Last Bone!", "main")
            shown.append(h.button(f".button.call.{look}", call, type="button")[icon("campaign"), label])
        if DRAW in state.moves or (starting and state.can_draw):
            shown.append(button("Draw", self._trying(DRAW), symbol="download"))
        elif starting:
            shown.append(button("Pass", self._trying(PASS), symbol="skip_next"))
        if PASS in state.moves and not starting:
            label = "Keep it" if state.phase is Phase.DREW else "End my turn"
            shown.append(button(label, self._making(PASS), symbol="skip_next"))
        return shown

    def _plays(self, tile: Tile | None) -> list[Play]:
        return [move for move in self.state.moves if isinstance(move, Play) and move.tile == tile]

    def _choices(self, tile: Tile) -> list[Play]:
        distinct: dict[object, Play] = {}
        for play in self._plays(tile):
            distinct.setdefault(effect(self.state.board, play), play)
        return list(distinct.values())

    def _tapping(self, tile: Tile) -> Attributes:
        choices = self._choices(tile)
        if len(choices) == 1:
            return self._making(choices[0])
        if choices:
            return self._ctx.on_tap(_note, self._doing._replace(picked=tile, refusal=""))
        return self._refusing(why_not_held(self.state.situation, tile))

    def _trying(self, move: Move) -> Attributes:
        allowed = move in self.state.moves
        return self._making(move) if allowed else self._refusing(why_not_move(self.state.situation, move))

    def _refusing(self, why: str) -> Attributes:
        return self._ctx.on_tap(_note, self._doing._replace(picked=None, refusal=why, tried=True))

    def _making(self, move: Move) -> Attributes:
        return self._ctx.on_tap(_move, self._make, self._doing.position, move)


def _note(ctx: Context, doing: _Doing) -> None:
    ctx.memory["doing"] = doing


def _move(ctx: Context, make: Make, position: int, move: Move) -> None:
    # Asked now, not when the page was drawn: the call and the play may arrive together.
    doing = ctx.memory.pop("doing", _Doing())
    make(move, doing.called and doing.position == position)
