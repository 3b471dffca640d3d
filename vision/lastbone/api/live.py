"""Follows one table from a camera's frames."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from lastbone.api.aim import aim
from lastbone.api.position import lazy_fit, with_history
from lastbone.api.readings import Options, check_reading, rules_fitting
from lastbone.api.results import TableCheck
from lastbone.camera import shapes
from lastbone.camera.packing import packed
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Camera
from lastbone.camera.profile import Profile
from lastbone.game import SETS, InputError, rules_for
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.tiles import Values
from lastbone.play.history import Happening, stayed
from lastbone.play.seats import evenly
from lastbone.play.setting import Setting
from lastbone.play.sightings import as_filmed
from lastbone.play.table import A_ROUND, Table
from lastbone.store.lines import CAMERA, Line, NewRound, Sighting
from lastbone.tracking.follower import Follower


class Filming:
    """Turns frames into the lines of a journal. One that changes nothing is not written."""

    def __init__(self, camera: Camera, profile: Profile | None = None) -> None:
        self.follower = Follower(camera, profile)
        self._placed = False

    def see(
        self,
        photo: Photo,
        at: float,
        still: bool,
        table: Callable[[], Table],
        write: Callable[[Line], None],
        now: float,
    ) -> None:
        """`at` is the frame's time in the film, and `now` that of its lines. `table` is after all so far."""
        before = table()
        if self._placed and before.film is None:
            self.follower.start_again()
        self._placed = before.film is not None
        if (glimpse := self.follower.see(photo, at, as_filmed(before), still)) is None:
            return
        if glimpse.whole and before.laid and not glimpse.seen.tiles:
            return
        line = Line(
            CAMERA, "table", now, Sighting(packed(glimpse.seen), "new" if glimpse.whole else "change")
        )
        after = before.after(line)
        if after.began != before.began or _is_swept(before, after, glimpse.whole):
            write(Line(CAMERA, "table", now, NewRound()))
            self.follower.start_again()
            self._placed = False
            self.see(photo, at, True, table, write, now)
        elif not still and (hands := after.ending) and hands != before.ending and not hands.waits_for_an_arm:
            # No score rests on a look at part of the table.
            self.see(photo, at, True, table, write, now)
        elif glimpse.whole or _differs(before, after):
            write(line)


def _is_swept(before: Table, after: Table, moved: bool) -> bool:
    """A shuffle shows some of the same tiles, but elsewhere. Unless the picture has `moved`, that tells."""
    was, now = before.history, after.history
    down = {*was.down} & {*now.down}
    if was.most >= A_ROUND and not moved:
        down = {number for number in down if stayed(was.tiles[number], now.tiles[number], widths=2)}
    return was.most > 1 and bool(was.down) and len(down) <= was.most // 4 and len(down) < len(was.down)


def _differs(before: Table, after: Table) -> bool:
    def facts(table: Table) -> object:
        reading = table.spread.shown.reading
        tiles = [(tile.values, tile.hidden, bool(tile.doubts), tile.marked) for tile in reading.tiles]
        return tiles, table.spread.shown.numbers, reading.joints, sorted(d.kind for d in reading.doubts)

    if before.ending != after.ending or facts(before) != facts(after):
        return True
    old, new = (
        np.array([t.corners for t in x.spread.shown.reading.tiles if t.corners]) for x in (before, after)
    )
    return old.shape != new.shape or bool(len(old) and shapes.apart(old, new).max() > 0.15)


@dataclass(frozen=True)
class FilmedRound:
    """`opening` is the number on its double. `points` go clockwise from the bottom of the picture."""

    opening: int | None
    points: tuple[int, ...]
    needs_review: bool

    @property
    def message(self) -> str:
        return f"Scores: {', '.join(map(str, self.points))}." + " Please check them." * self.needs_review


@dataclass(frozen=True)
class LiveState:
    """`events` are those of one frame. `last_play` is an index into the check's tiles.

    `rounds` are those scored so far, if the number of players is known.
    """

    check: TableCheck
    events: tuple[Happening, ...] = ()
    last_play: int | None = None
    rounds: tuple[FilmedRound, ...] | None = None
    image: str = ""
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        said = {"events": [event.to_json() for event in self.events], "last_play": self.last_play}
        scored = {} if self.rounds is None else {"rounds": [asdict(each) for each in self.rounds]}
        return {**self.check.to_json(), **said, **scored, "aim": list(aim(self.check.reading))}


class LiveTable:
    """Give it frames, and it keeps the table. It keeps no pictures, and no journal."""

    def __init__(
        self,
        camera: Camera,
        *,
        game: str = DEFAULT_GAME,
        top: int | None = None,
        options: Options = None,
        profile: Profile | None = None,
        hand: Iterable[Values] | None = None,
        players: int | None = None,
    ) -> None:
        self._choice, self._hand = (game, top, options), None if hand is None else tuple(hand)
        self._setting = Setting(
            rules := rules_fitting((), game, top, options), top, lazy_fit, evenly(players or 0)
        )
        if players is not None and rules.shape == "grid":
            raise InputError(f"{rules.title} has no hands to turn up, so a film cannot score it.")
        if players is not None:
            rules_for(game, top or max(SETS), options).check_players(players)
        self._scored: tuple[FilmedRound, ...] = ()
        self._filming, self._events = Filming(camera, profile), list[Happening]()
        self.table = Table.bare(self._setting)
        self.state = self._judged()

    def see(self, photo: Photo, at: float, still: bool = False) -> LiveState:
        """`at` is the frame's time in seconds. A `still` is read whole, at once."""
        self._events = []
        self._filming.see(photo, at, still, lambda: self.table, self.write, at)
        self.state = replace(self.state, events=()) if self.table is self._last_judged else self._judged()
        return self.state

    def write(self, line: Line) -> None:
        if isinstance(line.said, NewRound):
            self._scored, self.table = self.rounds, Table.bare(self._setting, line.at)
            self._events.append(Happening("cleared"))
            return
        told, self.table = len(self.table.history.changes), self.table.after(line)
        if len(self.table.history.changes) > told:
            self._events += self.table.history.moment(-1, self._setting).events

    @property
    def rounds(self) -> tuple[FilmedRound, ...]:
        """All Fives' points during play are not counted, since a film does not show whose they are."""
        if (ending := self.table.ending) is None:
            return self._scored
        rules = rules_fitting(
            [*self.table.fullest, *(t for hand in ending.hands for t in hand)], *self._choice
        )
        unopened = self.table.opening is None and rules.lead != "highest"
        scored = FilmedRound(self.table.opening, rules.settle(ending.hands), not ending.is_sure or unopened)
        return *self._scored, scored

    def _judged(self) -> LiveState:
        shown, self._last_judged = self.table.spread.shown, self.table
        rules = rules_fitting([*(t.values for t in shown.reading.tiles), *(self._hand or ())], *self._choice)
        check = with_history(check_reading(shown.reading, rules, self._hand), self.table, shown)
        return LiveState(
            check,
            tuple(self._events),
            self.table.history.last_play(shown.numbers),
            self.rounds if self._setting.seats else None,
        )
