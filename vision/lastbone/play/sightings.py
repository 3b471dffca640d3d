"""What a photo or a frame adds to the table."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.align import is_clear, paired
from lastbone.camera.arrays import Floats
from lastbone.camera.pipeline import Interpretation
from lastbone.camera.seen import Seen, Sights
from lastbone.play.pictures import alone, is_inside, moved, onto, present, rows_of, seen_in, taken_in
from lastbone.play.rack import is_rack
from lastbone.play.spread import Place, Spread
from lastbone.play.table import A_ROUND, TOO_OLD, Aside, Table, Why
from lastbone.store.lines import CAMERA, Line, Sighting

# So many photos may miss a tile that something could be covering. More tiles than this are not taken back.
PHOTOS_REMEMBERED = MOST_TAKEN_BACK = 2


def table_after(table: Table, line: Line) -> Table:
    assert isinstance(line.said, Sighting)
    if line.said.how == "change":
        return _changed(table if table.film is not None or not table.before else table.before, line)
    setting, filmed = table.spread.setting, line.device == CAMERA
    picture = alone(line, setting)
    if line.part == "rack" and not shows_layout(picture):
        return table
    if why := None if filmed else _why_not(picture, bool(table.laid), setting.rules.shape == "grid"):
        # A rack is the rack's business.
        return table if is_rack(picture.reading("table")) else replace(table, aside=Aside(line, why))
    for known in (table, table.before):
        if known and (homography := _fits(known, picture.seen)) is not None:
            return _with(replace(known, before=None), line, picture.seen, homography)
    known = table.before or table
    if not known.laid or known.last is None:
        return _with(Table.bare(setting, known.began), line, picture.seen, np.eye(3))
    reading = picture.reading("table")
    if (
        not filmed
        and not reading.joints
        and sum(g.kind != "rack" and len(g.tiles) for g in reading.groups) > 2
    ):
        return replace(table, aside=Aside(line, "no-layout"))
    asks = not filmed and (line.at - known.last.at < TOO_OLD or known.film is not None)
    fresh = replace(Table.bare(setting, line.at), before=known if asks else None)
    return _with(fresh, line, picture.seen, np.eye(3))


def shows_layout(picture: Interpretation) -> bool:
    """For a photo that was taken for a rack. A few tiles in a row may match by chance."""
    table = picture.reading("table")
    played = table.joints and all(doubt.kind != "joint" for doubt in table.doubts)
    is_table = picture.subject() != "hand" and (played or len(table.groups) > 1)
    return any(group.kind == "layout" for group in (table if is_table else picture.reading("hand")).groups)


def as_filmed(table: Table) -> Sights | None:
    """The tiles that the table's camera should see, in its own pixels. None until it has seen this table."""
    if table.film is None:
        return None
    spread = table.spread if table.last and table.last.device == CAMERA else _laid_only(table)
    return rows_of(spread)[present(spread)].moved(np.linalg.inv(table.film))


def _why_not(picture: Interpretation, known: bool, any_tiles: bool) -> Why | None:
    reading = picture.reading("table")
    if not reading.tiles:
        return "empty"
    if not any_tiles and all(group.kind == "rack" for group in reading.groups):
        return "no-layout"
    spoiled = any(doubt.kind in ("blurred", "dark") for doubt in reading.doubts)
    return "poor" if known and spoiled and is_clear(picture.seen.tiles).mean() < 0.5 else None


def _fits(table: Table, seen: Seen) -> Floats | None:
    return onto(_laid_only(table), seen) if table.laid else None


def _laid_only(table: Table) -> Spread:
    """What lay beside the layout may be somebody's rack, so no other picture remembers it."""
    spread = table.spread
    # A tile that is lost from view cuts off the rest of its arm, which was played all the same.
    laid = {spread.shown.places[n].number for n in table.laid} | {*table.history.down}
    places = (
        place if place.number in laid or place.state == "typed" else replace(place, state="gone")
        for place in spread.places
    )
    return replace(spread, places=tuple(places))


def _with(table: Table, line: Line, seen: Seen, homography: Floats) -> Table:
    """A whole picture. A tile that it lacks was taken back only if its place is in plain view."""
    spread = moved(_laid_only(table), homography)
    outlines, rows = rows_of(spread).outline, present(spread)
    missing = np.delete(rows, paired(outlines[rows], seen.tiles.outline)[:, 0])
    inside = is_inside(outlines, seen)
    covered = shapes.overlaps(outlines, seen.places.only("arm", "glare", "unread", "standing").outline).sum(1)
    tree, numbers = table.status.tree, table.spread.shown.numbers
    unseen = {spread.places[n].number for n in missing}
    # Nobody takes back a tile that another is still played against.
    inner = {numbers[n] for n in table.laid if tree and any(numbers[m] not in unseen for m in tree.arm(n))}
    hidden = inside[missing].sum() > MOST_TAKEN_BACK or any(inside[missing] & (covered[missing] > 0.2))

    def fate(place: Place, row: int) -> Place:
        if place.state == "gone" or row not in missing:
            return place
        if not inside[row] or place.number in inner:
            return replace(place, state="hidden")
        remembered = hidden and place.misses < PHOTOS_REMEMBERED
        return replace(place, state="hidden" if remembered else "gone", misses=place.misses + 1)

    film = np.eye(3) if line.device == CAMERA else None if table.film is None else homography @ table.film
    spread = taken_in(spread, line, seen, fate)
    return replace(table, spread=spread, last=line, film=film, aside=None).noted(line.at)


def _changed(table: Table, line: Line) -> Table:
    """Part of a frame. The camera says which places are covered and which are bare, and the rest stand."""
    if table.film is None or table.last is None:
        return table
    seen, spread = seen_in(line), table.spread if table.last.device == CAMERA else _laid_only(table)
    spread = moved(spread, np.linalg.inv(table.film))
    rows, others = present(spread), ~np.isin(seen.places.kind, ("covered", "bare"))
    covered, bare = (
        {*rows[paired(rows_of(spread).outline[rows], places.outline)[:, 0]].tolist()}
        for places in (seen.places.only("covered"), seen.places.only("bare"))
    )
    # Until a round is under way, what lies beside the layout is left over from the shuffle.
    beside = {*table.spread.shown.numbers} - {*table.history.down} if table.history.most < A_ROUND else set()

    def fate(place: Place, row: int) -> Place:
        gone = place.state == "gone" or row in bare or (row in covered and place.number in beside)
        return replace(place, state="gone" if gone else "hidden" if row in covered else "seen")

    spread = taken_in(spread, line, replace(seen, places=seen.places[others]), fate)
    table = replace(table, spread=spread, last=line, film=np.eye(3), before=None, aside=None)
    return table.noted(line.at, watched=True)
