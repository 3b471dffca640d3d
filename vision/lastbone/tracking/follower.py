"""Decides which part of which frame is worth reading, and says what has changed there.

It remembers pictures, and no tiles: the round in play tells it where those are.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.align import align, is_clear, paired, prints_of
from lastbone.camera.arrange.positions import SURELY_STANDING
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import BEST_SIZE
from lastbone.camera.looks import look_at
from lastbone.camera.patches import sides_of
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Camera
from lastbone.camera.profile import Profile
from lastbone.camera.read import read
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.sifting import CROWDED, believed
from lastbone.camera.seen import FACE, Places, Seen, Sights
from lastbone.tracking import motion

# In seconds. Frames closer than the first are skipped, and a place must be still for the second, so that
# neither a fast camera nor one that repeats its frames makes a moving hand look still.
BETWEEN_FRAMES, SETTLING = 0.09, 0.25
# People keep moving at a table, so it is read now and then even if it never goes still.
BUSY_READS, RESTING = 0.5, 1.5
# The whole is read again this long after a part, and much later if nothing has stirred.
FULL_READS, IDLE_READS = 15.0, 120.0
REMEMBERED, REMEMBERED_FAINTLY = 45.0, 6.0
# A sleeve the colour of the cloth looks like bare table, until it moves.
LIFTED = 0.4
# The share of a half that is out of sight, and of a tile that lies on another.
HIDDEN, ON = 0.2, 0.35
# In tile widths: a tile that has moved less is where it was.
STAYED = 0.3


class Glimpse(NamedTuple):
    """Unless it is `whole`, it has only the tiles that are news, and the places now covered or bare."""

    seen: Seen
    whole: bool = False


class Follower:
    """Not safe for two threads at once."""

    def __init__(self, camera: Camera, profile: Profile | None = None) -> None:
        self._camera, self._profile = camera, profile
        # A thumbnail of the table as each part of it last looked with no tile there. It outlasts a round.
        self._cloth: Floats = np.zeros((3, 0, 0))
        self.start_again()

    def start_again(self) -> None:
        """The next frame is read whole."""
        # Thumbnails: the last frame; the table as last read; and as it was before anything hid a tile.
        self._previous = self._read = np.zeros((3, 0, 0))
        self._uncovered: Floats | None = None
        self._size = 0, 0
        self._stirred_at: Floats = np.zeros((0, 0))
        self._calm_at: Floats = np.zeros((0, 0))
        self._seen_at = self._read_at = self._fully_read_at = self._moved_at = -np.inf
        self._places, self._waiting = Places(), Sights()
        self._covered_since: dict[tuple[int, ...], float] = {}
        self.resting = False

    def see(self, photo: Photo, at: float, known: Sights | None, still: bool = False) -> Glimpse | None:
        """For the frame of time `at`, if it is worth reading. A `still` stands alone, and is read whole.

        `known` are the table's tiles, or None if nobody knows where they are in this camera's picture.
        """
        if not still and 0 <= at - self._seen_at < BETWEEN_FRAMES:
            return None
        resized = self._size not in ((0, 0), photo.size)
        restless, shaking = self._watch(photo, at, still)
        now, unsettled = self._previous, restless & ~shaking
        settled = motion.changed(self._read, now) & ~unsettled
        width = float(np.median(shapes.widths(known.outline))) if known else max(photo.size) / 50
        tile_area = 2 * (width * now.shape[2] / photo.size[0]) ** 2
        busy, worth_reading = restless.sum() > tile_area, settled.sum() > tile_area / 12
        self._moved_at = at if busy else self._moved_at
        hidden = known[[_key(o) in self._covered_since for o in known.outline]] if known else Sights()
        # A sleeve the colour of the cloth can leave with no stir.
        arms = self._places.only("arm")
        unfinished = self._waiting or (
            (hidden or arms) and self._read_at < self._moved_at + REMEMBERED_FAINTLY + 1
        )
        self.resting = at - self._moved_at > RESTING and not (unfinished or worth_reading or restless.any())
        due = at - self._read_at > (0 if worth_reading and not busy else BUSY_READS)
        wait = FULL_READS if self._read_at > self._fully_read_at else IDLE_READS
        overdue = still or (at - self._fully_read_at > wait and not busy)
        if not (overdue or (due and (worth_reading or unfinished))):
            return None
        area = motion.grown(settled, 2) | self._mask(
            np.vstack([x.outline for x in (hidden, self._waiting, arms)])
        )
        stirred = self._shares(area, known or Sights()) > 0.1
        if overdue or not known or stirred.sum() > max(3, 0.6 * len(known)):
            seen, stirred[:], self._fully_read_at = self._camera.see(photo, self._profile), True, at
        else:
            seen = self._part(photo, area, width)
        seen = _to_scale(seen, known or Sights())
        backs, self._places = seen.places.only("back"), seen.places[seen.places.kind != "back"]
        # A camera that is held by hand never settles, so there a tile must be seen twice in one place.
        tiles, moving = seen.tiles, self._shares(restless, seen.tiles) >= 0.25
        i, j, turned = paired(self._waiting.outline, tiles.outline).T
        moving[j] &= ~(is_clear(tiles[j]) & _agree(self._waiting[i], tiles[j].turned(turned == 1)))
        # A look that stands alone must not pass over a tile that is still being put down.
        unread = tiles.outline[moving & still]
        places = Places.joined(self._places, Places.of("unread", unread, np.ones(len(unread))))
        seen = replace(seen, tiles=tiles[~moving], places=places)
        self._read, self._read_at = np.where(unsettled, motion.relit(self._read, now), now), at
        if known is None or resized or (stirred.all() and _is_bumped(known, seen)):
            self._uncovered, self._covered_since, self._waiting = now, {}, Sights()
            glimpse = Glimpse(seen, whole=True)
        else:
            seen, faceless = self._with_lost(photo, seen, known[stirred], restless)
            glimpse = Glimpse(self._news(seen, backs, faceless, known, stirred, restless, patient=not still))
        self._waiting = Sights.joined(self._waiting, tiles[moving & is_clear(tiles)])
        if not busy and not seen.places.only("arm"):
            self._note_cloth(np.vstack([x.outline for x in (tiles, backs, known or tiles)]), restless)
        return glimpse

    def _watch(self, photo: Photo, at: float, still: bool) -> tuple[Floats, Floats]:
        """Masks of what has just moved, and of what has been moving for some time."""
        now = motion.thumbnail(photo)
        if photo.size != self._size or at < self._seen_at:
            self.start_again()
            self._size, self._previous, self._read = photo.size, now, now
            self._stirred_at, self._calm_at = (
                np.full(now.shape[1:], -np.inf),
                np.full(now.shape[1:], float(at)),
            )
        # No frames may come while the table rests, so what was calm in the last was calm until now.
        self._calm_at[self._stirred_at + SETTLING <= self._seen_at] = at
        if not still:
            self._stirred_at[motion.grown(motion.changed(self._previous, now), 3)] = at
        restless, self._previous, self._seen_at = at - self._stirred_at < SETTLING, now, at
        self._calm_at[~restless] = at
        return restless, at - self._calm_at > 2 * SETTLING

    def _note_cloth(self, tiles: Floats, restless: Floats) -> None:
        now = self._previous
        before = motion.relit(self._cloth, now) if self._cloth.shape == now.shape else np.zeros_like(now)
        self._cloth = np.where(self._mask(tiles, 0.3) | restless, before, now)

    def _mask(self, outlines: Floats, grow: float = 0) -> Floats:
        shape = self._stirred_at.shape
        return motion.covering(outlines * shape[1] / self._size[0], shape, grow)

    def _shares(self, mask: Floats, things: Sights | Places) -> Floats:
        """How much of each lies in a mask."""
        points = shapes.probes(things.outline) * mask.shape[1] / self._size[0]
        x, y = np.moveaxis(points.astype(int).clip(0, np.array(mask.shape[::-1]) - 1), -1, 0)
        return np.asarray(mask[y, x].mean(1))

    def _part(self, photo: Photo, area: Floats, width: float) -> Seen:
        """The tiles in the area, and the other places of the whole picture."""
        cells = np.argwhere(area)[:, ::-1] * photo.size[0] / area.shape[1]
        box = cells.min(0, initial=1e9) - 3 * width, cells.max(0, initial=0) + 3 * width
        if not len(cells):
            return Seen(photo.size, places=self._places)
        look = look_at(photo, self._camera.networks, box, 1.1 * BEST_SIZE / width)
        seen = read(HalfReader(photo, self._camera.networks, self._profile), self._camera.fitted, [look])
        places = Places.joined(
            self._places[(self._shares(area, self._places) == 0) & (self._places.kind != "arm")],
            seen.places[self._shares(area, seen.places) > 0],
        )
        return replace(seen, tiles=seen.tiles[self._shares(area, seen.tiles) > 0.05], places=places)

    def _with_lost(self, photo: Photo, seen: Seen, known: Sights, restless: Floats) -> tuple[Seen, Floats]:
        """Also looks where tiles were, since history can split a chain that shows no seams.

        It gives too the outlines at which that found no face at all.
        """
        found = seen.tiles
        lost = known[np.delete(np.arange(len(known)), paired(known.outline, found.outline)[:, 0])]
        if not (lost := lost[self._shares(restless, lost) < 0.25]):
            return seen, lost.outline
        again = believed(
            HalfReader(photo, self._camera.networks, self._profile).read(lost), self._camera.fitted
        )
        faceless = lost.outline[again.kinds[..., FACE].max(1) < 0.5]
        i, j, turned = paired(lost.outline, again.outline).T
        again = again[j][is_clear(again[j]) & _agree(lost[i], again[j].turned(turned == 1))]
        # An old outline that lies across clear tiles, and leaves parts of them over, was the wrong one.
        across = shapes.overlaps(found.outline, again.outline)
        halved = is_clear(found) & (across.sum(1) > ON) & (across.sum(1) < 1 - ON)
        again = again[across[halved].sum(0) < 1 - ON]
        again = replace(again, features=again.features[..., :0])
        kept = found[shapes.overlaps(found.outline, again.outline).sum(1) < ON]
        return replace(seen, tiles=Sights.joined(again, kept)), faceless

    def _news(
        self,
        seen: Seen,
        backs: Places,
        faceless: Floats,
        known: Sights,
        stirred: Floats,
        restless: Floats,
        patient: bool,
    ) -> Seen:
        tiles, at, now = seen.tiles, self._seen_at, self._previous
        differs = motion.changed(now if self._uncovered is None else self._uncovered, now)
        # What shows of a half-covered tile tells nothing of it.
        whole = tiles.covered.max(1) < HIDDEN
        on_known = shapes.overlaps(tiles.outline, known.outline[known.covered.max(1) < HIDDEN]).sum(1) > ON
        tiles = tiles[whole | ~on_known]
        i, j, turned = paired(known.outline, tiles.outline).T
        strange = np.ones(len(tiles), bool)
        strange[j] = False
        # A doubtful stranger must be seen twice.
        again = shapes.overlaps(tiles.outline, self._waiting.outline).sum(1) > ON
        held = strange & ~is_clear(tiles) & ~again & patient
        news = ~held
        news[j] = ~(is_clear(known[i]) & _agree(known[i], tiles[j].turned(turned == 1)))
        news[j] |= shapes.apart(known.outline[i], tiles.outline[j]) > 0.15
        self._waiting, stirred[i] = tiles[held], False

        missing, arrived = known[stirred], tiles[strange & ~held & is_clear(tiles)]
        beside, arms = (
            np.vstack([missing.outline, tiles.outline[strange], backs.outline]),
            seen.places.only("arm"),
        )
        replaced = shapes.overlaps(missing.outline, np.vstack([arrived.outline, backs.outline])).sum(1) > ON
        replaced |= (
            shapes.overlaps(missing.outline, tiles.outline[is_clear(tiles)]).max(1, initial=0) > CROWDED
        )
        armed = shapes.overlaps(missing.outline, arms.outline).sum(1) > ON
        # The detector can lose a tile whose pixels have not changed.
        untouched = (self._shares(differs, missing) < 0.15) & (self._uncovered is not None)
        untouched &= shapes.overlaps(missing.outline, faceless).sum(1) < ON
        since = np.array([self._covered_since.get(_key(outline), at) for outline in missing.outline])
        covered = armed | (patient & ~untouched & (at - since < LIFTED)) | (untouched & ~is_clear(missing))
        bare_table = ~self._mask(beside, 0.5)
        for n in np.flatnonzero(~covered & ~untouched & ~replaced):
            covered[n] = self._is_under_something(missing.outline[[n]], bare_table, differs, restless)
        faint = ~is_clear(missing) | (len(missing) == len(known))
        covered &= (
            ~replaced
            & (missing.standing < SURELY_STANDING)
            & (at - since <= np.where(faint, REMEMBERED_FAINTLY, REMEMBERED))
        )
        bare = ~covered & ~(untouched & is_clear(missing) & ~replaced)
        if bare.sum() > len(known) / 2:
            bare[:], covered[:] = True, False
        self._covered_since = dict(zip(map(_key, missing.outline[covered]), since[covered], strict=True))

        # While an arm may be in the picture, only the places that were just seen clear of it are kept.
        if self._uncovered is not None and (covered.any() or arms or restless.mean() > 0.01):
            clear = self._mask(np.vstack([tiles.outline[is_clear(tiles)], missing.outline[bare]]))
            now = np.where(clear, now, motion.relit(self._uncovered, now))
        self._uncovered = now
        fates = (
            Places.of("covered", missing.outline[covered], np.ones(covered.sum())),
            Places.of("bare", missing.outline[bare], np.ones(bare.sum())),
        )
        return replace(seen, tiles=tiles[news], places=Places.joined(seen.places, *fates))

    def _is_under_something(self, outline: Floats, bare: Floats, differs: Floats, restless: Floats) -> bool:
        """A lifted tile changes only its own place. An arm changes what is around it too."""
        place, around = self._mask(outline), self._mask(outline, 1.3)
        if motion.share(restless, around) > 0.1:
            return True
        now, cloth = self._previous, self._cloth
        if cloth.shape == now.shape and motion.share(motion.changed(cloth, now), place) < 0.1:
            return False
        if motion.is_cloth(now, place, self._mask(outline, 5) & bare & ~differs):
            return False
        if motion.share(differs, around & bare) > 0.14:
            return True
        # A tile amid others has no bare table around it, so follow the change outwards instead.
        return motion.reaches(differs, place, bare, 2 * int(place.sum()))


def _to_scale(seen: Seen, known: Sights) -> Seen:
    """From above, a thing that is many times the size of the tiles is a pattern on the cloth."""
    tiles, places = seen.tiles, seen.places
    if len(usual := tiles if len(tiles) > 4 else known) < 3:
        return seen
    most = 3 * np.median(usual.size)
    huge = (places.kind == "unread") & (sides_of(places.outline).min(1) > most)
    return replace(seen, tiles=tiles[tiles.size < most], places=places[~huge])


def _key(outline: Floats) -> tuple[int, ...]:
    return tuple(outline.mean(0).round().astype(int).tolist())


def _agree(these: Sights, those: Sights) -> Floats:
    return np.asarray((prints_of(these) == prints_of(those)).all(1))


def _is_bumped(known: Sights, seen: Seen) -> bool:
    """Whether the tiles are still there, but elsewhere in the picture."""
    i, j, turned = paired(known.outline, seen.tiles.outline).T
    near = shapes.apart(known.outline[i], seen.tiles.outline[j]) < STAYED
    stayed = (near & _agree(known[i], seen.tiles[j].turned(turned == 1))).sum()
    found = align(Seen(seen.size, known), seen, growing=True) if stayed < 0.6 * len(known) else None
    if found is None or len(found.pairs) <= max(1, stayed + 1, len(known) / 2):
        return False
    # An arm that hides some tiles, and shades others, has not moved them.
    before, now = known.outline[found.pairs[:, 0]], seen.tiles.outline[found.pairs[:, 1]]
    return bool(np.median(shapes.apart(before, now)) > STAYED)
