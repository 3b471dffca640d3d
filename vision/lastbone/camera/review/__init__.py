"""Step 5: the finished reading, with every reason to doubt it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, Outline
from lastbone.camera.infer import Inference
from lastbone.camera.infer.chances import NUMBERS
from lastbone.camera.photo import Photo
from lastbone.camera.read.halves import Sight
from lastbone.camera.reading import Reading, SeenTile
from lastbone.camera.review import checks
from lastbone.camera.review.glare import burnt_patches
from lastbone.game.tiles import Tile, Values

ALTERNATIVES = 3


def review(
    size: tuple[int, int],
    inferred: Inference,
    arrangement: Arrangement,
    unread: list[Sight],
    top: int | None,
    table: bool,
    photo: Photo | None,
) -> Reading:
    """Without the `photo`, as when tiles are remembered from many frames, glare is not searched for."""
    tiles = tuple(_seen_tiles(inferred, size, top))
    doubts = [Doubt("unread", places=_places(unread))] if unread else []
    unsure = bool(unread) or any(tile.confidence < checks.SURE_OF_VALUES for tile in tiles)
    doubts += checks.photo_doubts(inferred.sights, unsure)
    if table:
        doubts += checks.layout_doubts(arrangement, inferred.values)
    if photo and (burnt := burnt_patches(photo, np.array([s.outline for s in inferred.sights]), table)):
        doubts.append(Doubt("burnt-out", places=tuple(map(_points, burnt))))
    return Reading(size, tiles, arrangement.joints, arrangement.groups, arrangement.centre, tuple(doubts))


def nothing_found(size: tuple[int, int], unread: list[Sight]) -> Reading:
    return Reading(size, doubts=(Doubt("no-tiles", places=_places(unread)),))


def _seen_tiles(inferred: Inference, size: tuple[int, int], top: int | None) -> Iterator[SeenTile]:
    copies = Counter(map(Tile.of, inferred.values))
    for sight, values, chances in zip(inferred.sights, inferred.values, inferred.chances, strict=True):
        tile, confidence = Tile.of(values), float(chances[values])
        kinds = checks.tile_doubts(sight, values, confidence, size, top)
        kinds += ["repeated"] if copies[tile] > 1 else []
        doubts = tuple(Doubt(kind, (tile,), number=top or 0) for kind in kinds)
        yield SeenTile(values, confidence, _points(sight.outline), doubts, _runners_up(chances))


def _places(sights: list[Sight]) -> tuple[Outline, ...]:
    return tuple(_points(sight.outline) for sight in sights)


def _points(outline: Floats) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in outline.tolist())


def _runners_up(chances: Floats) -> tuple[Values, ...]:
    order = np.argsort(-chances, axis=None)[1 : ALTERNATIVES + 1]
    return tuple(divmod(int(n), NUMBERS) for n in order if chances.flat[n] > 1e-4)
