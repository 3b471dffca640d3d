"""Turns successive readings of a table into plays, take-backs and rounds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Any, Literal

from lastbone.camera.reading import Reading, SeenTile
from lastbone.game import words
from lastbone.game.problems import Problem, still_needed
from lastbone.game.status import Status
from lastbone.game.tiles import Tile

Kind = Literal["joined", "opened", "played", "taken-back", "cleared"]


@dataclass(frozen=True)
class Event:
    """A doubtful `tile` is None. `fault` says why a play was wrong. `count` is All Fives' count after it.

    `number` is the follower's for the tile. `too_soon` marks a fault that only the order of play shows.
    """

    kind: Kind
    tile: Tile | None = None
    fault: str | None = None
    count: int | None = None
    number: int | None = field(default=None, compare=False)
    too_soon: bool = field(default=False, compare=False)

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
        scored = (
            f" That scores {self.count}." if self.count and self.count % 5 == 0 and not self.fault else ""
        )
        return f"{said}{scored} {self.fault or ''}".strip()

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "tile": self.tile and list(self.tile),
            "wrong": bool(self.fault),
            "message": self.message,
        }


@dataclass
class PlayLog:
    """Tiles are known by the follower's numbers, which outlast a corrected reading."""

    laid: dict[int, Tile | None] = field(default_factory=dict)
    _places: dict[int, SeenTile] = field(default_factory=dict)
    # Each waiting double, with the tiles that were down when it began to wait.
    _waiting: dict[int, set[Tile]] = field(default_factory=dict)
    # Tiles played elsewhere while a double waited, with that double.
    _too_soon: dict[int, int] = field(default_factory=dict)

    def advance(
        self, reading: Reading, status: Status, numbers: list[int]
    ) -> tuple[list[Event], list[Problem]]:
        """What has happened since the last call, and the faults that only the order of play shows."""
        seen = reading.tiles
        order = status.tree.order if status.tree else []
        # A tile cut off from the layout by one that was lost from view has not itself been taken back.
        unmoved = [n for n, number in enumerate(numbers) if _same_place(self._places.get(number), seen[n])]
        down = {numbers[index]: index for index in (*order, *unmoved)}
        events: list[Event] = []
        if len(self.laid) > 1 and not self.laid.keys() & down.keys():
            events.append(Event("cleared"))
            self.laid, self._waiting = {}, {}
        problems = self._order_problems(status, numbers, [n for n in order if numbers[n] not in self._places])
        self._places = {number: seen[index] for number, index in down.items()}
        tiles = {number: named(seen[index]) for number, index in down.items()}
        present = {Tile.of(seen[index].values) for index in down.values()}
        waiting = (numbers[end.at] for end in status.board.waiting)
        self._waiting = {double: self._waiting.get(double, present) for double in waiting}

        events += [
            Event("taken-back", t, number=number) for number, t in self.laid.items() if number not in down
        ]
        new = _in_order_of_play(status, [index for index in order if numbers[index] not in self.laid])
        if not self.laid and len(new) > 1 + max(1, status.rules.opening):
            events.append(Event("joined"))
        elif any(not seen[index].doubts for index in new):
            events += _plays(reading, status, numbers, new, problems, opens=not self.laid)
        else:
            # A doubtful tile is announced once it has been seen better, or play has moved on.
            tiles = {number: tile for number, tile in tiles.items() if number in self.laid}
        self.laid = tiles
        return events, problems

    def forget(self, number: int) -> None:
        """For something that was never a tile, and so was not taken back."""
        self.laid.pop(number, None)

    def _order_problems(self, status: Status, numbers: list[int], new: list[int]) -> list[Problem]:
        if status.tree is None:
            return []
        tiles = status.layout.tiles
        still_waiting = {
            numbers[end.at]: end for end in status.board.waiting if numbers[end.at] in self._waiting
        }
        for index in new:
            parent = status.tree.parent.get(index)
            if still_waiting and parent and numbers[parent.a] not in still_waiting:
                double = next(iter(still_waiting))
                # It is said once: if play goes on regardless, the camera has more likely missed a toe.
                found_again = Tile.of(tiles[index]) in self._waiting[double]
                if not found_again and double not in self._too_soon.values():
                    self._too_soon[numbers[index]] = double
        places = {numbers[index]: index for index in status.tree.order}
        self._too_soon = {n: d for n, d in self._too_soon.items() if n in places and d in still_waiting}
        named = {problem.tiles[-1] for problem in status.problems if problem.kind == "played-while-blocked"}
        problems = []
        for number, double in self._too_soon.items():
            end, index = still_waiting[double], places[number]
            if index not in named:
                message = f"{Tile.of(tiles[index])} has to wait: {words.needs(end.value, end.room)} first."
                problems.append(Problem("played-while-blocked", (end.at, index), message))
        return problems


def named(tile: SeenTile) -> Tile | None:
    return None if tile.doubts else Tile.of(tile.values)


def _same_place(before: SeenTile | None, now: SeenTile) -> bool:
    if before is None or len(now.corners) != 4:
        return False
    return dist(before.corners[0], now.corners[0]) < dist(*now.corners[:2]) / 2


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


def faults_of(reading: Reading, problems: Iterable[Problem], new: Sequence[int]) -> dict[int, str]:
    """A fault is laid at the newest tile in it, and only if all its tiles were read surely."""
    return {
        max(problem.tiles, key=lambda tile: (tile in new, tile == problem.tiles[-1])): problem.message
        for problem in reversed(list(problems))
        if problem.kind != "no-opening" and not any(reading.tiles[n].doubts for n in problem.tiles)
    }


def _plays(
    reading: Reading, status: Status, numbers: list[int], new: list[int], too_soon: list[Problem], opens: bool
) -> Iterator[Event]:
    faults, early = faults_of(reading, status.problems, new), faults_of(reading, too_soon, new)
    for index in new:
        kind: Kind = "opened" if opens and index == new[0] else "played"
        count, fault = status.count if index == new[-1] else None, faults.get(index) or early.get(index)
        yield Event(
            kind, named(reading.tiles[index]), fault, count, numbers[index], index in early.keys() - faults
        )
