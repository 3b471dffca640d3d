"""A photo's way from a browser into a draft, and back out to those who may see it."""

import re
from collections.abc import Iterable
from typing import NamedTuple, cast

from lastbone.camera.reading import Subject
from lastbone.game import SETS, InputError
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, json_reply
from lastbone.screens.seam import AppHost, Expect, ReadPhoto
from lastbone.store.drafts import Shot
from lastbone.store.keys import TOKEN

_SLOT = re.compile(r"[\w:-]{1,60}", re.ASCII)
# Enough to check every tile by eye, and small enough for poor Wi-Fi.
STORED_SIDE = {"hand": 1400, "table": 2016, "round": 2016, "any": 2016}
_INBOX = "new:"


class PhotoOrder(NamedTuple):
    """What to read a photo as, and where to keep it. `alongside` adds it to the slot's other photos."""

    photo: str
    device: str
    slot: str
    expect: Expect
    top: int | None
    alongside: bool = False


def inbox(screen: str, subject: Subject | None = None) -> str:
    """The slot where a photo waits until the screen that took it files it, under what it shows."""
    return f"{_INBOX}{screen}:{subject or ''}"


def order_of(request: Request) -> PhotoOrder:
    asked = request.params
    photo, slot, expect, top = (asked.get(name, "") for name in ("id", "slot", "expect", "top"))
    if not TOKEN.fullmatch(photo) or not _SLOT.fullmatch(slot) or expect not in STORED_SIDE:
        raise InputError("A photo needs an id, a slot, and expect=hand, table, round or any.")
    if top not in ("", *map(str, SETS)):
        raise InputError(f"There is no double-{top[:9]} set.")
    read_as = cast(Expect, expect), int(top) if top else None
    return PhotoOrder(photo, request.visitor.device, slot, *read_as, "add" in asked)


def keep_photo(app: AppHost, file: bytes, order: PhotoOrder) -> None:
    """Reads a photo into a draft, once however often it is sent."""
    if not app.store.photos.taken_on(order.photo):
        keep_reading(app, app.read_photo(file, order.expect, order.top, STORED_SIDE[order.expect]), order)


def keep_reading(app: AppHost, read: ReadPhoto, order: PhotoOrder) -> None:
    store, slot = app.store, order.slot + read.subject * order.slot.startswith(_INBOX)
    with store.database.transaction():
        if not store.photos.taken_on(order.photo):
            store.photos.add(order.photo, order.device, read.jpeg)
            store.drafts.put(order.device, slot, read.reading, order.photo, alongside=order.alongside)


def learn_corrections(app: AppHost, shots: Iterable[Shot]) -> None:
    """Teaches the set in use from readings that a person corrected and then confirmed."""
    for shot in shots:
        if shot.edits and shot.photo and (jpeg := app.store.photos.jpeg(shot.photo)):
            app.learn_later(jpeg, shot.reading)


def _receive(request: Request) -> Reply:
    keep_photo(request.app, request.body, order := order_of(request))
    return json_reply(photo=order.photo)


def _send(request: Request) -> Reply:
    """A photo is its taker's alone, until it backs a score. Then that table and the host may see it."""
    store, visitor, photo = request.app.store, request.visitor, request.params["photo"]
    players = filter(None, map(store.players.get, store.photos.scored_for(photo)))
    allowed = store.photos.taken_on(photo) == visitor.device or any(visitor.may_see(p.table) for p in players)
    if not allowed or (jpeg := store.photos.jpeg(photo)) is None:
        raise NotFoundError("There is no such photo.")
    return Reply(jpeg, "image/jpeg", {"cache-control": "private, max-age=3600"})


ROUTES = [Route("/api/photos", _receive, "photo"), Route("/api/photos/(?P<photo>[^/]+)", _send)]
