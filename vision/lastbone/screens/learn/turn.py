"""Taking a turn on screen: tap a tile, then its place if it has a choice. Lessons and practice share it."""

from collections.abc import Callable

import htpy as h

from lastbone.coach.choices import actions, meant_by, plays_of, reply_to
from lastbone.coach.practice import Taken
from lastbone.coach.practice_table import place_name
from lastbone.coach.saying import Saying
from lastbone.coach.steps import TILES, hint_step, steps_in
from lastbone.coach.view import view_of
from lastbone.game import Tile
from lastbone.game.moves import DRAW, Action, Move
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Attributes, Context
from lastbone.screens.learn.pictures import Targets
from lastbone.screens.table.coaching import asked_at, asking, bubble, hand, next_question
from lastbone.screens.ui.controls import badge, button, icon
from lastbone.screens.ui.learner import learner


class TurnControls:
    """Nothing can be tapped unless it is my turn."""

    def __init__(self, ctx: Context, state: Round, make: Callable[[Taken], None]) -> None:
        self._ctx, self._state, self._make, self._view = ctx, state, make, view_of(state)
        self._mine, self._asked = state.turn == MY_SEAT and not state.over, asked_at(ctx, hash(self._view))
        self._hint = hint_step(self._view, self._asked.steps - 1) if self._asked.steps else None

    @property
    def targets(self) -> Targets:
        """The picked tile's places, or else the hint's."""
        plays = {play.end: self._making(play) for play in plays_of(self._state, self._asked.picked)}
        return plays or {end: {} for end in (self._hint.ends if self._hint else ())}

    def coach(self, otherwise: Saying) -> h.Element:
        """The answer to the last tap, when it did not make a move."""
        state, board, picked = self._state, self._state.board, self._asked.picked
        places = [
            h.button(".chip", self._making(play), type="button")[
                f"On {place_name(board, play.end)}",
                (points := board.lay(play, MY_SEAT).points) > 0 and badge(f"scores {points}", "good"),
            ]
            for play in plays_of(state, picked)
            if play in meant_by(state, picked)
        ]
        said = reply_to(state, picked) if picked else self._hint or otherwise
        return bubble(self._ctx, said, places and h.div(".row.places-to-go")[places])

    def hand(self) -> h.Element:
        tap, lit = self._tapping if self._mine else None, self._hint.tiles if self._hint else ()
        return hand(self._ctx, self._state.hands[MY_SEAT], tap, lit, self._asked.picked)

    def buttons(self) -> h.Node:
        state, called = self._state, self._asked.called
        call = asking(self._ctx, self._asked._replace(called=True))
        return self._mine and [
            any(map(state.call_is_due, state.moves))
            and button(
                "Called!" if called else "Last Bone!", call, "plain" if called else "main", "campaign"
            ),
            [
                button(label, self._tapping(action), symbol="download" if action is DRAW else "skip_next")
                for label, action in actions(state).items()
            ],
        ]

    def question(self) -> h.Node:
        """A child is shown the tiles that fit only after trying one."""
        if learner(self._ctx).child and self._asked.steps == TILES - 1 and not self._asked.picked:
            return h.p(".your-go")[icon("touch_app"), "Find one, and tap it"]
        return self._asked.steps < steps_in(self._view) and next_question(self._ctx, self._asked)

    def _tapping(self, tapped: Tile | Action) -> Attributes:
        if len(meant := meant_by(self._state, tapped)) == 1:
            return self._making(meant[0])
        return asking(self._ctx, self._asked._replace(picked=tapped))

    def _making(self, move: Move) -> Attributes:
        return self._ctx.on_tap(_move, self._make, self._asked.moment, self._state.moves.index(move))


def _move(ctx: Context, make: Callable[[Taken], None], moment: int, place: int) -> None:
    # Asked now, not when the page was drawn: the call and the play may arrive together.
    silent = not asked_at(ctx, moment).called
    ctx.memory.pop("asked", None)
    make(Taken(place, silent))
