"""Guesses at tiles that the detector missed: beside those it found, wherever a face still shows."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.looks import Candidate, Look
from lastbone.camera.read.halves import FACE, HalfReader, Sight, sight_outlines
from lastbone.camera.read.sifting import sifted
from lastbone.camera.showing import bare, fair, nearest_sizes, patches_in, shown, sides_of

ROUNDS = 4
GUESSES_A_ROUND = 48
# Log odds. A tile believed this much is not asked to make room.
SETTLED = 5
# The reader's chance that each half is a face, under which an outline may be askew.
SOUND = 0.8
# In tile widths: a guess this near to an earlier one is not made.
TRIED = 0.12
# With no seam to stop at, the detector's outline often runs on into the next tile.
SHORTER = 0.85
_ACROSS = shapes.UNIT[:, ::-1] * (-1, 1)
# Where another tile may lie, in a tile's own units: on one of its halves, beside, within or against it.
_MOVES = np.array(
    [shapes.UNIT + np.array(way) for way in ((0, -2), (0, -1), (0, 1), (0, 2), (-1, 0), (1, 0))]
    + [shapes.UNIT * (1, SHORTER) + (0, end * (1 - SHORTER)) for end in (-1, 1)]
    + [
        _ACROSS + np.array([x, y])
        for x in (-1.5, -0.5, 0, 0.5, 1.5)
        for y in (-1.5, -0.5, 0, 0.5, 1.5)
        if 1 <= abs(x) + abs(y) <= 2
    ]
)


def with_guesses(
    reader: HalfReader, looks: list[Look], sights: list[Sight], weighed: Callable[[list[Sight]], list[Sight]]
) -> list[Sight]:
    """Each round starts from what the last one found, so a run of missed tiles is followed to its end."""
    tried = sight_outlines([sight for sight in sights if sight.belief > -2 and _sound(sight)])
    for _ in range(ROUNDS):
        tiles = sifted(sights)[0]
        wanted = _wanted(looks, tiles, tried) if tiles else []
        if not wanted:
            break
        tried = np.concatenate([tried, [guess.outline for guess in wanted]])
        sights = weighed(sights + reader.read(wanted))
        near = [sight for sight in sights[-len(wanted) :] if sight.worth > -3]
        if not near:
            break
        # With no edges to go by, the reader's correction can be worse than the guess, so both are kept.
        as_guessed = [replace(sight, outline=sight.found.outline) for sight in near]
        corrected = reader.read([sight.found for sight in near], sight_outlines(near))
        sights = weighed(sights + as_guessed + corrected)
    return sights


def _sound(sight: Sight) -> bool:
    """An outline with a half that the reader takes for no face explains nothing yet."""
    return bool(sight.belief > SETTLED or sight.kinds[:, FACE].min() > SOUND)


def _wanted(looks: list[Look], tiles: list[Sight], tried: Floats) -> list[Candidate]:
    read = sight_outlines(tiles)
    good = [look for look, saw in zip(looks, fair(looks, shapes.sizes(read)), strict=True) if saw.any()]
    sound = np.array([_sound(tile) for tile in tiles])
    places = patches_in(good, [bare(look, read[sound]) for look in good])
    places = places[sides_of(places).min(1) > 0.45 * nearest_sizes(places, read)]
    if not len(places):
        return []
    settled = np.array([tile.belief > SETTLED for tile in tiles])
    apart = np.linalg.norm(places.mean(1)[:, None] - read.mean(1), axis=2) / shapes.widths(read)
    seeds = np.flatnonzero((apart.min(0) < 3.5) | ~settled)
    moved = [shapes.transform(_MOVES, shapes.tile_to_image(read[n])) for n in seeds]
    outlines = np.concatenate([_tile_sized(places, read[apart.argmin(1)]), *moved])
    like = np.concatenate([apart.argmin(1), seeds.repeat(len(_MOVES))])
    seen = shown(good, [look.shows for look in good], outlines).max(0)
    shows = seen.reshape(len(outlines), 2, -1).mean(2).min(1)
    on = shapes.overlaps(outlines, read)
    promise = (shows - 0.3 * on.sum(1)) * (shows > 0.3) * (on[:, settled].sum(1) < 0.2)
    wanted: list[Candidate] = []
    for n in np.argsort(-promise)[: (promise > 0).sum()]:
        if len(wanted) < GUESSES_A_ROUND and shapes.apart(outlines[n], tried).min(initial=1) > TRIED:
            wanted.append(Candidate(outlines[n], 0, 0, tiles[like[n]].found.standing, float(shows[n])))
            tried = np.concatenate([tried, outlines[n, None]])
    return wanted


def _tile_sized(boxes: Floats, neighbours: Floats) -> Floats:
    """For each box, a tile in its middle and along its length, in the perspective of its neighbour."""
    axes, sides = shapes.axes(neighbours), boxes[:, [1, 3]] - boxes[:, :1]
    ways = sides @ np.linalg.inv(axes) @ np.array([1, 1j])
    along = np.take_along_axis(ways, abs(ways).argmax(1)[:, None], 1)
    corners = shapes.UNIT @ np.array([1, 1j]) * along / abs(along) / 1j
    outlines: Floats = np.stack([corners.real, corners.imag], -1) @ axes + boxes.mean(1, keepdims=True)
    return outlines
