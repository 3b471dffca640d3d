"""Follows tiles through photos taken by hand, each laid over the last by the tiles that the two share."""

from dataclasses import replace

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.photo import Photo
from lastbone.camera.seen import Sights
from lastbone.tracking import motion
from lastbone.tracking.motion import covering, shared_area
from lastbone.tracking.tracks import Track, is_clear, same_tile, values_of

# In tile widths.
SAME_PLACE = 0.6
PHOTOS_REMEMBERED = 2
# A place is bare if this share of the cloth is within so many levels of its colour.
CLOTH_SHARE, CLOTH_LEVELS = 0.02, 12


class Snaps:
    """Photos may be any time apart, so a hidden tile's clock is the count of them."""

    def __init__(self) -> None:
        self._count = 0
        # The colours round the tiles, in the last photo that had none of them hidden.
        self._cloth: Floats = np.zeros((0, 3))

    def see(
        self, photo: Photo, sights: list[Sights], tracks: list[Track], left_out: list[Track]
    ) -> tuple[list[Track], list[Sights]] | None:
        """The tracks that stay and the tiles that are new, or None for a photo that tells nothing."""
        self._count += 1
        move = _lay_over(tracks, sights)
        if move is None and tracks and not any(map(is_clear, sights)):
            return None
        kept, new = list[Track](), sights
        if move is not None:
            for track in (*tracks, *left_out):
                track.sight = replace(track.sight, outline=shapes.transform(track.sight.outline, move))
            wanted = [s for s in sights if not any(same_tile(s, t.sight) and _is_at(t, s) for t in left_out)]
            kept, new = self._follow(photo, wanted, tracks)
        if len(tracks) - len(kept) > max(2, len(tracks) / 2):  # another round, that starts as this one did
            kept, new = [], sights
        if sights and all(track.hidden_since is None for track in kept):
            self._cloth = _round_about(photo, sights)
        return kept, new

    def _follow(
        self, photo: Photo, sights: list[Sights], tracks: list[Track]
    ) -> tuple[list[Track], list[Sights]]:
        missing, new = list(tracks), []
        for sight in sights:
            there = (t for t in missing if _is_at(t, sight) and not t.is_another(sight))
            moved = (t for t in missing if t.recognises(sight) and is_clear(sight))
            if track := next(there, None) or next(moved, None):
                missing.remove(track)
                track.see(sight)
            else:
                new.append(sight)
        # What shows of a half-covered tile is not a new one.
        new = [sight for sight in new if is_clear(sight) or not _overlaps(sight, [t.sight for t in tracks])]
        for track in missing:
            track.hidden_since = track.hidden_since or self._count
        forgotten = self._count - PHOTOS_REMEMBERED
        hidden = [t for t in missing if not _overlaps(t.sight, new) and (t.hidden_since or 0) > forgotten]
        # A sleeve can be the colour of the cloth, so no place is trusted while any other is covered.
        small = motion.thumbnail(photo)
        if all(self._is_bare(small[_mask(photo, small, [track.sight]) > 0]) for track in hidden):
            hidden = []
        return [track for track in tracks if track in hidden or track not in missing], new

    def _is_bare(self, pixels: Image) -> bool:
        """A place outside the photo has no pixels."""
        if not len(pixels) or not len(self._cloth):
            return False
        return bool((np.abs(self._cloth - np.median(pixels, 0)).max(1) < CLOTH_LEVELS).mean() > CLOTH_SHARE)


def _lay_over(tracks: list[Track], sights: list[Sights]) -> Floats | None:
    """The map from the last photo to this one. None if too few tiles lie as they did: it is another round."""
    pairs = [(track, sight) for track in tracks for sight in sights if same_tile(track.sight, sight)]
    if not pairs:
        return None
    points = [_matching_points(old.sight, new, alone=len(pairs) == 1) for old, new in pairs]
    before, after = (np.vstack(side).astype(np.float32) for side in zip(*points, strict=True))
    reach = SAME_PLACE * float(np.median([shapes.widths(new.outline) for _, new in pairs]))
    if len(pairs) > 3 and len(before) > 7:
        move = cv2.findHomography(before, after, cv2.RANSAC, reach)[0]
    else:
        estimate = cv2.estimateAffine2D if len(before) > 3 else cv2.estimateAffinePartial2D
        move = estimate(before, after, ransacReprojThreshold=reach)[0]
        move = None if move is None else np.vstack([move, (0, 0, 1)])
    if move is None:
        return None
    apart = [shapes.apart(shapes.transform(old.sight.outline, move), new.outline) for old, new in pairs]
    enough = max(min(2, len(tracks)), min(len(tracks), sum(map(is_clear, sights))) / 2)
    return np.asarray(move) if (np.array(apart) < SAME_PLACE).sum() >= enough else None


def _matching_points(old: Sights, new: Sights, alone: bool) -> tuple[Floats, Floats]:
    """A double looks the same either way round, so it gives only its middle, unless it is all there is."""
    if len(set(values_of(old))) == 1 and not alone:
        return old.outline.mean(0, keepdims=True), new.outline.mean(0, keepdims=True)
    return old.outline, np.roll(new.outline, 2 * (values_of(old) != values_of(new)), 0)


def _is_at(track: Track, sight: Sights) -> bool:
    return bool(shapes.apart(track.sight.outline, sight.outline) < SAME_PLACE)


def _overlaps(sight: Sights, others: list[Sights]) -> bool:
    return any(shared_area(sight.outline, other.outline) > 0.35 for other in others)


def _mask(photo: Photo, small: Image, sights: list[Sights], widths: float = 0) -> Image:
    grow = widths * float(np.median([shapes.widths(sight.outline) for sight in sights]))
    return covering([sight.outline for sight in sights], small.shape, small.shape[1] / photo.size[0], grow)


def _round_about(photo: Photo, sights: list[Sights]) -> Floats:
    small = motion.thumbnail(photo)
    return small[_mask(photo, small, sights, 1.5) > _mask(photo, small, sights, 0.5)].astype(float)
