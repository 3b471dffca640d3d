"""Follows one table through a round."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from lastbone.api.fitted import shipped_fit
from lastbone.api.readings import Options, check_reading, rules_fitting
from lastbone.api.replays import Moment, Replay
from lastbone.api.results import TableCheck
from lastbone.camera import shapes
from lastbone.camera.looks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading
from lastbone.game.errors import InputError
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.problems import Problem
from lastbone.game.tiles import Values
from lastbone.native.networks import run_onnx
from lastbone.tracking.events import Event, PlayLog
from lastbone.tracking.follower import Follower
from lastbone.tracking.history import History
from lastbone.tracking.restored import Restored

COMFORTABLE_WIDTH = 28
ROUNDS_KEPT = 5
SAVED_VERSION = 1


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
        self._follower, self._log = Follower(networks, shipped_fit(), top, profile), PlayLog()
        self._histories = [History()]
        self._restored: Restored | None = None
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
                self._carry_over()
                self._judge()
            elif self.state.events:
                self.state = replace(self.state, events=())
            return self.state

    @property
    def resting(self) -> bool:
        """Nothing has moved for a while, so frames may come less often."""
        return self._follower.resting

    def correct(self, number: int, values: Values | None) -> None:
        """Say what a tile is, for the rest of the round; None says that it is not a tile."""
        with self._lock:
            if number not in self.state.numbers:
                return
            (self._restored or self._follower).correct(number, values)
            if values is None:
                self._log.forget(number)
                self._histories[-1].dismissed.add(number)
            self._judge()

    @property
    def dismissed(self) -> dict[int, Values]:
        """What has been called "not a tile" in this round, as it was read, by its number."""
        return (self._restored or self._follower).dismissed

    def bring_back(self, number: int) -> None:
        """Undoes "not a tile"."""
        with self._lock:
            if number in self.dismissed:
                (self._restored or self._follower).bring_back(number)
                history = self._histories[-1]
                history.dismissed.discard(number)
                if any(number in step.laid for step in history.steps):
                    self._log.laid[number] = None
                self._judge()

    def new_round(self) -> None:
        """Puts the round away for replay, and takes whatever is seen next as the start of another."""
        with self._lock:
            events = (Event("cleared"),) if self._log.laid else ()
            self._follower.start_again()
            self._log, self._restored = PlayLog(), None
            self._end_round()
            empty = check_reading(Reading(self.state.check.reading.size), self.state.check.rules)
            self.state = LiveState(empty, events=events, round=self.state.round + len(events))

    def set_turn(self, seat: int, seats: int) -> None:
        """A camera cannot see a pass, so this is trusted only until the next player has played."""
        with self._lock:
            self._seats, self._turns_known = seats, 2
            self.state = replace(self.state, turn=seat)

    def rounds(self) -> list[list[Moment]]:
        """The finished rounds, oldest first, and then the one in play."""
        return [[replay[at] for at in range(len(replay))] for replay in self.replays()]

    def replays(self) -> list[Replay]:
        """The same, without judging every moment first."""
        with self._lock:
            return [replay for history in self._histories if (replay := self._replay(history))]

    def recent_events(self, most: int) -> list[Event]:
        """The newest first, with any corrections made since."""
        with self._lock:
            replay, cleared = self._replay(self._histories[-1]), len(self._histories) > 1
        told = (event for at in reversed(range(len(replay))) for event in reversed(replay[at].events))
        return list(islice(chain(told, [Event("cleared")] * cleared), most))

    def saved(self) -> dict[str, Any]:
        """The table and its replays as JSON, for `restore`."""
        with self._lock:
            table = self._restored or Restored.of(self._follower, self.state.check.reading)
            rounds = [history.to_json() for history in self._histories]
            return {
                "version": SAVED_VERSION,
                "round": self.state.round,
                "table": table.to_json(),
                "rounds": rounds,
            }

    def restore(self, saved: dict[str, Any]) -> None:
        """For a new `LiveTable`. It shows the table as it was saved, until a frame shows it as it is."""
        if saved["version"] != SAVED_VERSION:
            raise InputError("That live table was saved by a newer Last Bone.")
        with self._lock:
            self._restored = Restored.from_json(saved["table"])
            self._judge()
            self._histories = [History.from_json(history) for history in saved["rounds"]]
            self.state = replace(self.state, events=(), last_play=None, round=saved["round"])

    def _carry_over(self) -> None:
        if self._restored and self._follower.tracks:
            used = (number for history in self._histories for number in history.tiles)
            self._restored.hand_to(self._follower, max((*used, *self._restored.numbers), default=0) + 1)
            self._restored = None

    def _replay(self, history: History) -> Replay:
        return Replay(history, rules_fitting((tile.values for tile in history.tiles.values()), *self._choice))

    def _judge(self) -> None:
        if self._restored:
            reading, numbers = self._restored.shown()
        else:
            reading, numbers = self._follower.reading(), [track.number for track in self._follower.tracks]
        rules = rules_fitting([*(tile.values for tile in reading.tiles), *(self._hand or ())], *self._choice)
        check = check_reading(reading, rules, self._hand)
        events, problems = self._log.advance(reading, check.status, numbers)
        self._keep_for_replay(reading, numbers, events)
        check = replace(check, status=replace(check.status, problems=(*check.problems, *problems)))
        played = [event for event in events if event.kind in ("opened", "played")]
        if played:
            self._last_number = played[-1].number
        last = numbers.index(self._last_number) if self._last_number in self._log.laid else None
        turn = self._next_turn(check, events, played)
        rounds = self.state.round + any(event.kind == "cleared" for event in events)
        self.state = LiveState(check, tuple(numbers), tuple(events), last, turn, rounds, tuple(problems))

    def _keep_for_replay(self, reading: Reading, numbers: list[int], events: list[Event]) -> None:
        if any(event.kind == "cleared" for event in events):
            self._follower.left_out.clear()
            self._end_round()
        if self._log.laid:
            self._histories[-1].note(
                reading, numbers, list(self._log.laid), [e for e in events if e.kind != "cleared"]
            )
        elif any(event.kind == "taken-back" for event in events):  # a false start
            self._histories[-1] = History()

    def _end_round(self) -> None:
        self._histories = [
            *[history for history in self._histories if history.told()][-ROUNDS_KEPT:],
            History(),
        ]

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
