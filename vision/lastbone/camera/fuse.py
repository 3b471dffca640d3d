"""Pools what several pictures saw of each place, so that a tile counts once and is read from all of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.align import align, is_clear
from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.doubts import Outline, outline_of
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import jointly, tile_chances
from lastbone.camera.reading import Group, Reading
from lastbone.camera.review import nothing_found, review
from lastbone.camera.seen import NUMBERS, Places, Seen, Sights

# With this share of it on tiles that another picture shows clearly, a doubtful outline, or an unread
# place, is only a poorer view of those.
SCRAP, EXPLAINED = 0.65, 0.4


def pooled(first: Sights, second: Sights) -> Sights:
    """Row for row, with their halves in the same order. A half counts as far as it was in sight."""
    both, count = Sights.joined(first, second), len(first)
    sight = (1.001 - both.covered) ** 4 * np.where(is_clear(both), 1, 0.3)[:, None]
    merit = sight.min(1) + 0.01 * both.belief.clip(0, 9)
    share = (sight[:count] / (sight[:count] + sight[count:]))[..., None]
    faces = softmax(
        (first.faces * share[..., None] + second.faces * (1 - share[..., None])).reshape(-1, NUMBERS, 5)
    )
    return replace(
        both[np.arange(count) + count * (merit[count:] > merit[:count])],
        faces=np.log(faces + 1e-12).reshape(first.faces.shape),
        likeness=first.likeness * share + second.likeness * (1 - share),
    )


def fuse(first: Seen, second: Seen, pairs: Floats) -> Seen:
    """Two views in one picture's pixels, with `pairs` as in an `Alignment`. The first's tiles come first."""
    i, j, turned = pairs.T
    views = [first.tiles, second.tiles]
    clear = [each.outline[is_clear(each)] for each in views]

    def share_on(outlines: Floats, other: int) -> Floats:
        return np.asarray(shapes.overlaps(outlines, clear[other]).sum(1))

    kept = [is_clear(each) | (share_on(each.outline, 1 - k) < SCRAP) for k, each in enumerate(views)]
    kept[0][i], kept[1][j] = True, False
    rows = np.arange(len(first.tiles))
    rows[i] = len(first.tiles) + np.arange(len(i))
    mine = Sights.joined(first.tiles, pooled(first.tiles[i], second.tiles[j].turned(turned == 1)))[rows]
    places = (
        each.places[share_on(each.places.outline, 1 - k) < EXPLAINED]
        for k, each in enumerate((first, second))
    )
    return replace(
        first, tiles=Sights.joined(mine[kept[0]], second.tiles[kept[1]]), places=Places.joined(*places)
    )


def together(views: Sequence[Seen], fitted: Fitted, top: int | None) -> Reading:
    """Several photos of one hand. Each tile and doubt says which `photo` it is from, and is in its pixels."""
    left = {n: numbered(each, n) for n, each in enumerate(views)}
    whole, maps = left.pop(0), {0: np.eye(3)}
    while left:
        found = ((n, alignment) for n, each in left.items() if (alignment := align(whole, each)))
        n, alignment = next(found, (min(left), None))
        maps[n] = alignment.homography if alignment else apart(n)
        whole = fuse(
            whole, left.pop(n).moved(maps[n]), alignment.pairs if alignment else np.zeros((0, 3), int)
        )
    empty = tuple(
        replace(nothing_found(each).doubts[0], photo=n) for n, each in enumerate(views) if not each.tiles
    )
    if not whole.tiles:
        return Reading(whole.size, doubts=empty)
    reading = as_one_hand(whole, fitted, top)

    def back(outline: Outline, photo: int) -> Outline:
        return outline_of(shapes.transform(np.array(outline), np.linalg.inv(maps[photo])).tolist())

    tiles = (replace(tile, corners=back(tile.corners, tile.photo)) for tile in reading.tiles)
    doubts = (
        replace(each, places=tuple(back(p, each.photo) for p in each.places)) for each in reading.doubts
    )
    return replace(reading, tiles=tuple(tiles), doubts=(*doubts, *empty))


def as_one_hand(seen: Seen, fitted: Fitted, top: int | None) -> Reading:
    hand = Arrangement((Group("hand", tuple(range(len(seen.tiles)))),))
    return review(seen, jointly(tile_chances(seen.tiles, seen.printing, top)), hand, fitted, top, "hand")


def steadied(frame: Seen, others: Sequence[Seen]) -> Seen | None:
    """A frame, read with the others' help. None unless it shows every tile, and another shows each too."""
    shown = np.zeros(len(frame.tiles), bool)
    for other in others:
        if (found := align(frame, other)) is None or len(found.pairs) < len(other.tiles):
            return None
        shown[found.pairs[:, 0]] = True
        fused = fuse(frame, other.moved(found.homography), found.pairs).tiles
        if len(fused) < len(shown):
            return None
        frame = replace(frame, tiles=replace(fused, outline=frame.tiles.outline))
    return frame if shown.all() else None


def apart(n: int) -> Floats:
    """Puts a photo that overlaps no other where it cannot be mistaken for them."""
    return np.array([[1, 0, 1e5 * n], [0, 1, 0], [0, 0, 1]])


def numbered(seen: Seen, photo: int) -> Seen:
    tiles, places = seen.tiles, seen.places
    return replace(
        seen,
        tiles=replace(tiles, photo=np.full(len(tiles), photo)),
        places=replace(places, photo=np.full(len(places), photo)),
    )
