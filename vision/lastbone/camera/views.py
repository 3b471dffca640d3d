"""Several photos of one hand, made into one reading by where the tiles lie. Needs no network.

Tiles that two photos share show how one picture maps onto the other. Each place then counts once, and is told
by the photo that saw it best, so a tile cut by one photo's edge is neither misread nor counted twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game.tiles import Tile

# In tile widths: how far apart two photos may put the same tile's corners.
SAME_PLACE = 0.55
# Log odds that two photos overlap in some way, from a place where both have a tile or only one has.
SAME_TILE, SAME_HALF, UNSURE, CONTRADICTED, UNSEEN = 6.0, 2.0, 0.5, -6.0, -2.5
MOST_GUESSES = 60


@dataclass(frozen=True)
class Pooled:
    """For each tile of `reading`, `sources` has every (photo, index there) that shows it, best first."""

    reading: Reading
    sources: tuple[tuple[tuple[int, int], ...], ...]


def pooled(readings: Sequence[Reading]) -> Pooled:
    """Each tile and doubt says which `photo` it belongs to. Tiles that a person added are kept."""
    maps = {
        (a, b): found
        for b in range(len(readings))
        for a in range(b)
        if (found := _mapped(readings[a], readings[b]))
    }
    places = {(k, n): [(k, n)] for k, reading in enumerate(readings) for n in range(len(reading.tiles))}
    for (a, b), (_, pairs) in maps.items():
        for i, j in pairs:
            if not {k for k, _ in places[a, i]} & {k for k, _ in places[b, j]}:
                both = places[a, i] + places[b, j]
                places |= dict.fromkeys(both, both)

    def seen(source: tuple[int, int]) -> SeenTile:
        return replace(_of_its_own(readings[source[0]].tiles[source[1]]), photo=source[0])

    def quality(source: tuple[int, int]) -> tuple[bool, float]:
        return not seen(source).doubts, seen(source).confidence

    def scrap(source: tuple[int, int]) -> bool:
        """A doubtful outline that matched nothing, on what another photo shows whole."""
        tile = seen(source)
        unmatched = len(places[source]) == 1 and tile.doubts and tile.corners
        return bool(unmatched) and _explained(np.array(tile.corners), source[0], readings, maps, 0.65)

    kept = [place for source, place in places.items() if not scrap(source)]
    sources = tuple(dict.fromkeys(tuple(sorted(place, key=quality, reverse=True)) for place in kept))
    tiles = tuple(_agreed([seen(source) for source in place]) for place in sources)
    doubts = [
        replace(doubt, photo=k)
        for k, reading in enumerate(readings)
        for doubt in reading.doubts
        if not (
            doubt.places
            and all(_explained(np.array(place), k, readings, maps, 0.4) for place in doubt.places)
        )
    ]
    if all(doubt.advice for doubt in doubts) and not any(tile.doubts for tile in tiles):
        doubts = []
    groups = (Group("hand", tuple(range(len(tiles)))),) if tiles else ()
    return Pooled(Reading(readings[0].size, tiles, groups=groups, doubts=tuple(doubts)), sources)


def _of_its_own(tile: SeenTile) -> SeenTile:
    """Its twin may have been a cut tile, misread. Repeats are counted again once the photos are one."""
    return replace(tile, doubts=tuple(doubt for doubt in tile.doubts if doubt.kind != "repeated"))


def _agreed(views: list[SeenTile]) -> SeenTile:
    best, name = views[0], Tile.of(views[0].values)
    rivals = tuple(view.values for view in views if not view.doubts and Tile.of(view.values) != name)
    # Only a person's word has a confidence of 1.
    if rivals and best.confidence < 1:
        return replace(best, confidence=0.5, doubts=(Doubt("hard-to-read", (name,)),), alternatives=rivals)
    return best


Map = tuple[Floats, list[tuple[int, int]]]


def _mapped(first: Reading, second: Reading) -> Map | None:
    """The homography from the second photo to the first, and the tiles that it pairs, if they share any."""
    views = _Views(first, second)
    best, found = SAME_HALF, None
    for pair in views.guesses():
        pairs = [pair]
        for _ in range(4):
            homography = views.fitted(pairs)
            if (wider := views.paired(homography)) == pairs or not wider:
                break
            pairs = wider
        if (odds := views.odds(homography, pairs)) > best:
            best, found = (
                odds,
                (homography, [(views.indexes[0][i], views.indexes[1][j]) for i, j, _ in pairs]),
            )
    return found


# A tile of each photo, and whether one has its other end first.
Pair = tuple[int, int, int]


class _Views:
    def __init__(self, *readings: Reading) -> None:
        self.sizes = [reading.size for reading in readings]
        self.indexes = [[n for n, tile in enumerate(reading.tiles) if tile.corners] for reading in readings]
        tiles = [[_of_its_own(tile) for tile in reading.tiles if tile.corners] for reading in readings]
        self.outlines = [np.reshape([tile.corners for tile in each], (-1, 4, 2)) for each in tiles]
        self.sure = [np.array([not tile.doubts for tile in each], bool) for each in tiles]
        a, b = (np.reshape([tile.values for tile in each], (-1, 2)) for each in tiles)
        same = np.stack([(a[:, None] == b).sum(2), (a[:, None] == b[:, ::-1]).sum(2)], -1)
        both_sure = (self.sure[0][:, None] & self.sure[1])[..., None]
        self.agreement = np.select(
            [same == 2, both_sure, same == 1], [SAME_TILE, CONTRADICTED, SAME_HALF], UNSURE
        )
        # A person may have named a tile either way round.
        self.agreement[(same.max(2) == 2)[..., None] & (same < 2)] = SAME_HALF

    def guesses(self) -> list[Pair]:
        likely = np.argwhere(self.agreement >= SAME_HALF)
        order = np.argsort(-self.agreement[tuple(likely.T)], kind="stable")[:MOST_GUESSES]
        return [(i, j, turned) for i, j, turned in likely[order].tolist()]

    def fitted(self, pairs: list[Pair]) -> Floats:
        """Perspective is allowed only as far as the tiles show it."""
        to = np.vstack([self.outlines[0][i] for i, _, _ in pairs])
        start = np.vstack([np.roll(self.outlines[1][j], 2 * turned, 0) for _, j, turned in pairs])
        weights = np.repeat([1 if self.sure[0][i] and self.sure[1][j] else 0.3 for i, j, _ in pairs], 8)
        units = [_unit(points, self.outlines[k]) for k, points in enumerate((to, start))]
        (u, v), (x, y) = shapes.transform(to, units[0]).T, shapes.transform(start, units[1]).T
        one, zero = np.ones_like(x), np.zeros_like(x)
        rows = np.stack(
            [x, y, one, zero, zero, zero, -x * u, -y * u, zero, zero, zero, x, y, one, -x * v, -y * v], 1
        )
        system = np.vstack([rows.reshape(-1, 8) * weights[:, None], np.eye(8)[6:] * 1.5])
        fit = np.linalg.lstsq(system, np.append(np.column_stack([u, v]).ravel() * weights, (0, 0)))[0]
        homography: Floats = np.linalg.inv(units[0]) @ np.append(fit, 1).reshape(3, 3) @ units[1]
        return homography

    def paired(self, homography: Floats) -> list[Pair]:
        moved, mine = shapes.transform(self.outlines[1], homography), self.outlines[0]
        either = np.stack([moved, np.roll(moved, 2, 1)], 1)
        apart = (
            np.linalg.norm(mine[:, None, None] - either, axis=-1).mean(-1)
            / shapes.widths(mine)[:, None, None]
        )
        pairs: list[Pair] = []
        for i, j, turned in sorted(
            np.argwhere(apart < SAME_PLACE).tolist(), key=lambda pair: apart[tuple(pair)]
        ):
            if all(i != other[0] and j != other[1] for other in pairs):
                pairs.append((i, j, turned))
        return sorted(pairs)

    def odds(self, homography: Floats, pairs: list[Pair]) -> float:
        """A sure tile counts against a map that puts it well inside the other photo, on nothing."""
        unseen = 0
        for k, there in enumerate((np.linalg.inv(homography), homography)):
            moved = shapes.transform(self.outlines[k], there)
            margin = shapes.widths(moved)[:, None, None] / 2
            inside = ((moved > margin) & (moved < self.sizes[1 - k] - margin)).all((1, 2)) & self.sure[k]
            unseen += np.delete(inside, [pair[k] for pair in pairs]).sum()
        return float(sum(self.agreement[pair] for pair in pairs) + UNSEEN * unseen)


def _unit(points: Floats, outlines: Floats) -> Floats:
    """The map that centres these points, and measures in tile widths."""
    (x, y), width = points.mean(0), np.median(shapes.widths(outlines))
    return np.array([[1 / width, 0, -x / width], [0, 1 / width, -y / width], [0, 0, 1]])


def _explained(
    place: Floats, photo: int, readings: Sequence[Reading], maps: dict[tuple[int, int], Map], share: float
) -> bool:
    """Whether another photo shows whole tiles on this `share` of the place."""
    for (a, b), (homography, _) in maps.items():
        if photo in (a, b):
            there = shapes.transform(place, homography if photo == b else np.linalg.inv(homography))
            whole = [
                tile.corners for tile in readings[a + b - photo].tiles if tile.corners and not tile.doubts
            ]
            if shapes.overlaps(there[None], np.reshape(whole, (-1, 4, 2))).sum() > share:
                return True
    return False
