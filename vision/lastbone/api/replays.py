"""A followed round, step by step, as it is now known to have gone."""

from dataclasses import dataclass, replace

from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.game.rules import Rules
from lastbone.tracking.events import Event, faults_of, named
from lastbone.tracking.history import History


@dataclass(frozen=True)
class Moment:
    """The table after some events, for replaying a round. `played` are the indexes of the tiles they laid."""

    events: tuple[Event, ...]
    check: TableCheck
    played: tuple[int, ...] = ()


class Replay:
    """A moment is judged only when it is asked for: a long round has a hundred."""

    def __init__(self, history: History, rules: Rules) -> None:
        self._history, self._rules = replace(history, tiles=dict(history.tiles)), rules
        self._steps = history.told()

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def tile_count(self) -> int:
        return len(self._steps[-1].laid)

    def __getitem__(self, at: int) -> Moment:
        step, tiles = self._steps[at], self._history.tiles
        check = check_reading(self._history.reading(step.laid), self._rules, ())
        places = {number: place for place, number in enumerate(step.laid)}
        played = [places[event.number] for event in step.events if event.number in places]
        faults = faults_of(check.reading, check.status.problems, played)

        def retold(event: Event) -> Event:
            if event.number not in tiles:
                return event
            place = places.get(event.number)
            fault = event.fault if event.too_soon else None if place is None else faults.get(place)
            count = check.status.count if played[-1:] == [place] else None
            return replace(event, tile=named(tiles[event.number]), fault=fault, count=count)

        return Moment(tuple(map(retold, step.events)), replace(check, hand=None, plays=None), tuple(played))
