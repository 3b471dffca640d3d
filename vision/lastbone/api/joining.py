"""Which tiles a person may mean to join, and by which halves."""

from itertools import product

from lastbone.camera.reading import Reading, SeenTile
from lastbone.game import Joint

_NEAREST = 4


def possible_partners(reading: Reading, place: int) -> list[int]:
    """The nearest tiles in the photo, then any with a free half that matches."""
    mine = reading.tiles[place]
    others = [other for other in range(len(reading.tiles)) if other != place]
    seen = [other for other in others if mine.corners and reading.tiles[other].corners]
    seen.sort(
        key=lambda other: min(_gap(mine, a, reading.tiles[other], b) for a, b in product((0, 1), repeat=2))
    )
    free = {mine.values[half] for half in _free_halves(reading, place)}
    matching = [
        o for o in others if free & {reading.tiles[o].values[half] for half in _free_halves(reading, o)}
    ]
    return list(dict.fromkeys(seen[:_NEAREST] + matching))


def likeliest_joint(reading: Reading, a: int, b: int) -> Joint:
    """The halves that lie closest, so that a wrong play stays wrong. For a typed tile, those that match."""
    first, second = reading.tiles[a], reading.tiles[b]

    def unlikeliness(halves: tuple[int, ...]) -> float:
        if first.corners and second.corners:
            return _gap(first, halves[0], second, halves[1])
        taken = (halves[0] not in _free_halves(reading, a)) + (halves[1] not in _free_halves(reading, b))
        return 2 * taken + (first.values[halves[0]] != second.values[halves[1]])

    a_half, b_half = min(product((0, 1), repeat=2), key=unlikeliness)
    return Joint(a, a_half, b, b_half)


def _free_halves(reading: Reading, place: int) -> set[int]:
    if len(set(reading.tiles[place].values)) == 1:
        return {0, 1}
    ends = (end for joint in reading.joints for end in (joint[:2], joint[2:]))
    return {0, 1} - {half for index, half in ends if index == place}


def _gap(first: SeenTile, first_half: int, second: SeenTile, second_half: int) -> float:
    return abs(_middle(first, first_half) - _middle(second, second_half))


def _middle(seen: SeenTile, half: int) -> complex:
    corners = [complex(*corner) for corner in seen.corners]
    return sum(corners) / 8 + (corners[2 * half] + corners[2 * half + 1]) / 4
