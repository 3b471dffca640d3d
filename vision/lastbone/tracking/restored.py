"""A followed table as it was saved, standing in for the follower until the camera sees it again."""

import json
from dataclasses import dataclass, replace
from typing import Any

from lastbone.camera.reading import Reading, SeenTile
from lastbone.game.tiles import Tile, Values
from lastbone.store.reading_json import reading_from_json, reading_to_json
from lastbone.tracking.follower import Follower
from lastbone.tracking.tracks import values_of


@dataclass
class Restored:
    """`reading` has a tile for each of `numbers`. `seen` is what the camera itself made of each."""

    reading: Reading
    numbers: list[int]
    seen: list[Values]
    told: set[int]
    left_out: set[int]

    @classmethod
    def of(cls, follower: Follower, reading: Reading) -> "Restored":
        tracks = [*follower.tracks, *follower.left_out]
        others = (
            SeenTile(values_of(t.sight), 0.5, tuple(map(tuple, t.sight.outline.tolist())))
            for t in follower.left_out
        )
        return cls(
            replace(reading, tiles=(*reading.tiles, *others)),
            [track.number for track in tracks],
            [values_of(track.sight) for track in tracks],
            {track.number for track in tracks if track.told},
            {track.number for track in follower.left_out},
        )

    def shown(self) -> tuple[Reading, list[int]]:
        places = [place for place, number in enumerate(self.numbers) if number not in self.left_out]
        return self.reading.only(places), [self.numbers[place] for place in places]

    @property
    def dismissed(self) -> dict[int, Values]:
        return {n: seen for n, seen in zip(self.numbers, self.seen, strict=True) if n in self.left_out}

    def correct(self, number: int, values: Values | None) -> None:
        if values is None:
            self.left_out.add(number)
            return
        was = self.reading.tiles[place := self.numbers.index(number)].values
        turned = max(values, values[::-1], key=lambda pair: (pair[0] == was[0]) + (pair[1] == was[1]))
        self.reading = self.reading.with_values(place, turned)
        self.told.add(number)

    def bring_back(self, number: int) -> None:
        self.left_out.discard(number)

    def hand_to(self, follower: Follower, next_number: int) -> None:
        """Tiles that are still there keep their numbers and corrections. Another round's get new numbers."""
        follower.renumber(next_number)
        places = {Tile.of(seen): place for place, seen in enumerate(self.seen)}
        places |= {Tile.of(tile.values): place for place, tile in enumerate(self.reading.tiles)}
        found = {places[name]: t for t in follower.tracks if (name := Tile.of(values_of(t.sight))) in places}
        if len(found) <= len(self.numbers) / 2:
            return
        for place, track in found.items():
            track.number = number = self.numbers[place]
            if number in self.told | self.left_out:
                follower.correct(
                    number, None if number in self.left_out else self.reading.tiles[place].values
                )

    def to_json(self) -> dict[str, Any]:
        marked = {"told": sorted(self.told), "left_out": sorted(self.left_out)}
        return {
            "reading": json.loads(reading_to_json(self.reading)),
            "numbers": self.numbers,
            "seen": self.seen,
            **marked,
        }

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> "Restored":
        reading, seen = reading_from_json(json.dumps(kept["reading"])), [(a, b) for a, b in kept["seen"]]
        return cls(reading, kept["numbers"], seen, set(kept["told"]), set(kept["left_out"]))
