"""Takes a picture into a spread, place by place, and reads what the spread's pictures saw together."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.align import align, is_clear, paired, prints_of
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, Outline, outline_of
from lastbone.camera.fitted import Fitted
from lastbone.camera.fuse import EXPLAINED, SCRAP, apart, as_one_hand, fuse, numbered, pooled
from lastbone.camera.packing import unpacked
from lastbone.camera.pipeline import Interpretation
from lastbone.camera.reading import Group, Reading, Subject
from lastbone.camera.seen import Seen, Sights
from lastbone.game import Tile
from lastbone.play.setting import Setting
from lastbone.play.spread import Place, Spread
from lastbone.store.lines import Line, Sighting

VIEWS_KEPT = 8
# What becomes of a place that a picture does not show.
Fate = Callable[[Place, int], Place]


def seen_in(line: Line) -> Seen:
    assert isinstance(line.said, Sighting)
    return unpacked(line.said.seen)


@lru_cache(16)
def alone(line: Line, setting: Setting) -> Interpretation:
    """One sighting, with nothing else known."""
    return Interpretation(seen_in(line), setting.fitted(), setting.top)


def first_look(seen: Seen, part: str, fitted: Fitted, players: int | None = None) -> tuple[Subject, Reading]:
    """What a picture shows, unless its part says, and its reading in any set."""
    picture = Interpretation(seen, fitted)
    said: dict[str, Subject] = {"table": "table", "round": "round"}
    subject = picture.subject(players) if part in ("any", "grid") else said.get(part, "hand")
    return subject, picture.reading(subject)


def rows_of(spread: Spread) -> Sights:
    return spread.seen.tiles if spread.seen else Sights()


def present(spread: Spread) -> Floats:
    """The rows of the places that are thought to be there, tiles or not."""
    return np.flatnonzero([place.state in ("seen", "hidden") for place in spread.places])


def names_of(tiles: Sights) -> list[Tile]:
    """By the reader alone, which makes the same mistake in each picture."""
    return [Tile.of(values) for values in prints_of(tiles).tolist()]


def moved(spread: Spread, homography: Floats) -> Spread:
    return replace(spread, seen=spread.seen and spread.seen.moved(homography))


def onto(spread: Spread, seen: Seen, rows: Floats | None = None) -> Floats | None:
    """The map from the spread to a later picture of it, if at least half of what both should show agrees."""
    if spread.seen is None:
        return None
    before = replace(spread.seen, tiles=spread.seen.tiles[present(spread) if rows is None else rows])
    if (found := align(before, seen, growing=True)) is None:
        return None
    homography = np.linalg.inv(found.homography)
    inside = is_inside(shapes.transform(before.tiles.outline, homography), seen).sum()
    fewest = max(min(2, len(before.tiles), len(seen.tiles)), min(inside, len(seen.tiles)) / 2)
    return homography if len(found.pairs) >= fewest else None


def is_inside(outlines: Floats, seen: Seen) -> Floats:
    return np.asarray(((outlines > 0) & (outlines < seen.size)).all((1, 2)))


def retaken(spread: Spread, line: Line, rows: list[int] | None = None) -> tuple[Spread, bool]:
    """For a new photo of a hand, or of these rows of one. It says whether they are the same tiles as before.

    If they are, what was said of them holds, however they have been rearranged.
    """
    seen = seen_in(line)
    if rows is not None:
        near = shapes.between(seen.places.outline, seen.tiles.outline[rows]) < 3.5 * seen.tiles.size[rows]
        seen = replace(seen, tiles=seen.tiles[rows], places=seen.places[near.any(1)])
    known = {*names_of(rows_of(spread)[present(spread)])}
    known |= {Tile.of(tile.values) for tile in spread.shown.reading.tiles}
    shared = len(known & {*names_of(seen.tiles)})
    same = shared > 0 and 2 * shared >= min(len(spread.shown.places), len(seen.tiles))
    homography = onto(spread, seen) if same else None
    spread = spread if same else Spread(spread.setting, spread.subject, numbered=spread.numbered)
    spread = moved(spread, apart(1) if homography is None else homography)
    spread = taken_in(spread, line, seen, lambda place, _: replace(place, state="gone"), rows)
    if rows is not None:
        spread = replace(spread, places=tuple(replace(place, group=line.id) for place in spread.places))
    return spread, same


def added(spread: Spread, line: Line) -> Spread:
    """For one more photo of a hand that is too big for one."""
    if spread.seen is None:
        return taken_in(spread, line, seen_in(line), lambda place, _: place)
    seen, before = numbered(seen_in(line), len(spread.pictures)), spread.seen
    before = replace(before, tiles=before.tiles[present(spread)])
    found = align(before, seen)
    seen = seen.moved(homography := found.homography if found else apart(len(spread.pictures)))
    others = fuse(before, seen, found.pairs if found else np.zeros((0, 3), int)).places
    after = taken_in(spread, line, replace(seen, places=others), lambda place, _: place)
    places = tuple(place if place.group == "aside" else replace(place, group="") for place in after.places)
    return replace(after, places=places, pictures=(*spread.pictures, (line, homography)))


def taken_in(spread: Spread, line: Line, seen: Seen, fate: Fate, rows: list[int] | None = None) -> Spread:
    """`seen` is in the spread's pixels, and is these `rows` of the line's, or else all of them."""
    old, new = rows_of(spread), seen.tiles
    places = [fate(place, n) if n < len(old) else place for n, place in enumerate(spread.places)]
    pairs = _same_places(spread, new, places)
    pairs |= _same_numbers(spread, new, places, pairs)
    views = [(line.id, row, False) for row in (range(len(new)) if rows is None else rows)]
    sure = [n for n, clear in enumerate(is_clear(old)) if clear or places[n].told or places[n].removed]
    settled = [n for n in sure if (pairs[n][2] if n in pairs else places[n].state != "gone")]
    scraps = ~is_clear(new) & (shapes.overlaps(new.outline, old.outline[settled]).sum(1) > SCRAP)
    fresh = [j for j in range(len(new)) if not scraps[j] and all(j != pair[0] for pair in pairs.values())]
    arrived = new.outline[fresh + [j for j, _, stayed in pairs.values() if not stayed]]
    displaced = shapes.overlaps(old.outline, arrived).sum(1) > EXPLAINED

    kept: list[tuple[Place, Sights]] = []
    typed = []
    for n, place in enumerate(places):
        if n in pairs:
            j, turned, stayed = pairs[n]
            sight = new[[j]].turned(np.array([turned]))
            place = replace(place, views=(*place.views, (*views[j][:2], turned))[-VIEWS_KEPT:])
            kept.append(
                (replace(place, state="seen", misses=0), _pooled(old[[n]], sight) if stayed else sight)
            )
        elif n >= len(old):
            typed.append(place)
        else:
            kept.append((replace(place, state="gone") if displaced[n] else place, old[[n]]))
    kept += [(Place(spread.numbered + k, (views[j],)), new[[j]]) for k, j in enumerate(fresh)]
    # A film would gather phantoms without end.
    kept = [(p, row) for p, row in kept if p.state != "gone" or p.told or p.removed or row.belief[0] > 1]
    return replace(
        spread,
        seen=replace(seen, tiles=Sights.joined(*(row for _, row in kept))),
        places=(*(place for place, _ in kept), *typed),
        pictures=((line, np.eye(3)),),
        checked=False,
        numbered=spread.numbered + len(fresh),
    )


def _pooled(old: Sights, new: Sights) -> Sights:
    """The newer picture knows better where a tile lies, if it shows all of it."""
    both, newest = pooled(old, new), old.photo[0] == new.photo[0]
    return replace(both, outline=new.outline) if newest and is_clear(new)[0] >= is_clear(old)[0] else both


# For a place's row: the new picture's row, whether that is turned, and whether the tile stayed where it was.
_Pairs = dict[int, tuple[int, bool, bool]]


def _same_places(spread: Spread, new: Sights, fated: list[Place]) -> _Pairs:
    """Other numbers, clearly seen, are another tile; but not if the camera is known to misread this one."""
    old, pairs = rows_of(spread), _Pairs()
    was, now, clear = names_of(old), names_of(new), is_clear(new)
    both_clear = is_clear(old)[:, None] & clear
    gone = np.flatnonzero([p.state == "gone" and bool(p.told or p.removed) for p in spread.places])
    for rows in (present(spread), gone):
        free = np.setdiff1d(np.arange(len(new)), [j for j, _, _ in pairs.values()]).astype(int)
        for i, j, turned in paired(old.outline[rows], new.outline[free]).tolist():
            n, j, told = int(rows[i]), int(free[j]), fated[rows[i]].told
            misread = told is not None and Tile.of(told) != was[n] and rows is not gone
            unlike = clear[j] and not {*was[n]} & {*now[j]}
            if was[n] == now[j] or misread or not (both_clear[n, j] or unlike):
                # A tile may have been turned round where it lies.
                backwards = prints_of(new[[j]]).tolist() != prints_of(old[[n]]).tolist()
                by_numbers = was[n] == now[j] and not was[n].is_double and both_clear[n, j]
                pairs[n] = j, backwards if by_numbers else bool(turned), not by_numbers or backwards == turned
    return pairs


def _same_numbers(spread: Spread, new: Sights, fated: list[Place], taken: _Pairs) -> _Pairs:
    """Tiles that have been moved or have come back, and those that a person added and the camera now sees."""
    read, pairs = rows_of(spread).values.argmax(2).tolist(), _Pairs()
    free = [n for n, place in enumerate(fated) if n not in taken and place.state != "seen"]
    used, clear, was_clear = {j for j, _, _ in taken.values()}, is_clear(new), is_clear(rows_of(spread))
    for j, values in enumerate(new.values.argmax(2).tolist()):
        for n in free if j not in used else ():
            place = fated[n]
            known = read[n : n + 1] + ([list(place.told)] if place.told else [])
            # A phantom that was removed does not take the real tile with it, when that is clearly seen.
            if place.removed and (place.state == "typed" or clear[j] > was_clear[n]):
                continue
            if values in known or values[::-1] in known:
                pairs[n] = j, values not in known, False
                free.remove(n)
                break
    return pairs


def interpreted(spread: Spread) -> Reading:
    """Of the places that count and were seen. A tile that was named is evidence about the others."""
    assert spread.seen is not None
    rows = [n for n, place in enumerate(spread.places) if place.counts and place.state != "typed"]
    everything, places = spread.seen.tiles, [spread.places[n] for n in rows]
    tiles, named = everything[rows], [n for n, place in enumerate(places) if place.told]
    if named:
        known = Sights.known(tiles.outline[named], np.array([places[n].told for n in named]))
        order = np.arange(len(rows))
        order[named] = len(rows) + np.arange(len(named))
        tiles = Sights.joined(tiles, replace(known, standing=tiles.standing[named], photo=tiles.photo[named]))
        tiles = tiles[order]
    others = spread.seen.places
    explained = shapes.overlaps(others.outline, everything.outline[present(spread)]).sum(1) > SCRAP
    seen = replace(spread.seen, tiles=tiles, places=others[~(explained & (others.kind == "unread"))])
    fitted, top = spread.setting.fitted(), spread.setting.top
    if len(spread.pictures) > 1 and tiles:
        reading = as_one_hand(seen, fitted, top)
        if len(alone(spread.pictures[-1][0], spread.setting).reading("hand").groups) > 1:
            reading = replace(reading, doubts=(*reading.doubts, Doubt("several-hands")))
    else:
        reading = Interpretation(seen, fitted, top).reading(spread.subject)
    shown = (replace(t, hidden=p.state == "hidden") for t, p in zip(reading.tiles, places, strict=True))
    reading = replace(reading, tiles=tuple(shown))
    return _led_by_a_sure_tile(reading) if spread.subject == "table" else reading


def _led_by_a_sure_tile(reading: Reading) -> Reading:
    """A layout of nothing but doubts must not stand in for the one tile that is surely down."""
    laid = {n for group in reading.groups if group.kind == "layout" for n in group.tiles}
    racked = {n for group in reading.groups if group.kind == "rack" for n in group.tiles}
    sure = [n for n, tile in enumerate(reading.tiles) if not tile.doubts and n not in racked]
    if len(sure) != 1 or sure[0] in laid or len(laid) > 2:
        return reading
    racks = (group for group in reading.groups if group.kind == "rack")
    return replace(reading, joints=(), centre=None, groups=(Group("layout", (sure[0],)), *racks))


def in_picture(spread: Spread, reading: Reading, places: tuple[Place, ...], number: int) -> Reading:
    """The same tiles under the same indexes, with corners only where one of the pictures shows them."""
    line, homography = spread.pictures[number]
    back = np.linalg.inv(homography)

    def there(outline: Outline) -> Outline:
        return outline_of(shapes.transform(np.array(outline), back).tolist())

    tiles = (
        replace(tile, corners=there(tile.corners) if any(view[0] == line.id for view in place.views) else ())
        for tile, place in zip(reading.tiles, places, strict=True)
    )
    doubts = (replace(d, places=tuple(map(there, d.places))) for d in reading.doubts if d.photo == number)
    size = alone(line, spread.setting).seen.size
    return replace(reading, size=size, tiles=tuple(tiles), doubts=tuple(doubts))
