"""Keeps a reading of one table current from a stream of frames, reading again only what changed."""

from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from lastbone.camera import motion, shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.halves import Look, look_at
from lastbone.camera.locate import LOOK_WIDTH, Candidate, detect_in
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import interpret
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading, Values
from lastbone.camera.sifting import find_tiles, sift
from lastbone.tracking.tracks import Track, camera_move, is_clear, same_tile

# In seconds. People keep moving at a table, so it is read now and then even if it never goes still.
BUSY_READS = 0.5
FULL_READS = 15.0
RESTING = 1.5
REMEMBERED = 45.0
REMEMBERED_FAINTLY = 6.0
# A sleeve the colour of the cloth looks like bare table, until it moves.
LIFTED = 0.7
SAME_PLACE = 0.45


class Follower:
    """Not safe for two threads at once."""

    def __init__(self, top: int | None, profile: Profile | None = None) -> None:
        self.top, self.profile = top, profile
        self.tracks: list[Track] = []
        self._numbers = count()
        self._size = (0, 0)
        self._unread: list[Look] = []
        self._waiting: list[Look] = []
        self._dismissed: list[Look] = []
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
        outlines = np.array([track.look.outline for track in self.tracks])
        width = float(np.median(shapes.widths(outlines))) if self.tracks else max(photo.size) / 50
        tile_area = 2 * (width * scale) ** 2
        busy = cv2.countNonZero(moving) > tile_area / 4
        self._moved_at = at if busy else self._moved_at
        self.resting = at - self._moved_at > RESTING
        overdue = at - self._fully_read_at > FULL_READS and not busy
        hidden = [track.look for track in self.tracks if track.hidden_since is not None]
        unfinished = self._waiting or (hidden and self._read_at <= self._moved_at + 2 * LIFTED)
        worth_reading = cv2.countNonZero(settled) > tile_area / 12 or unfinished
        if not (still or overdue or (worth_reading and (not busy or at - self._read_at > BUSY_READS))):
            return False
        area: Image = cv2.dilate(settled, np.ones((5, 5), np.uint8))
        area |= self._mask(self._waiting + hidden, now)
        stirred = [t for t in self.tracks if motion.share(area, self._mask([t.look], now)) > 0.1]
        if still or overdue or not self.tracks or len(stirred) > max(3, 0.6 * len(self.tracks)):
            looks, unread = self._read_whole(photo, now)
            stirred, self._unread, self._fully_read_at = list(self.tracks), [], at
        else:
            looks, unread = self._read_part(photo, area, width, stirred)
            self._unread = [
                look for look in self._unread if motion.share(area, self._mask([look], now)) < 0.1
            ]
        looks = [look for look in looks if motion.share(moving, self._mask([look], now)) < 0.25]
        self._update(looks, stirred, now, moving, at, patient=not still and bool(self.tracks))
        taken = [track.look for track in self.tracks] + self._dismissed
        self._unread = [look for look in self._unread + unread if not _on_any(look, taken)]
        self._read = np.where(cv2.dilate(moving, None)[..., None], motion.relit(self._read, now), now)  # type: ignore[call-overload]
        self._read_at = at
        return True

    def see_anew(self, photo: Photo) -> bool:
        """Take in a photo from a new viewpoint, in which tiles are known by their numbers alone."""
        looks, self._unread = find_tiles(photo, small_tiles=True)
        if not looks and self.tracks:
            # More likely a bad photo than an empty table. The next round's first tile will tell.
            return False
        before, self.tracks, self._size = self.tracks, [], photo.size
        for look in looks:
            if track := next((t for t in before if t.recognises(look)), None):
                before.remove(track)
                track.see(look)
            if not any(same_tile(look, dismissed) and not is_clear(look) for dismissed in self._dismissed):
                self.tracks.append(track or Track(next(self._numbers), look))
        self._previous = np.zeros((0, 0, 3), np.uint8)
        return True

    def reading(self) -> Reading:
        """Tiles are in the order of `tracks`."""
        looks = [track.shown() for track in self.tracks]
        reading = interpret(self._size, looks, self._unread, top=self.top, table=True, profile=self.profile)
        tiles = [
            replace(tile, hidden=track.hidden_since is not None, doubts=() if track.told else tile.doubts)
            for tile, track in zip(reading.tiles, self.tracks, strict=True)
        ]
        return replace(reading, tiles=tuple(tiles))

    def correct(self, number: int, values: Values | None) -> None:
        """Name a tile for as long as it stays on the table; None says that it is no tile."""
        for track in self.tracks:
            if track.number == number and values is None:
                self._dismissed.append(track.look)
                self.tracks.remove(track)
            elif track.number == number and values is not None:
                first, second = track.look.values
                track.told = max(values, values[::-1], key=lambda pair: first[pair[0]] * second[pair[1]])

    def _mask(self, looks: list[Look], like: Image, grow: float = 0) -> Image:
        return motion.covering(
            [look.outline for look in looks], like.shape, like.shape[1] / self._size[0], grow
        )

    def _read_whole(self, photo: Photo, now: Image) -> tuple[list[Look], list[Look]]:
        looks, unread = find_tiles(photo, small_tiles=True)
        if (move := camera_move(self.tracks, looks)) is not None:
            for track in self.tracks:
                track.look = replace(track.look, outline=shapes.transform(track.look.outline, move))
            self._dismissed = [replace(x, outline=shapes.transform(x.outline, move)) for x in self._dismissed]
            small = move[:2] * (1, 1, now.shape[1] / photo.size[0])
            self._uncovered = cv2.warpAffine(
                self._uncovered, small, now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
            )
        return self._with_known(photo, looks, unread, self.tracks)

    def _read_part(
        self, photo: Photo, area: Image, width: float, stirred: list[Track]
    ) -> tuple[list[Look], list[Look]]:
        x, y, across, down = np.array(cv2.boundingRect(area)) * photo.size[0] / area.shape[1]
        box = np.array([x, y]) - 3 * width, np.array([x + across, y + down]) + 3 * width
        scale = area.shape[1] / photo.size[0]
        found = [
            candidate
            for candidate in detect_in(photo, box, LOOK_WIDTH / width)
            if motion.share(area, motion.covering([candidate.outline], area.shape, scale)) > 0.05
        ]
        return self._with_known(photo, *sift(look_at(photo, found), [t.look for t in self.tracks]), stirred)

    def _with_known(
        self, photo: Photo, looks: list[Look], unread: list[Look], tracks: list[Track]
    ) -> tuple[list[Look], list[Look]]:
        """Also looks where tiles were: history can split a chain that shows no seams."""
        lost = [t.look for t in tracks if all(_apart(t.look, x) > SAME_PLACE for x in looks)]
        again = look_at(photo, [Candidate(x.outline, 0.8, 0, x.found.standing) for x in lost])
        there = [
            x for x in again if is_clear(x) and any(same_tile(x, old) and _on_any(x, [old]) for old in lost)
        ]
        return there + [look for look in looks if not _on_any(look, there)], unread

    def _update(
        self, looks: list[Look], stirred: list[Track], now: Image, moving: Image, at: float, patient: bool
    ) -> None:
        unmatched = list(self.tracks)
        strangers = []
        for look in looks:
            track = min(unmatched, key=lambda t: _apart(t.look, look), default=None)
            if track and _apart(track.look, look) < SAME_PLACE and not track.is_another(look):
                track.see(look)
                unmatched.remove(track)
            elif not any(same_tile(look, x) and _on_any(look, [x]) for x in self._dismissed):
                strangers.append(look)
        missing = [track for track in unmatched if track in stirred]
        waiting, self._waiting = self._waiting, []
        differs = motion.changed(self._uncovered, now)
        arrived = []
        for look in strangers:
            staying = [t.look for t in self.tracks if t not in missing]
            surer = [t.look for t in missing if is_clear(t.look) or t.look.belief > look.belief + 2]
            nudged = next((t for t in missing if same_tile(t.look, look) and look.covered.max() < 0.5), None)
            if nudged:
                nudged.see(look)
                missing.remove(nudged)
            elif _on_any(look, staying) or (not is_clear(look) and _on_any(look, surer)):
                continue
            elif patient and not is_clear(look) and not _on_any(look, waiting):
                self._waiting.append(look)
            elif look.covered.max() < 0.5 or not self._under_something(look, [], differs):
                arrived.append(look)
        self._forget(missing, arrived, differs, moving, at, patient)
        self._note_uncovered(looks, missing, now, moving)
        self.tracks += [Track(next(self._numbers), look) for look in arrived]

    def _under_something(self, look: Look, beside: list[Look], differs: Image) -> bool:
        """A lifted tile changes only its own place. An arm changes what is around it too."""
        width = float(shapes.widths(look.outline))
        bare = 1 - self._mask([look, *beside], differs, 0.5 * width)
        if motion.share(differs, self._mask([look], differs, 1.3 * width) & bare) > 0.14:
            return True
        # A tile amid others has no bare table around it, so follow the change outwards instead.
        place = self._mask([look], differs)
        beyond = motion.touching(differs, place) & bare
        return cv2.countNonZero(beyond) > 2 * cv2.countNonZero(place)

    def _forget(
        self,
        missing: list[Track],
        arrived: list[Look],
        differs: Image,
        moving: Image,
        at: float,
        patient: bool,
    ) -> None:
        """Missing tiles are remembered while something covers them."""
        gone = [track.look for track in missing]
        nothing_left = len(missing) == len(self.tracks)
        for track in missing:
            place = self._mask([track.look], differs)
            since = at if track.hidden_since is None else track.hidden_since
            nearby = self._mask([track.look], differs, float(shapes.widths(track.look.outline)))
            covered = motion.share(moving, nearby) > 0.03 or self._under_something(
                track.look, gone + arrived, differs
            )
            # The detector can lose a tile whose pixels have not changed.
            untouched = motion.share(differs, place) < 0.15
            covered = covered or (patient and not untouched and at - since < LIFTED)
            faint = nothing_left or (track.sightings < 3 and not is_clear(track.look) and not track.told)
            expired = at - since > (REMEMBERED_FAINTLY if faint else REMEMBERED)
            if _on_any(track.look, arrived) or expired or not (covered or untouched):
                self.tracks.remove(track)
            elif covered or not is_clear(track.look):
                track.hidden_since = since

    def _note_uncovered(self, seen: list[Look], missing: list[Track], now: Image, moving: Image) -> None:
        """While an arm may be in the picture, only places that were just seen clear of it are kept."""
        if (
            any(t.hidden_since is not None for t in self.tracks)
            or cv2.countNonZero(moving) > moving.size / 200
        ):
            clear = [look for look in seen if look.covered.max() < 0.3]
            clear += [track.look for track in missing if track not in self.tracks]
            now = np.where(self._mask(clear, now)[..., None], now, motion.relit(self._uncovered, now))
        self._uncovered = now


def _on_any(look: Look, others: list[Look]) -> bool:
    return any(
        _near(look.outline, x.outline) and shapes.shared_area(look.outline, x.outline) > 0.35 for x in others
    )


def _near(a: Floats, b: Floats) -> bool:
    return bool(np.abs(a[0] - b[0]).max() < 3 * np.abs(a[0] - a[2]).max())


def _apart(a: Look, b: Look) -> float:
    return float(shapes.apart(a.outline, b.outline))
