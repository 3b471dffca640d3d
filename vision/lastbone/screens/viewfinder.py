"""Point and it is scored: reads a viewfinder's frames, and keeps the reading once it is steady and sure."""

from collections.abc import Sequence
from math import dist

from lastbone.api.wording import sentences
from lastbone.camera.reading import Reading
from lastbone.game import Tile
from lastbone.screens.photos import STORED_SIDE, keep_reading, order_of
from lastbone.screens.routing import Reply, Request, Route, json_reply
from lastbone.screens.seam import ReadPhoto

STEADY_FRAMES = 3
_MOST_VIEWFINDERS = 32


def _look(request: Request) -> Reply:
    app, order = request.app, order_of(request)
    if app.store.photos.taken_on(order.photo):
        return json_reply(taken=True)
    newest = app.read_photo(request.body, order.expect, order.top, STORED_SIDE[order.expect])
    viewfinder = f"{order.device} {order.photo}"
    frames = [*app.viewfinders.pop(viewfinder, []), newest][-STEADY_FRAMES:]
    reading = newest.reading
    if best := steady_and_sure(frames):
        keep_reading(app, best, order)
    else:
        app.viewfinders[viewfinder] = frames
        for forgotten in list(app.viewfinders)[:-_MOST_VIEWFINDERS]:
            app.viewfinders.pop(forgotten, None)
    return json_reply(
        taken=best is not None,
        size=reading.size,
        sure=[seen.corners for seen in reading.tiles if not seen.doubts],
        unsure=[*(seen.corners for seen in reading.tiles if seen.doubts), *reading.unread],
        advice=next(iter(sentences(reading.doubts)), None) or _holding(reading),
    )


def steady_and_sure(frames: Sequence[ReadPhoto]) -> ReadPhoto | None:
    """The newest frame, once the last few have all shown the same tiles, in much the same places."""
    newest = frames[-1]
    if len(frames) < STEADY_FRAMES or newest.reading.needs_review or not newest.reading.tiles:
        return None
    steady = all(f.subject == newest.subject and _is_steady(f.reading, newest.reading) for f in frames)
    return newest if steady else None


def _is_steady(before: Reading, after: Reading) -> bool:
    places = {Tile.of(seen.values): seen.corners for seen in before.tiles}
    return len(before.tiles) == len(after.tiles) and all(
        any(
            dist(corner, seen.corners[0]) < dist(*seen.corners[:2])
            for corner in places.get(Tile.of(seen.values), ())
        )
        for seen in after.tiles
    )


def _holding(reading: Reading) -> str:
    count = f"{len(reading.tiles)} tile{'s' * (len(reading.tiles) != 1)}."
    return f"{count} Tilt the camera a little." if reading.needs_review else f"{count} Hold still…"


ROUTES = [Route("/api/viewfinder", _look, "frame")]
