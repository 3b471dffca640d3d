"""What happened in one round, kept by the follower's numbers so that a later correction rewrites it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game.layout import Joint
from lastbone.store.reading_json import reading_from_json, reading_to_json
from lastbone.tracking.events import Event


@dataclass(frozen=True)
class Step:
    """Some events, and the tiles that were down after them."""

    events: tuple[Event, ...]
    laid: tuple[int, ...]


@dataclass
class History:
    """`tiles` and `joints` are as they were last seen. `dismissed` turned out to be no tiles."""

    steps: list[Step] = field(default_factory=list)
    tiles: dict[int, SeenTile] = field(default_factory=dict)
    joints: list[Joint] = field(default_factory=list)
    centre: int | None = None
    dismissed: set[int] = field(default_factory=set)

    def note(
        self, reading: Reading, numbers: Sequence[int], laid: Sequence[int], events: Sequence[Event]
    ) -> None:
        """`numbers` name the reading's tiles, and `laid` are the numbers of those in play."""
        here = {*laid}
        self.tiles |= {
            n: replace(t, hidden=False) for n, t in zip(numbers, reading.tiles, strict=True) if n in here
        }
        joints = (joint._replace(a=numbers[joint.a], b=numbers[joint.b]) for joint in reading.joints)
        self.joints = [
            *(joint for joint in self.joints if not {joint.a, joint.b} <= here),
            *(joint for joint in joints if {joint.a, joint.b} <= here),
        ]
        if reading.centre is not None:
            self.centre = numbers[reading.centre]
        if events:
            self.steps.append(Step(tuple(events), tuple(laid)))

    def told(self) -> list[Step]:
        """The steps, less everything about a tile that never was one."""
        steps = (
            Step(
                tuple(event for event in step.events if event.number not in self.dismissed),
                tuple(number for number in step.laid if number not in self.dismissed),
            )
            for step in self.steps
        )
        return [step for step in steps if step.events and step.laid]

    def reading(self, numbers: Sequence[int]) -> Reading:
        """These tiles as a table, in the order given."""
        places = {number: place for place, number in enumerate(numbers)}
        joints = (
            j._replace(a=places[j.a], b=places[j.b]) for j in self.joints if j.a in places and j.b in places
        )
        layout = (Group("layout", tuple(places.values())),)
        centre = None if self.centre is None else places.get(self.centre)
        return Reading((1, 1), tuple(self.tiles[number] for number in numbers), tuple(joints), layout, centre)

    def to_json(self) -> dict[str, Any]:
        steps = [
            {
                "laid": step.laid,
                "events": [[e.kind, e.number, e.fault if e.too_soon else None] for e in step.events],
            }
            for step in self.steps
        ]
        reading = json.loads(reading_to_json(self.reading(numbers := list(self.tiles))))
        return {"steps": steps, "numbers": numbers, "reading": reading, "dismissed": sorted(self.dismissed)}

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> "History":
        history, numbers = cls(dismissed=set(kept["dismissed"])), kept["numbers"]
        history.note(reading_from_json(json.dumps(kept["reading"])), numbers, numbers, ())
        for step in kept["steps"]:
            events = (Event(kind, fault=f, number=n, too_soon=bool(f)) for kind, n, f in step["events"])
            history.steps.append(Step(tuple(events), tuple(step["laid"])))
        return history
