"""Point and it is scored: reads a viewfinder's frames, and keeps the reading once it is steady and sure."""

from collections.abc import Sequence

from lastbone.api.position import lazy_fit
from lastbone.api.wording import sentences
from lastbone.camera.reading import Reading
from lastbone.game.words import plural
from lastbone.screens.photos import keep_reading, order_of
from lastbone.screens.routing import Reply, Request, Route, json_reply
from lastbone.screens.seam import ReadPhoto

STEADY_FRAMES = 3
_MOST_VIEWFINDERS = 32


def _look(request: Request) -> Reply:
    from lastbone.play.pictures import first_look  # loads NumPy

    app, order = request.app, order_of(request)
    if app.store.photos.taken_on(order.photo):
        return json_reply(taken=True)
    newest, viewfinder = app.read_photo(request.body, order.side), f"{order.device} {order.photo}"
    frames = [*app.viewfinders.pop(viewfinder, []), newest][-STEADY_FRAMES:]
    if best := steady_and_sure(frames, order.where.part):
        keep_reading(app, best, order)
    else:
        app.viewfinders[viewfinder] = frames
        for forgotten in list(app.viewfinders)[:-_MOST_VIEWFINDERS]:
            app.viewfinders.pop(forgotten, None)
    reading = first_look(newest.seen, order.where.part, lazy_fit())[1]
    return json_reply(
        taken=best is not None,
        size=reading.size,
        sure=[seen.corners for seen in reading.tiles if not seen.doubts],
        unsure=[*(seen.corners for seen in reading.tiles if seen.doubts), *reading.unread],
        advice=next(iter(sentences(reading.doubts)), None) or _holding(reading),
    )


def steady_and_sure(frames: Sequence[ReadPhoto], part: str) -> ReadPhoto | None:
    """A frame that shows every tile, once each has been found in two frames and they leave no doubt.

    Glare and shake move from frame to frame, so a tile that one doubts is often plain in the next.
    """
    from lastbone.camera.fuse import steadied
    from lastbone.play.pictures import first_look

    for frame in reversed(frames) if len(frames) >= STEADY_FRAMES else ():
        seen = steadied(frame.seen, [other.seen for other in frames if other is not frame])
        if seen and not first_look(seen, part, lazy_fit())[1].needs_review:
            return frame._replace(seen=seen)
    return None


def _holding(reading: Reading) -> str:
    advice = "Tilt the camera a little." if reading.needs_review else "Hold still…"
    return f"{plural(len(reading.tiles), 'tile')}. {advice}"


ROUTES = [Route("/api/viewfinder", _look, "frame")]
