"""Follows one table through a round."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lastbone.api.networks import run_onnx
from lastbone.api.readings import Options, check_reading, rules_fitting
from lastbone.api.results import TableCheck
from lastbone.camera import shapes
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.problems import Problem
from lastbone.game.tiles import Values
from lastbone.tracking.events import Event, PlayLog
from lastbone.tracking.follower import Follower

COMFORTABLE_WIDTH = 28
ROUNDS_KEPT = 5


@dataclass(frozen=True)
class Moment:
    """The table after some events, for replaying a round."""

    events: tuple[Event, ...]
    check: TableCheck


@dataclass(frozen=True)
class LiveState:
    """`numbers` names each of the check's tiles for as long as it is on the table.

    `turn` is a seat, if known. `round` counts the times that the table has been cleared.
    `out_of_order` are those of the check's problems that only the order of play shows.
    """

    check: TableCheck
    numbers: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    last_play: int | None = None
    turn: int | None = None
    round: int = 0
    out_of_order: tuple[Problem, ...] = ()

    @property
    def aim(self) -> tuple[str, ...]:
        """Advice on where to put the camera; none when it is well placed."""
        reading = self.check.reading
        if not reading.tiles:
            return ("No face-up tiles in view yet. Lay one where the round will start.",)
        outlines = np.array([tile.corners for tile in reading.tiles])
        widths = shapes.widths(outlines)
        laid = outlines[list(self.check.status.tree.order)] if self.check.status.tree else outlines
        room = min(laid.min(), (np.array(reading.size) - laid).min())
        advice = []
        if room < 2 * np.median(widths):
            advice.append("The layout is reaching the edge of the picture. Raise the camera or turn it.")
        if widths.min() < COMFORTABLE_WIDTH:
            advice.append("The tiles are small in the picture. Bring the camera closer if you can.")
        return tuple(advice)

    def to_json(self) -> dict[str, Any]:
        events = [event.to_json() for event in self.events]
        return {**self.check.to_json(), "events": events, "last_play": self.last_play, "aim": list(self.aim)}


class LiveTable:
    """Give it frames; it keeps the layout, the plays and the last few rounds. It keeps no pictures."""

    def __init__(
        self,
        *,
        game: str = DEFAULT_GAME,
        top: int | None = None,
        options: Options = None,
        profile: Profile | None = None,
        hand: Iterable[Values] | None = None,
        networks: Networks = run_onnx,
    ) -> None:
        self._choice = game, top, options
        self._hand = None if hand is None else tuple(hand)
        self._follower, self._log = Follower(networks, top, profile), PlayLog()
        self._rounds: list[list[Moment]] = [[]]
        self._lock = threading.Lock()
        self._last_number: int | None = None
        self._seats, self._turns_known = 0, 0
        self.state = LiveState(check_reading(Reading((1, 1)), rules_fitting((), *self._choice)))

    def see(self, photo: Photo, at: float, still: bool = False, handheld: bool = False) -> LiveState:
        """`at` is the frame's time in seconds. The state's events are those of this frame alone.

        A `still` is read whole, at once. A `handheld` one may be from anywhere round the table.
        """
        with self._lock:
            if self._follower.see_anew(photo) if handheld else self._follower.see(photo, at, still):
                self._judge()
            elif self.state.events:
                self.state = replace(self.state, events=())
            return self.state

    @property
    def resting(self) -> bool:
        """Nothing has moved for a while, so frames may come less often."""
        return self._follower.resting

    def correct(self, number: int, values: Values | None) -> None:
        """Say what a tile is, for good; None says that it is not a tile."""
        with self._lock:
            self._follower.correct(number, values)
            self._judge()

    def set_turn(self, seat: int, seats: int) -> None:
        """A camera cannot see a pass, so this is trusted only until the next player has played."""
        with self._lock:
            self._seats, self._turns_known = seats, 2
            self.state = replace(self.state, turn=seat)

    def rounds(self) -> list[list[Moment]]:
        """The finished rounds, oldest first, and then the one in play."""
        with self._lock:
            return [list(moments) for moments in self._rounds if moments]

    def _judge(self) -> None:
        reading = self._follower.reading()
        numbers = [track.number for track in self._follower.tracks]
        rules = rules_fitting([*(tile.values for tile in reading.tiles), *(self._hand or ())], *self._choice)
        check = check_reading(reading, rules, self._hand)
        before = set(self._log.laid)
        events, problems = self._log.advance(reading, check.status, numbers)
        self._keep_for_replay(Moment(tuple(events), check))
        check = replace(check, status=replace(check.status, problems=(*check.problems, *problems)))
        played = [event for event in events if event.kind in ("opened", "played")]
        if played:
            self._last_number = [number for number in self._log.laid if number not in before][-1]
        last = numbers.index(self._last_number) if self._last_number in self._log.laid else None
        turn = self._next_turn(check, events, played)
        rounds = self.state.round + any(event.kind == "cleared" for event in events)
        self.state = LiveState(check, tuple(numbers), tuple(events), last, turn, rounds, tuple(problems))

    def _keep_for_replay(self, moment: Moment) -> None:
        if any(event.kind == "cleared" for event in moment.events):
            self._rounds = [*self._rounds[-ROUNDS_KEPT:], []]
        if not self._log.laid:
            self._rounds[-1] = []
        elif moment.events:
            self._rounds[-1].append(moment)

    def _next_turn(self, check: TableCheck, events: list[Event], played: list[Event]) -> int | None:
        turn = self.state.turn
        if turn is None or not events:
            return turn
        self._turns_known -= 1
        # With a double waiting, or several tiles down, the same player may or may not have finished.
        plain = len(events) == len(played) == 1 and not played[0].fault and not check.status.board.waiting
        if plain and check.rules.play_again and (played[0].tile is None or played[0].tile.is_double):
            return None
        return (turn + 1) % self._seats if plain and self._turns_known > 0 else None
