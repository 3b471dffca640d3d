"""Teaching a set from one photo: a question for each group of halves that look alike, and then a trial."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lastbone.camera.alike import alike_groups
from lastbone.camera.arrays import Floats
from lastbone.camera.infer import half_chances, likeliest, tile_chances
from lastbone.camera.learning import confirmed, fit, read_at
from lastbone.camera.photo import Photo
from lastbone.camera.pipeline import Camera
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.likeness import likeness
from lastbone.camera.reading import Alike, Half, Reading, Trial
from lastbone.camera.seen import NUMBERS

# The tiles are tried in this many lots, each by a profile that was taught from the other lots.
LOTS = 4


def groups_to_name(
    camera: Camera, photo: Photo, reading: Reading, top: int | None = None
) -> tuple[Alike, ...]:
    """At most one group for each number of the set, in order of the number that each seems to show."""
    placed, outlines = _placed(photo, reading)
    if not placed:
        return ()
    reader = HalfReader(photo, camera.networks)
    tiles = replace(read_at(reader, outlines), outline=outlines)
    chances, faces = half_chances(tiles, reader.printing), tiles.faces.reshape(-1, NUMBERS, 5)
    groups = []
    for members in alike_groups(reader, tiles, camera.fitted, NUMBERS if top is None else top + 1):
        number = int(np.log(chances[members] + 1e-3).sum(0).argmax())
        halves = (Half(placed[n // 2], n % 2, int(faces[n, number].argmax()) % 4) for n in members)
        groups.append(Alike(number, tuple(halves)))
    return tuple(sorted(groups))


def named(reading: Reading, groups: Sequence[Alike]) -> Reading:
    """The reading once each group's `number` is a person's word."""
    numbers = {(half.tile, half.end): group.number for group in groups for half in group.halves}
    for n in {tile for tile, _ in numbers}:
        first, second = reading.tiles[n].values
        reading = reading.with_values(n, (numbers.get((n, 0), first), numbers.get((n, 1), second)))
    return reading


def trial(camera: Camera, photo: Photo, reading: Reading) -> Trial:
    """How many of a confirmed reading's tiles are read right untaught, and when taught from the others."""
    placed, outlines = _placed(photo, reading)
    if len(placed) < 2:
        return Trial(0, 0, 0)
    values, untaught = np.array([reading.tiles[n].values for n in placed]), HalfReader(photo, camera.networks)
    taught, lots = confirmed(untaught, outlines, values), np.arange(len(placed)) % LOTS

    def right(reader: HalfReader, lot: Floats) -> int:
        tiles = read_at(reader, outlines[lot])
        tiles = replace(tiles, likeness=likeness(reader, tiles, camera.fitted))
        return int((np.array(likeliest(tile_chances(tiles, reader.printing))) == values[lot]).all(1).sum())

    before = sum(right(untaught, lots == n) for n in set(lots))
    after = sum(right(replace(untaught, profile=fit(taught[lots != n])), lots == n) for n in set(lots))
    return Trial(len(placed), before, after)


def _placed(photo: Photo, reading: Reading) -> tuple[list[int], Floats]:
    placed = [n for n, tile in enumerate(reading.tiles) if tile.corners]
    return placed, np.array([reading.tiles[n].corners for n in placed]) * photo.size[0] / reading.size[0]
