"""A follower whose "not a tile" can be undone, and lasts for one round."""

from itertools import count
from typing import Any

from lastbone.camera.photo import Photo
from lastbone.game.tiles import Values
from lastbone.tracking.follower import Follower
from lastbone.tracking.snaps import Snaps
from lastbone.tracking.tracks import Track, values_of


class CorrectedFollower(Follower):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._arguments = arguments
        self._snaps = Snaps()
        self.left_out: list[Track] = []

    @property
    def dismissed(self) -> dict[int, Values]:
        return {track.number: track.told or values_of(track.sight) for track in self.left_out}

    def correct(self, number: int, values: Values | None) -> None:
        self.left_out += [track for track in self.tracks if track.number == number and values is None]
        super().correct(number, values)

    def see_anew(self, photo: Photo) -> bool:
        before, self.tracks, self._dismissed = self.tracks, [], []
        super().see_anew(photo)
        sights, self.tracks = [track.sight for track in self.tracks], before
        followed = self._snaps.see(photo, sights, before, self.left_out)
        if followed:
            kept, new = followed
            self.left_out = self.left_out if kept else []
            self.tracks = [*kept, *(Track(next(self._numbers), sight) for sight in new)]
        self._dismissed = [track.sight for track in self.left_out]
        return bool(followed)

    def bring_back(self, number: int) -> None:
        place = list(self.dismissed).index(number)
        self.tracks.append(track := self.left_out.pop(place))
        track.sight = self._dismissed.pop(place)

    def forget_dismissed(self) -> None:
        self.left_out, self._dismissed = [], []

    def start_again(self) -> None:
        numbers = self._numbers
        vars(self).update(vars(CorrectedFollower(*self._arguments)), _numbers=numbers)

    def renumber(self, first: int) -> None:
        self._numbers = count(first)
        for track in self.tracks:
            track.number = next(self._numbers)
