"""Guesses at tiles that the detector missed: beside those it found, wherever a face still shows."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Fitted
from lastbone.camera.looks import Look
from lastbone.camera.patches import fair, nearest_sizes, patches, shown, sides_of
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.sifting import believed, chosen
from lastbone.camera.seen import FACE, Candidates, Sights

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
    reader: HalfReader, looks: list[Look], sights: Sights, fitted: Fitted
) -> tuple[Sights, Floats]:
    """All the sights, and the rows of those that nothing crowds out.

    Each round starts from what the last one found, so a run of missed tiles is followed to its end.
    """
    tried = sights.outline[(sights.belief > -2) & _sound(sights)]
    tiles, rejected = chosen(sights)
    for _ in range(ROUNDS):
        if not tiles or not (wanted := _wanted(looks, sights[list(tiles)], tried)):
            break
        tried = np.concatenate([tried, wanted.outline])
        guesses = believed(Sights.joined(sights, reader.read(wanted)), fitted)[len(sights) :]
        if not (near := guesses.worth > -3).any():
            break
        # With no edges to go by, the reader's correction can be worse than the guess, so both are kept.
        as_guessed = replace(guesses, outline=wanted.outline, corrected=0 * guesses.corrected)[near]
        sights = believed(
            Sights.joined(sights, guesses[near], as_guessed, reader.read(guesses[near])), fitted
        )
        tiles, rejected = chosen(sights)
    return sights, np.array([*tiles, *rejected], int)


def _sound(sights: Sights) -> Floats:
    """An outline with a half that the reader takes for no face explains nothing yet."""
    sound: Floats = (sights.belief > SETTLED) | (sights.kinds[..., FACE].min(1) > SOUND)
    return sound


def _wanted(looks: list[Look], tiles: Sights, tried: Floats) -> Candidates:
    read, settled = tiles.outline, tiles.belief > SETTLED
    good = [look for look, saw in zip(looks, fair(looks, tiles.size), strict=True) if saw.any()]
    if not good:
        return Candidates()
    places = np.concatenate([patches(look, look.maps["shows"], read[_sound(tiles)])[0] for look in good])
    places = places[sides_of(places).min(1) > 0.6 * nearest_sizes(places, read)]
    if not len(places):
        return Candidates()
    apart = shapes.between(places, read) / shapes.widths(read)
    seeds = np.flatnonzero((apart.min(0) < 3.5) | ~settled)
    moved = [shapes.transform(_MOVES, shapes.tile_to_image(read[n])) for n in seeds]
    outlines = np.concatenate([_tile_sized(places, read[apart.argmin(1)]), *moved])
    like = np.concatenate([apart.argmin(1), seeds.repeat(len(_MOVES))])
    shows = shown(good, outlines, read[:0]).max(0).reshape(len(outlines), 2, -1).mean(2).min(1)
    outlines, like, shows = (each[shows > 0.3] for each in (outlines, like, shows))
    on = shapes.overlaps(outlines, read)
    promise = (shows - 0.3 * on.sum(1)) * (on[:, settled].sum(1) < 0.2)
    rows: list[int] = []
    for n in np.argsort(-promise)[: (promise > 0).sum()]:
        if len(rows) < GUESSES_A_ROUND and shapes.apart(outlines[n], tried).min(initial=1) > TRIED:
            rows.append(n)
            tried = np.concatenate([tried, outlines[n, None]])
    beside, none = tiles[like[rows]], np.zeros(len(rows))
    return Candidates(
        outlines[rows], none, none, beside.standing, shows[rows], none, none, beside.backs, beside.to_a_back
    )


def _tile_sized(boxes: Floats, neighbours: Floats) -> Floats:
    """For each box, a tile in its middle and along its length, in the perspective of its neighbour."""
    axes, sides = shapes.axes(neighbours), boxes[:, [1, 3]] - boxes[:, :1]
    ways = sides @ np.linalg.inv(axes) @ np.array([1, 1j])
    along = np.take_along_axis(ways, abs(ways).argmax(1)[:, None], 1)
    corners = shapes.UNIT @ np.array([1, 1j]) * along / abs(along) / 1j
    outlines: Floats = np.stack([corners.real, corners.imag], -1) @ axes + boxes.mean(1, keepdims=True)
    return outlines
