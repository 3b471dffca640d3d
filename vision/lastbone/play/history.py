"""How a round went: its plays and take-backs, kept by place so that a correction rewrites them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import dist
from typing import Any, Literal, NamedTuple

from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import Joint, Tile, words
from lastbone.game.problems import Problem, still_needed
from lastbone.game.status import Status
from lastbone.play.setting import Setting
from lastbone.play.spread import Shown

Kind = Literal["joined", "opened", "played", "taken-back", "cleared"]


@dataclass(frozen=True)
class Happening:
    """A doubtful `tile` is None. `fault` says why a play was wrong. `count` is All Fives' count after it."""

    kind: Kind
    tile: Tile | None = None
    fault: str | None = None
    count: int | None = None

    @property
    def points(self) -> int:
        return self.count if self.count and self.count % 5 == 0 and not self.fault else 0

    @property
    def message(self) -> str:
        tile = self.tile or "A tile"
        said = {
            "joined": "Following a round that had already begun.",
            "opened": f"{tile} opens the round.",
            "played": f"{tile} was played.",
            "taken-back": f"{tile} was taken back.",
            "cleared": "The table was cleared.",
        }[self.kind]
        scored = f" That scores {self.points}." if self.points else ""
        return f"{said}{scored} {self.fault or ''}".strip()

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "tile": self.tile and list(self.tile),
            "wrong": bool(self.fault),
            "message": self.message,
        }


class Change(NamedTuple):
    """The places `taken` back and those `played`, and all that were `down` afterwards."""

    taken: tuple[int, ...]
    played: tuple[int, ...]
    down: tuple[int, ...]


class Moment(NamedTuple):
    """The table after a change. `played` are indexes into its reading."""

    events: tuple[Happening, ...]
    reading: Reading
    played: tuple[int, ...]


@dataclass(frozen=True)
class History:
    """`tiles` and `joints` are as they were last seen, by the places' numbers.

    `since` counts the sighting at which each was first down, and a film saw those in `watched` arrive.
    """

    changes: tuple[Change, ...] = ()
    tiles: Mapping[int, SeenTile] = field(default_factory=dict)
    joints: tuple[Joint, ...] = ()
    centre: int | None = None
    since: Mapping[int, int] = field(default_factory=dict)
    watched: frozenset[int] = frozenset()

    @property
    def down(self) -> tuple[int, ...]:
        return self.changes[-1].down if self.changes else ()

    @property
    def most(self) -> int:
        return max((len(change.down) for change in self.changes), default=0)

    def last_play(self, numbers: Sequence[int]) -> int | None:
        """Its index among these places, if it is still down."""
        last = next((change.played[-1] for change in reversed(self.changes) if change.played), None)
        return numbers.index(last) if last in self.down and last in numbers else None

    def after(self, shown: Shown, status: Status, watched: bool = False) -> "History":
        """A doubtful tile is not a play until it has been seen better, or play has moved on."""
        seen, numbers = shown.reading.tiles, shown.numbers
        laid = status.tree.order if status.tree else ()
        # A tile cut off from the layout by one that was lost from view has not itself been taken back.
        unmoved = [n for n, x in enumerate(numbers) if x in self.down and stayed(self.tiles[x], seen[n])]
        here = {numbers[n]: seen[n] for n in (*laid, *unmoved)}
        new = _in_order_of_play(status, [n for n in laid if numbers[n] not in self.down])
        played = tuple(numbers[n] for n in new) if any(not seen[n].doubts for n in new) else ()
        taken = tuple(number for number in self.down if number not in here)
        change = Change(taken, played, (*(number for number in self.down if number in here), *played))
        joints = (j._replace(a=numbers[j.a], b=numbers[j.b]) for j in shown.reading.joints)
        # A tile that a shuffle showed elsewhere is new here. If most have moved, it was the camera that did.
        known = here.keys() & self.since.keys()
        moved = {number for number in known if not stayed(self.tiles[number], here[number], widths=2)}
        kept = known if len(moved) > max(2, len(known) / 2) else known - moved
        arrived = dict.fromkeys(here.keys() - kept, max(self.since.values(), default=0) + 1)
        return History(
            self.changes + (change,) * bool(taken or played),
            {**self.tiles, **here},
            (
                *(j for j in self.joints if not {j.a, j.b} <= here.keys()),
                *(j for j in joints if {j.a, j.b} <= here.keys()),
            ),
            self.centre if shown.reading.centre is None else numbers[shown.reading.centre],
            {**self.since, **arrived},
            self.watched | (arrived.keys() if watched else set()),
        )

    def without(self, numbers: set[int]) -> "History":
        """For what was never a tile, and so was neither played nor taken back."""
        changes = (Change(*(tuple(n for n in each if n not in numbers) for each in c)) for c in self.changes)
        return replace(self, changes=tuple(change for change in changes if change.taken or change.played))

    def too_soon(self, status: Status, numbers: Sequence[int]) -> list[Problem]:
        """Tiles played elsewhere while a double waited, which only the order of play shows.

        It is said of one tile: if play goes on regardless, the camera has more likely missed a toe.
        """
        tree, waiting = status.tree, {end.at for end in status.board.waiting}
        named = {problem.tiles[-1] for problem in status.problems if problem.kind == "played-while-blocked"}
        others = [n for n, joint in (tree.parent.items() if tree else ()) if joint.a not in waiting]
        arrived = sorted((self.since[numbers[n]], n) for n in others if numbers[n] in self.watched)
        problems = []
        for end in status.board.waiting:
            index = next((n for when, n in arrived if when > self.since.get(numbers[end.at], when)), None)
            if index is not None and index not in named:
                named.add(index)
                tile = Tile.of(status.layout.tiles[index])
                message = f"{tile} has to wait: {words.needs(end.value, end.room)} first."
                problems.append(Problem("played-while-blocked", (end.at, index), message))
        return problems

    def moment(self, at: int, setting: Setting) -> Moment:
        """Judged only when it is asked for: a long round has a hundred."""
        taken, played, down = self.changes[at]
        index = {number: n for n, number in enumerate(down)}
        reading = Reading(
            (1, 1),
            tuple(replace(self.tiles[number], hidden=False) for number in down),
            tuple(j._replace(a=index[j.a], b=index[j.b]) for j in self.joints if {j.a, j.b} <= index.keys()),
            (Group("layout", tuple(index.values())),) * bool(down),
            None if self.centre is None else index.get(self.centre),
        )
        status, new = setting.status(reading), [index[number] for number in played]
        events = [Happening("taken-back", _named(self.tiles[number])) for number in taken]
        if len(down) == len(played) > 1 + max(1, status.rules.opening):
            events.append(Happening("joined"))
        else:
            events += _plays(reading, status, new, [*status.problems, *self.too_soon(status, down)])
        return Moment(tuple(events), reading, tuple(new))

    def counts(self, setting: Setting) -> Iterator[int]:
        """What each play scored in All Fives, unless it was taken back at once."""
        for at, change in enumerate(self.changes if setting.rules.scores_in_play else ()):
            if change.played and all(change.played[-1] not in c.taken for c in self.changes[at + 1 : at + 3]):
                yield from (event.points for event in self.moment(at, setting).events if event.points)

    def latest(self, setting: Setting) -> Iterator[Happening]:
        """The newest first."""
        for at in reversed(range(len(self.changes))):
            yield from reversed(self.moment(at, setting).events)


