"""Keeps a reading of one table current from a stream of frames, reading again only what changed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.detect import BEST_SIZE, survey
from lastbone.camera.fitted import Fitted
from lastbone.camera.looks import Networks, look_at
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Interpretation
from lastbone.camera.profile import Profile
from lastbone.camera.read import read, read_candidates
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.leftovers import leftovers, other_places
from lastbone.camera.read.sifting import believed, sifted
from lastbone.camera.reading import Reading
from lastbone.camera.seen import Places, Seen, Sights
from lastbone.game.tiles import Values
from lastbone.tracking import motion
from lastbone.tracking.motion import covering, shared_area
from lastbone.tracking.snaps import Snaps
from lastbone.tracking.tracks import HIDDEN, UNCOVERED, Track, camera_move, is_clear, same_tile, values_of

# In seconds. People keep moving at a table, so it is read now and then even if it never goes still.
BUSY_READS = 0.5
FULL_READS = 15.0
RESTING = 1.5
REMEMBERED = 45.0
REMEMBERED_FAINTLY = 6.0
# A sleeve the colour of the cloth looks like bare table, until it moves.
LIFTED = 0.7
SAME_PLACE = 0.45

Sifted = tuple[list[Sights], list[Places]]


class Follower:
    """Not safe for two threads at once."""

    def __init__(
        self, networks: Networks, fitted: Fitted, top: int | None, profile: Profile | None = None
    ) -> None:
        self._networks, self._fitted, self.top, self.profile = networks, fitted, top, profile
        self._numbers = count()
        self.start_again()

    def start_again(self) -> None:
        """Forgets the table. A tile's number is never used twice."""
        self.tracks: list[Track] = []
        self.left_out: list[Track] = []  # what a person has called "not a tile"
        self._snaps = Snaps()
        self._size = (0, 0)
        self._unread: list[Places] = []
        self._markers = Places()
        self._waiting: list[Sights] = []
        # Thumbnails: the last frame; the table as last read; and as it was before anything hid a tile.
        nothing: Image = np.zeros((0, 0, 3), np.uint8)
        self._previous = self._read = self._uncovered = nothing
        self._read_at = self._fully_read_at = self._moved_at = -np.inf
        self.resting = False

    def see(self, photo: Photo, at: float, still: bool = False) -> bool:
        """Take in the frame of time `at`. A `still` stands alone, and is read whole. True if it was read."""
        now = motion.thumbnail(photo)
        if photo.size != self._size or now.shape != self._previous.shape:
            self._size, self._previous, self._read, self._uncovered = photo.size, now, now, now
            self._fully_read_at = -np.inf
        moving = np.zeros(now.shape[:2], np.uint8) if still else motion.changed(self._previous, now)
        self._previous = now
        settled = motion.changed(self._read, now) & (1 - cv2.dilate(moving, np.ones((7, 7), np.uint8)))
        scale = now.shape[1] / photo.size[0]
        outlines = np.array([track.sight.outline for track in self.tracks])
        width = float(np.median(shapes.widths(outlines))) if self.tracks else max(photo.size) / 50
        tile_area = 2 * (width * scale) ** 2
        busy = cv2.countNonZero(moving) > tile_area / 4
        self._moved_at = at if busy else self._moved_at
        self.resting = at - self._moved_at > RESTING
        overdue = at - self._fully_read_at > FULL_READS and not busy
        hidden = [track.sight for track in self.tracks if track.hidden_since is not None]
        unfinished = self._waiting or (hidden and self._read_at <= self._moved_at + 2 * LIFTED)
        worth_reading = cv2.countNonZero(settled) > tile_area / 12 or unfinished
        if not (still or overdue or (worth_reading and (not busy or at - self._read_at > BUSY_READS))):
            return False
        area: Image = cv2.dilate(settled, np.ones((5, 5), np.uint8))
        area |= self._mask(self._waiting + hidden, now)
        stirred = [t for t in self.tracks if motion.share(area, self._mask([t.sight], now)) > 0.1]
        if still or overdue or not self.tracks or len(stirred) > max(3, 0.6 * len(self.tracks)):
            sights, unread = self._read_whole(photo, now)
            stirred, self._unread, self._fully_read_at = list(self.tracks), [], at
        else:
            sights, unread = self._read_part(photo, area, width, stirred)
            self._unread = [
                sight for sight in self._unread if motion.share(area, self._mask([sight], now)) < 0.1
            ]
        sights = [sight for sight in sights if motion.share(moving, self._mask([sight], now)) < 0.25]
        self._update(sights, stirred, now, moving, at, patient=not still and bool(self.tracks))
        taken = [track.sight for track in self.tracks] + self._left_out_sights
        self._unread = [sight for sight in self._unread + unread if not _on_any(sight, taken)]
        self._read = np.where(cv2.dilate(moving, None)[..., None], motion.relit(self._read, now), now)  # type: ignore[call-overload]
        self._read_at = at
        return True

    def see_anew(self, photo: Photo) -> bool:
        """Take in a photo from any viewpoint. False if it tells nothing."""
        sights, unread = self._find(photo)
        if (followed := self._snaps.see(photo, sights, self.tracks, self.left_out)) is None:
            return False
        kept, new = followed
        self.tracks = [*kept, *(Track(next(self._numbers), sight) for sight in new)]
        self.left_out, self._size = self.left_out if kept else [], photo.size
        taken = [track.sight for track in self.tracks] + self._left_out_sights
        self._unread = [place for place in unread if not _on_any(place, taken)]
        self._previous = np.zeros((0, 0, 3), np.uint8)
        return True

    def reading(self) -> Reading:
        """Tiles are in the order of `tracks`."""
        shown = Sights.joined(*(track.shown()[None] for track in self.tracks))
        seen = Seen(self._size, shown, Places.joined(*(place[None] for place in self._unread), self._markers))
        seen = replace(seen, printing=self.profile.printing) if self.profile else seen
        reading = Interpretation(seen, self._fitted, self.top).reading("table")
        tiles = [
            replace(tile, hidden=track.hidden_since is not None, doubts=() if track.told else tile.doubts)
            for tile, track in zip(reading.tiles, self.tracks, strict=True)
        ]
        return replace(reading, tiles=tuple(tiles))

    def correct(self, number: int, values: Values | None) -> None:
        """Name a tile for as long as it stays on the table; None says that it is no tile."""
        for track in self.tracks:
            if track.number == number and values is None:
                self.left_out.append(track)
                self.tracks.remove(track)
            elif track.number == number and values is not None:
                first, second = track.sight.values
                track.told = max(values, values[::-1], key=lambda pair: first[pair[0]] * second[pair[1]])

    @property
    def dismissed(self) -> dict[int, Values]:
        return {track.number: track.told or values_of(track.sight) for track in self.left_out}

    def bring_back(self, number: int) -> None:
        self.tracks.append(self.left_out.pop(list(self.dismissed).index(number)))

    def renumber(self, first: int) -> None:
        self._numbers = count(first)
        for track in self.tracks:
            track.number = next(self._numbers)

    @property
    def _left_out_sights(self) -> list[Sights]:
        return [track.sight for track in self.left_out]

    def _find(self, photo: Photo) -> Sifted:
        seen = read(self._reader(photo), self._fitted, survey(photo, self._networks))
        self._markers = seen.places.only("marker")
        return list(seen.tiles), list(seen.places.only("unread"))

    def _reader(self, photo: Photo) -> HalfReader:
        return HalfReader(photo, self._networks, self.profile)

    def _mask(self, sights: Sequence[Sights | Places], like: Image, grow: float = 0) -> Image:
        return covering([sight.outline for sight in sights], like.shape, like.shape[1] / self._size[0], grow)

    def _read_whole(self, photo: Photo, now: Image) -> Sifted:
        sights, unread = self._find(photo)
        if (move := camera_move(self.tracks, sights)) is not None:
            for track in (*self.tracks, *self.left_out):
                track.sight = replace(track.sight, outline=shapes.transform(track.sight.outline, move))
            small = move[:2] * (1, 1, now.shape[1] / photo.size[0])
            self._uncovered = cv2.warpAffine(
                self._uncovered, small, now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
            )
        return self._with_known(photo, sights, unread, self.tracks)

    def _read_part(self, photo: Photo, area: Image, width: float, stirred: list[Track]) -> Sifted:
        x, y, across, down = np.array(cv2.boundingRect(area)) * photo.size[0] / area.shape[1]
        box = np.array([x, y]) - 3 * width, np.array([x + across, y + down]) + 3 * width
        scale = area.shape[1] / photo.size[0]
        look = look_at(photo, self._networks, box, 1.1 * BEST_SIZE / width)
        found = look.candidates
        found = found[
            np.array(
                [motion.share(area, covering([o], area.shape, scale)) > 0.05 for o in found.outline], bool
            )
        ]
        tiles, rejected = sifted(read_candidates(self._reader(photo), self._fitted, found, []))
        elsewhere = self._markers[~look.holds(self._markers.outline.mean(1))]
        self._markers = Places.joined(elsewhere, other_places([look], tiles).only("marker"))
        return self._with_known(
            photo, list(tiles), list(leftovers([], Sights(), rejected, self._fitted)), stirred
        )

    def _with_known(
        self, photo: Photo, sights: list[Sights], unread: list[Places], tracks: list[Track]
    ) -> Sifted:
        """Also looks where tiles were: history can split a chain that shows no seams."""
        lost = [t.sight for t in tracks if all(_apart(t.sight, x) > SAME_PLACE for x in sights)]
        again = believed(
            self._reader(photo).read(Sights.joined(*(sight[None] for sight in lost))), self._fitted
        )
        there = [
            x for x in again if is_clear(x) and any(same_tile(x, old) and _on_any(x, [old]) for old in lost)
        ]
        return there + [sight for sight in sights if not _on_any(sight, there)], unread

    def _update(
        self, sights: list[Sights], stirred: list[Track], now: Image, moving: Image, at: float, patient: bool
    ) -> None:
        unmatched = list(self.tracks)
        strangers = []
        for sight in sights:
            track = min(unmatched, key=lambda t: _apart(t.sight, sight), default=None)
            if track and _apart(track.sight, sight) < SAME_PLACE and not track.is_another(sight):
                track.see(sight)
                unmatched.remove(track)
            elif not any(same_tile(sight, x) and _on_any(sight, [x]) for x in self._left_out_sights):
                strangers.append(sight)
        missing = [track for track in unmatched if track in stirred]
        waiting, self._waiting = self._waiting, []
        differs = motion.changed(self._uncovered, now)
        arrived = []
        for sight in strangers:
            staying = [t.sight for t in self.tracks if t not in missing]
            surer = [t.sight for t in missing if is_clear(t.sight) or t.sight.belief > sight.belief + 2]
            nudged = next(
                (t for t in missing if same_tile(t.sight, sight) and sight.covered.max() < HIDDEN), None
            )
            if nudged:
                nudged.see(sight)
                missing.remove(nudged)
            elif _on_any(sight, staying) or (not is_clear(sight) and _on_any(sight, surer)):
                continue
            elif patient and not is_clear(sight) and not _on_any(sight, waiting):
                self._waiting.append(sight)
            elif sight.covered.max() < HIDDEN or not self._under_something(sight, [], differs):
                arrived.append(sight)
        self._forget(missing, arrived, differs, moving, at, patient)
        self._note_uncovered(sights, missing, now, moving)
        self.tracks += [Track(next(self._numbers), sight) for sight in arrived]

    def _under_something(self, sight: Sights, beside: list[Sights], differs: Image) -> bool:
        """A lifted tile changes only its own place. An arm changes what is around it too."""
        width = float(shapes.widths(sight.outline))
        bare = 1 - self._mask([sight, *beside], differs, 0.5 * width)
        if motion.share(differs, self._mask([sight], differs, 1.3 * width) & bare) > 0.14:
            return True
        # A tile amid others has no bare table around it, so follow the change outwards instead.
        place = self._mask([sight], differs)
        beyond = motion.touching(differs, place) & bare
        return cv2.countNonZero(beyond) > 2 * cv2.countNonZero(place)

    def _forget(
        self,
        missing: list[Track],
        arrived: list[Sights],
        differs: Image,
        moving: Image,
        at: float,
        patient: bool,
    ) -> None:
        """Missing tiles are remembered while something covers them."""
        gone = [track.sight for track in missing]
        nothing_left = len(missing) == len(self.tracks)
        for track in missing:
            place = self._mask([track.sight], differs)
            since = at if track.hidden_since is None else track.hidden_since
            nearby = self._mask([track.sight], differs, float(shapes.widths(track.sight.outline)))
            covered = motion.share(moving, nearby) > 0.03 or self._under_something(
                track.sight, gone + arrived, differs
            )
            # The detector can lose a tile whose pixels have not changed.
            untouched = motion.share(differs, place) < 0.15
            covered = covered or (patient and not untouched and at - since < LIFTED)
            faint = nothing_left or (track.sightings < 3 and not is_clear(track.sight) and not track.told)
            expired = at - since > (REMEMBERED_FAINTLY if faint else REMEMBERED)
            if _on_any(track.sight, arrived) or expired or not (covered or untouched):
                self.tracks.remove(track)
            elif covered or not is_clear(track.sight):
                track.hidden_since = since

    def _note_uncovered(self, seen: list[Sights], missing: list[Track], now: Image, moving: Image) -> None:
        """While an arm may be in the picture, only places that were just seen clear of it are kept."""
        if (
            any(t.hidden_since is not None for t in self.tracks)
            or cv2.countNonZero(moving) > moving.size / 200
        ):
            clear = [sight for sight in seen if sight.covered.max() < UNCOVERED]
            clear += [track.sight for track in missing if track not in self.tracks]
            now = np.where(self._mask(clear, now)[..., None], now, motion.relit(self._uncovered, now))
        self._uncovered = now


def _on_any(sight: Sights | Places, others: list[Sights]) -> bool:
    return any(
        _near(sight.outline, x.outline) and shared_area(sight.outline, x.outline) > 0.35 for x in others
    )


def _near(a: Floats, b: Floats) -> bool:
    return bool(np.abs(a[0] - b[0]).max() < 3 * np.abs(a[0] - a[2]).max())


def _apart(a: Sights, b: Sights) -> float:
    return float(shapes.apart(a.outline, b.outline))
