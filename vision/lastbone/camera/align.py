"""Lays one picture over another, by the tiles that both show."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.seen import Seen, Sights

# In tile widths: how far apart two pictures may put the same tile's corners.
SAME_PLACE = 0.55
# Log odds that two pictures overlap in some way, from a place where both have a tile or only one has.
AGREED, HALF_AGREED, UNSURE, CONTRADICTED, UNSEEN = 6.0, 2.0, 0.5, -6.0, -2.5
MOST_GUESSES, MOST_STEPS = 40, 8


@dataclass(frozen=True, eq=False)
class Alignment:
    """`homography` takes the second picture to the first. Each row of `pairs` is a tile of the first, the
    one in its place in the second, and whether that has its other half first.
    """

    homography: Floats
    pairs: Floats


def is_clear(tiles: Sights) -> Floats:
    """Whether each is surely a whole tile, and plain to read but for which way up a 6 or 9 is."""
    legible = (_upright(tiles).max(-1) > 0.95) & (tiles.covered < 0.2)
    return np.asarray(legible.all(-1) & (tiles.belief > 1) & (tiles.outside == 0))


def prints_of(tiles: Sights) -> Floats:
    """The likeliest value of each half, with a numeral 9 as a 6: one picture cannot tell those apart."""
    return np.asarray(_upright(tiles).argmax(2))


def _upright(tiles: Sights) -> Floats:
    values = tiles.values
    upturned = np.exp(tiles.faces[..., 9, :4]).sum(-1)
    values[..., 6] += upturned
    values[..., 9] -= upturned
    return values


def align(first: Seen, second: Seen, growing: bool = False) -> Alignment | None:
    """None if they share no tiles. With `growing`, tiles may have been put down between the two."""
    if not first.tiles or not second.tiles:
        return None
    views = _Views(first, second)
    best, found, tried = HALF_AGREED, None, set[tuple[int, ...]]()
    for guess in views.guesses():
        if tuple(guess) not in tried:
            alignment = views.grown(guess[None])
            tried.update(map(tuple, alignment.pairs))
            if (odds := views.odds(alignment, growing)) > best:
                best, found = odds, alignment
    return found


def paired(first: Floats, second: Floats) -> Floats:
    """As `Alignment.pairs`, for outlines that are in one picture already."""
    widths = shapes.widths(first)
    i, j = np.nonzero(shapes.between(first, second) < SAME_PLACE * widths[:, None])
    apart = np.array(
        [np.linalg.norm(first[i] - np.roll(second[j], turn, 1), axis=2).mean(1) for turn in (0, 2)]
    )
    pairs: dict[int, tuple[int, int, int]] = {}
    taken = set()
    for n in np.argsort(apart.min(0)):
        if apart[:, n].min() < SAME_PLACE * widths[i[n]] and i[n] not in pairs and j[n] not in taken:
            pairs[i[n]] = i[n], j[n], int(apart[:, n].argmin())
            taken.add(j[n])
    return np.array(sorted(pairs.values()), int).reshape(-1, 3)


class _Views:
    def __init__(self, *seen: Seen) -> None:
        self.sizes, self.outlines = [each.size for each in seen], [each.tiles.outline for each in seen]
        self.clear = [is_clear(each.tiles) for each in seen]
        a, b = (prints_of(each.tiles) for each in seen)
        same = np.stack([(a[:, None] == b).sum(2), (a[:, None] == b[:, ::-1]).sum(2)], -1)
        both_clear = (self.clear[0][:, None] & self.clear[1])[..., None]
        self.agreement = np.select(
            [same == 2, both_clear, same == 1], [AGREED, CONTRADICTED, HALF_AGREED], UNSURE
        )

    def guesses(self) -> Floats:
        likely = np.argwhere(self.agreement >= HALF_AGREED)
        return np.asarray(likely[np.argsort(-self.agreement[tuple(likely.T)], kind="stable")[:MOST_GUESSES]])

    def grown(self, pairs: Floats) -> Alignment:
        """The tiles near those already paired show a little more of the map each time."""
        for _ in range(MOST_STEPS):
            homography = self._fitted(pairs)
            wider = paired(self.outlines[0], shapes.transform(self.outlines[1], homography))
            if not len(wider) or np.array_equal(wider, pairs):
                break
            pairs = wider
        return Alignment(homography, pairs)

    def _fitted(self, pairs: Floats) -> Floats:
        """Perspective is allowed only as far as the tiles show it."""
        i, j, turned = pairs.T
        to, start = self.outlines[0][i], self.outlines[1][j]
        start = np.where(turned[:, None, None], np.roll(start, 2, 1), start)
        weights = np.where(self.clear[0][i] & self.clear[1][j], 1, 0.3).repeat(8)
        units = _unit(to), _unit(start)
        (u, v), (x, y) = (
            shapes.transform(each, unit).reshape(-1, 2).T
            for each, unit in zip((to, start), units, strict=True)
        )
        one, zero = np.ones_like(x), np.zeros_like(x)
        rows = np.stack(
            [x, y, one, zero, zero, zero, -x * u, -y * u, zero, zero, zero, x, y, one, -x * v, -y * v], 1
        )
        system = np.vstack([rows.reshape(-1, 8) * weights[:, None], np.eye(8)[6:] * 1.5])
        fit = np.linalg.lstsq(system, np.append(np.column_stack([u, v]).ravel() * weights, (0, 0)))[0]
        return np.asarray(np.linalg.inv(units[0]) @ np.append(fit, 1).reshape(3, 3) @ units[1])

    def odds(self, alignment: Alignment, growing: bool) -> float:
        """A clear tile counts against a map that puts it well inside the other picture, on nothing."""
        unseen = 0
        for k, there in enumerate((np.linalg.inv(alignment.homography), alignment.homography)[: 2 - growing]):
            moved = shapes.transform(self.outlines[k], there)
            margin = shapes.widths(moved)[:, None, None] / 2
            inside = ((moved > margin) & (moved < self.sizes[1 - k] - margin)).all((1, 2)) & self.clear[k]
            unseen += np.delete(inside, alignment.pairs[:, k]).sum()
        return float(self.agreement[tuple(alignment.pairs.T)].sum() + UNSEEN * unseen)


def _unit(outlines: Floats) -> Floats:
    """The map that centres these outlines, and measures in tile widths."""
    (x, y), width = outlines.mean((0, 1)), shapes.widths(outlines).mean()
    return np.array([[1 / width, 0, -x / width], [0, 1 / width, -y / width], [0, 0, 1]])
