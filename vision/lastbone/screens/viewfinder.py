"""Point and it is scored: reads a viewfinder's frames, and keeps the reading once it is steady and sure."""

from collections.abc import Sequence
from dataclasses import replace

from lastbone.api.wording import sentences
from lastbone.camera.reading import Reading, SeenTile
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
    """A frame that shows every tile, once each has been found in two frames and read surely in one.

    Glare and shake move from frame to frame, so a tile that one doubts is often plain in the next.
    """
    from lastbone.camera.views import pooled  # loads NumPy

    if len(frames) < STEADY_FRAMES or len({frame.subject for frame in frames}) > 1:
        return None
    whole = pooled([frame.reading for frame in frames])
    tiles, names = whole.reading.tiles, {Tile.of(seen.values) for seen in whole.reading.tiles}
    if (
        not tiles
        or len(names) < len(tiles)
        or any(t.doubts for t in tiles)
        or min(map(len, whole.sources)) < 2
    ):
        return None
    for number, frame in reversed(list(enumerate(frames))):
        best = {dict(views).get(number): seen for views, seen in zip(whole.sources, tiles, strict=True)}
        if None not in best and all(doubt.advice for doubt in frame.reading.doubts):
            settled = tuple(_settled(own, best[place]) for place, own in enumerate(frame.reading.tiles))
            return frame._replace(reading=replace(frame.reading, tiles=settled, doubts=()))
    return None


def _settled(own: SeenTile, best: SeenTile) -> SeenTile:
    """A tile where one frame has it, with the numbers from the frame that read it best."""
    backwards = own.values[0] == best.values[1] or own.values[1] == best.values[0]
    values = best.values[::-1] if backwards and own.values != best.values else best.values
    return replace(own, values=values, confidence=best.confidence, doubts=(), alternatives=())


def _holding(reading: Reading) -> str:
    count = f"{len(reading.tiles)} tile{'s' * (len(reading.tiles) != 1)}."
    return f"{count} Tilt the camera a little." if reading.needs_review else f"{count} Hold still…"


ROUTES = [Route("/api/viewfinder", _look, "frame")]
