"""A photo's way from a browser into the round in play, and back out to those who may see it."""

import re
import time
from typing import TYPE_CHECKING, NamedTuple

from lastbone.api.position import lazy_fit
from lastbone.game import InputError, rules_for
from lastbone.night.scorecard import Scorecard
from lastbone.night.visitor import NotAllowedError
from lastbone.play.draft import Draft
from lastbone.play.keeper import Keeper
from lastbone.play.rack import is_rack
from lastbone.play.table import TOO_OLD
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, json_reply
from lastbone.screens.seam import AppHost, ReadPhoto, home_round, station_at
from lastbone.store.keys import TOKEN
from lastbone.store.lines import CAMERA, OWN, Line, Sighting, Where
from lastbone.store.store import Store
from lastbone.store.topics import HOME

if TYPE_CHECKING:
    from lastbone.camera.seen import Seen

_UNSAID = {"table": "0", "round": "0", "part": "any", "age": "0"}
# "any" is for the photo to say, and so is "grid", in a game whose table is two tiles.
_ORDER = re.compile(
    r"(\d{1,18}) (\d{1,4}) (any|grid|table|rack|round|set|hand(?::\d{1,18})?) (\d{1,15})", re.ASCII
)
# The preference that has where a photo went, until it has been opened. With the part SAVED, it was scored.
UNOPENED, SAVED = "unopened photo", "saved"
# The preference that says, among other things, whether tiles are drawn with pips or numerals.
LEARNER = "learner"
MOST_PHOTOS_OF_A_HAND = 4


class PhotoOrder(NamedTuple):
    """The round in which the shutter fell, and when. `adds` keeps a hand's other photos."""

    photo: str
    device: str
    where: Where
    at: float
    adds: bool = False

    @property
    def side(self) -> int:
        """Enough to check every tile by eye, and small enough for poor Wi-Fi."""
        return 1400 if self.where.part.startswith("hand") else 2016


def round_keeper(app: AppHost) -> Keeper:
    return Keeper(app.store, lazy_fit)


def order_of(request: Request) -> PhotoOrder:
    asked, visitor = {**_UNSAID, **request.params}, request.visitor
    found = _ORDER.fullmatch(" ".join(asked[name] for name in _UNSAID))
    if not found or not TOKEN.fullmatch(photo := asked.get("id", "")):
        raise InputError("A photo needs an id, and the table, round and part that its button gave.")
    where = Where(int(found[1]), int(found[2]), found[3])
    if where.table == HOME and where.round != OWN:
        where = home_round(request.app).to(where.part)
    elif where.table != HOME and not visitor.may_see(where.table):
        raise NotAllowedError("That photo is of another table, or of a game that is over.")
    return PhotoOrder(photo, visitor.device, where, time.time() - int(found[4]) / 1000, "add" in asked)


def keep_photo(app: AppHost, file: bytes, order: PhotoOrder) -> None:
    """Once, however often it is sent."""
    if not app.store.photos.taken_on(order.photo):
        keep_reading(app, app.read_photo(file, order.side), order)


def keep_reading(app: AppHost, read: ReadPhoto, order: PhotoOrder) -> None:
    from lastbone.camera.packing import packed  # loads NumPy

    store, where, guessed = app.store, order.where, order.where.part in ("any", "grid")
    card = Scorecard(store.sheet(where.table)) if where.table != HOME else None
    play = round_keeper(app).round(where, order.device, card.rules if card else rules_for())
    if order.adds and len(play.draft(where.part).shots) >= MOST_PHOTOS_OF_A_HAND:
        raise InputError(f"One hand can take {MOST_PHOTOS_OF_A_HAND} photos at most.")
    if guessed:
        counting = card and card.current and any(cell.result for cell in card.current.cells.values())
        seen_at, station = play.table_seen_at, station_at(app, where.table)
        in_play = seen_at is not None and (
            order.at - seen_at < TOO_OLD or bool(station and station.is_filming)
        )
        players = sum(player.plays_in(where.round) for player in card.players) if card else None
        where = where.to(_guess(read, where.part, players, in_play and not counting))
    said = Sighting(packed(read.seen), "added" if order.adds else "new", guessed)
    with round_keeper(app).noting(where, order.device), store.database.transaction():
        if not store.photos.taken_on(order.photo):
            store.photos.add(order.photo, order.device, read.jpeg)
            store.journal.add(where, Line(order.device, where.part, order.at, said, order.photo))
            note_face(store, order.device, read.seen)
            opens = guessed or where.part.startswith(("hand:", "round"))
            if opens and all(line.at <= order.at for line in play.mine):
                store.preferences.set(order.device, UNOPENED, where)


def note_face(store: Store, device: str, seen: "Seen") -> None:
    """From now on, tiles are drawn as these are printed."""
    for whose in (device, CAMERA) if (face := seen.face) else ():
        if (kept := store.preferences.get(whose, LEARNER) or {}).get("face") != face:
            store.preferences.set(whose, LEARNER, kept | {"face": face})


def _guess(read: ReadPhoto, part: str, players: int | None, in_play: bool) -> str:
    """While a table is in play, a rack is asking for its plays and not its score."""
    from lastbone.play.pictures import first_look

    subject, reading = first_look(read.seen, part, lazy_fit(), players)
    if part == "grid":
        return "table" if 0 < len(reading.tiles) < 3 else subject
    return "rack" if is_rack(reading) and in_play else subject


def learn_corrections(app: AppHost, draft: Draft) -> None:
    """Teaches the set in use from photos that a person corrected and then confirmed."""
    for shot in draft.shots if draft.corrected else ():
        if jpeg := app.store.photos.jpeg(shot.photo):
            app.learn_later(jpeg, draft.in_shot(shot))


def _receive(request: Request) -> Reply:
    keep_photo(request.app, request.body, order_of(request))
    return json_reply()


def _send(request: Request) -> Reply:
    """A photo is its taker's alone, until it backs a score. Then that table and the host may see it."""
    store, visitor, photo = request.app.store, request.visitor, request.params["photo"]
    players = filter(None, map(store.players.get, store.photos.scored_for(photo)))
    allowed = store.photos.taken_on(photo) == visitor.device or any(visitor.may_see(p.table) for p in players)
    if not allowed or (jpeg := store.photos.jpeg(photo)) is None:
        raise NotFoundError("There is no such photo.")
    return Reply(jpeg, "image/jpeg", {"cache-control": "private, max-age=3600"})


ROUTES = [Route("/api/photos", _receive, "photo"), Route("/api/photos/(?P<photo>[^/]+)", _send)]
