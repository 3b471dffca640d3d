"""A photo in, a reading out."""

from dataclasses import replace
from typing import Literal

import numpy as np

from lastbone.camera import decode, doubts
from lastbone.camera.arrays import Floats
from lastbone.camera.glare import burnt_patches
from lastbone.camera.groups import Scene
from lastbone.camera.halves import Look
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Point, Reading, SeenTile, Values
from lastbone.camera.sifting import find_tiles

ALTERNATIVES = 3


def read_photo(
    photo: Photo,
    *,
    top: int | None = None,
    expect: Literal["hand", "table"] = "hand",
    profile: Profile | None = None,
) -> Reading:
    """`top` is the set's highest number, where known. Safe to call from several threads."""
    table = expect == "table"
    tiles, unread = find_tiles(photo, small_tiles=table)
    reading = interpret(photo.size, in_reading_order(tiles), unread, top=top, table=table, profile=profile)
    if tiles and (patches := burnt_patches(photo, np.array([look.outline for look in tiles]), table)):
        missing = (*reading.unread, *map(_points, patches))
        return replace(reading, doubts=(*reading.doubts, doubts.BURNT_OUT), unread=missing)
    return reading


def interpret(
    size: tuple[int, int],
    looks: list[Look],
    unread: list[Look],
    *,
    top: int | None,
    table: bool,
    profile: Profile | None,
) -> Reading:
    missing = tuple(_points(look.outline) for look in unread)
    if not looks:
        return Reading(size, doubts=(doubts.NO_TILES,), unread=missing)
    if profile:
        looks = [replace(look, faces=look.faces + profile.correction(look.features)) for look in looks]
    alone = decode.tile_chances(looks, top, profile)
    chances = decode.together(alone)
    values = decode.likeliest(chances)
    scene = Scene(
        np.array([look.outline for look in looks]), np.array([look.found.standing for look in looks])
    )
    arrangement = scene.arrange(values, table)
    if table and not arrangement.joints and (laid := scene.as_a_chain(values)):
        scene, arrangement = laid, laid.arrange(values, table)
    if table and arrangement.joints:
        chances = decode.together(alone, arrangement.joints)
        if (better := decode.likeliest(chances)) != values:
            values, arrangement = better, scene.arrange(better, table)
    tiles = []
    repeats = doubts.repeats(values)
    for look, pair, chance, repeated in zip(looks, values, chances, repeats, strict=True):
        confidence = float(chance[pair])
        why = doubts.tile_doubts(look, pair, confidence, size, top) + repeated
        tiles.append(SeenTile(pair, confidence, _points(look.outline), tuple(why), _runners_up(chance)))
    why = [doubts.UNREAD] * bool(unread)
    why += doubts.photo_doubts(looks, unsure=bool(unread) or any(t.confidence < doubts.SURE for t in tiles))
    if table:
        why += doubts.layout_doubts(arrangement, tiles)
    joints = arrangement.joints
    return Reading(size, tuple(tiles), joints, arrangement.groups, arrangement.centre, tuple(why), missing)


def in_reading_order(looks: list[Look]) -> list[Look]:
    """Rows from the top, left to right in each, so that a list on screen follows the tiles."""
    height = float(np.median([np.ptp(look.outline[:, 1]) for look in looks] or [0]))
    rows: list[list[Look]] = []
    for look in sorted(looks, key=lambda look: float(look.outline[:, 1].mean())):
        if not rows or (look.outline - rows[-1][0].outline)[:, 1].mean() > 0.7 * height:
            rows.append([])
        rows[-1].append(look)
    return [look for row in rows for look in sorted(row, key=lambda look: float(look.outline[:, 0].mean()))]


def _points(outline: Floats) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in outline.tolist())


def _runners_up(chances: Floats) -> tuple[Values, ...]:
    order = np.argsort(-chances, axis=None)[1 : ALTERNATIVES + 1]
    return tuple(divmod(int(n), decode.NUMBERS) for n in order if chances.flat[n] > 1e-4)