def _named(tile: SeenTile) -> Tile | None:
    return None if tile.doubts else Tile.of(tile.values)


def stayed(before: SeenTile, now: SeenTile, widths: float = 0.5) -> bool:
    if not before.corners or not now.corners:
        return False
    return dist(before.corners[0], now.corners[0]) < widths * dist(*now.corners[:2])


def _in_order_of_play(status: Status, new: list[int]) -> list[int]:
    """An order that the rules allow, for tiles first seen together.

    A double's toes follow it at once, so one that still lacks some must have been played last.
    """
    tree, rules, left, told = status.tree, status.rules, list(new), []
    if tree is None:
        return left

    def urgency(index: int) -> int:
        under = tree.parent[index].a if index in tree.parent else None
        if under in left:
            return 4
        needed = rules.opening if under == tree.root else rules.toes
        if under is not None and needed and status.layout.is_double(under):
            return 2 if still_needed(tree, under, rules) and under not in told else 0
        return 3 if still_needed(tree, index, rules) else 1

    while left:
        told.append(index := min(left, key=urgency))
        left.remove(index)
    return told


def _plays(reading: Reading, status: Status, new: list[int], problems: Iterable[Problem]) -> list[Happening]:
    """A fault is laid at the newest tile in it, and only if all its tiles were read surely."""
    faults = {
        max(problem.tiles, key=lambda tile: (tile in new, tile == problem.tiles[-1])): problem.message
        for problem in reversed(list(problems))
        if problem.kind != "no-opening" and not any(reading.tiles[n].doubts for n in problem.tiles)
    }
    return [
        Happening(
            "opened" if n == new[0] and len(new) == len(reading.tiles) else "played",
            _named(reading.tiles[n]),
            faults.get(n),
            status.count if n == new[-1] else None,
        )
        for n in new
    ]
