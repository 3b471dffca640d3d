"""What assets/worker.js calls: draw this address, answer this request. An address is like `night?table=2`."""

import json
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec
from urllib.parse import parse_qsl, urlencode

from lastbone.hosts.pocket.phone.album import PhotosWanted
from lastbone.hosts.pocket.phone.app import Phone
from lastbone.night.visitor import Visitor
from lastbone.screens import shell
from lastbone.screens.catalogue import offered
from lastbone.screens.context import Address, Context
from lastbone.screens.photos import UNOPENED
from lastbone.screens.routing import REFUSALS, Request, Route, find_route, json_reply
from lastbone.store.database import NewerError, StoreError
from lastbone.store.topics import DELETED

if TYPE_CHECKING:
    from lastbone.hosts.pocket.phone.backup import Backup

P = ParamSpec("P")
Answer = dict[str, Any]
OWNER = Visitor("0" * 32, is_host=True, table=None, alone=True)
APOLOGY = "Something went wrong. Your scores are safe."
NEWER = "These scores were kept by a newer Last Bone. Go online, and open it again to update."
_log = logging.getLogger(__name__)


def _may_want_photos(call: Callable[P, Answer]) -> Callable[P, Answer]:
    @wraps(call)
    def answer(*args: P.args, **kwargs: P.kwargs) -> Answer:
        try:
            return call(*args, **kwargs)
        except PhotosWanted as wanted:
            return {"wanted": wanted.photos}

    return answer


class PocketTab:
    def __init__(self, data: str, thumbnails: str) -> None:
        self.phone = Phone(Path(data), thumbnails)
        self._ctx = Context(self.phone, OWNER)
        self._settled = self.phone.store.changes.stamp(DELETED)
        if lost := self.phone.store.lost_photos:
            self.warn(f"Damaged photos were lost: {lost}. Every score and every other photo is safe.")

    @_may_want_photos
    def handle(self, address: str, sent: str = "null") -> Answer:
        """Handles the taps, given as JSON, and says whether they led to another address."""
        ctx, at = self._ctx, _parsed(address)
        before, onward = replace(ctx, memory=dict(ctx.memory)), None
        try:
            if not ctx.screen:
                # A tap may have been made on a drawing from before Python started. This learns its buttons.
                ctx.screen, ctx.params = at
                shell.draw(ctx)
            if onward := shell.handle(ctx, at, json.loads(sent)):
                shell.handle(ctx, onward)
        except PhotosWanted:
            vars(ctx).update(vars(before))  # the taps will come again
            raise
        except Exception:
            _log.exception("A tap failed")
            self.warn(APOLOGY)
        return {"moved": onward is not None}

    @_may_want_photos
    def draw(self) -> Answer:
        return _drawn(self._ctx)

    @_may_want_photos
    def preview(self, address: str) -> Answer:
        """What a tab that has just opened would show."""
        return _drawn(Context(self.phone, OWNER, *_parsed(address)))

    def warn(self, problem: str) -> None:
        self._ctx.notify(problem, "problem")

    def needs_numpy(self, address: str) -> bool:
        """Anything may read a sighting but Home, unless that is about to open a new photo."""
        store = self.phone.store
        stays_home = _parsed(address).screen == "home" and not store.preferences.get(OWNER.device, UNOPENED)
        return not stays_home and store.journal.has_sightings()

    def takes(self, url: str) -> str | None:
        return _route(url.partition("?")[0], True)[0].takes

    async def post(self, url: str, body: Any) -> Answer:
        """`body` is a JavaScript array. Under a coroutine, some browsers let photo.py wait for them."""
        return self.answer(url, body.to_bytes())

    @_may_want_photos
    def answer(self, url: str, body: bytes | None = None) -> Answer:
        path, _, query = url.partition("?")
        route, named = _route(path, body is not None)
        params = dict(parse_qsl(query, keep_blank_values=True)) | named
        try:
            reply = route.answer(Request(self.phone, OWNER, params, body or b""))
        except Exception:
            # Not a 500, which the outbox would send again for ever.
            _log.exception("A request failed")
            reply = json_reply(422, error=APOLOGY)
        stamp = self.phone.store.changes.stamp
        stale = any(stamp(topic) != seen for topic, seen in self._ctx.watched.items())
        return {**reply._asdict(), "headers": dict(reply.headers), "stale": stale}

    def has_nights(self) -> bool:
        return bool(self.phone.store.nights.newest_first())

    def back_up(self, send: Callable[[bytes], None]) -> "Backup":
        from lastbone.hosts.pocket.phone.backup import Backup

        return Backup(self.phone, send)

    @_may_want_photos
    def restore(self, file: Any) -> Answer:
        """After an `error`, whatever was changed must be undone."""
        from lastbone.hosts.pocket.phone.backup import restore

        try:
            restore(self.phone, file.to_bytes())
        except REFUSALS as refusal:
            return {"error": str(refusal)}
        except Exception:
            _log.exception("A backup could not be restored")
            return {"error": APOLOGY}
        self._settled = self.phone.store.changes.stamp(DELETED)
        return {}

    def warm_up(self) -> None:
        self.phone.warm_up()

    def has_chores(self) -> bool:
        return bool(self.phone.chores)

    @_may_want_photos
    def do_chore(self) -> Answer:
        try:
            self.phone.chores[0]()
        except Exception:
            _log.exception("The photo reader failed")
        del self.phone.chores[0]
        return {"last": not self.phone.chores}

    def receive_photo(self, photo: str, jpeg: Any = None) -> None:
        self.phone.album.receive(photo, jpeg and jpeg.to_bytes())

    def rest(self) -> None:
        self.phone.album.rest()

    def settle(self) -> Answer:
        """Brings every change into the database's own file. Gives the changed photos, and if a night went."""
        self.phone.store.database.wipe_log()
        before, self._settled = self._settled, self.phone.store.changes.stamp(DELETED)
        return {"photos": self.phone.album.take_changes(), "deleted": before != self._settled}

    def close(self) -> None:
        self.phone.store.close()

    def reopen(self) -> None:
        self.phone.reopen()
        self._settled = self.phone.store.changes.stamp(DELETED)


def open_tab(data: str, thumbnails: str) -> PocketTab | str | None:
    """Or why the stored scores cannot be opened. None if they need NumPy first, to be brought up to date."""
    try:
        return PocketTab(data, thumbnails)
    except ModuleNotFoundError:
        return None
    except NewerError:
        return NEWER
    except StoreError as error:
        return f"The scores kept in this browser cannot be opened: {error.__cause__ or error}."


def _drawn(ctx: Context) -> Answer:
    title = next((screen.title for screen in offered(OWNER) if screen.path == ctx.screen), "Home")
    address = ctx.screen + (f"?{urlencode(ctx.params)}" if ctx.params else "")
    return {"html": shell.draw(ctx), "address": address, "title": f"{title} · Last Bone"}


def _parsed(address: str) -> Address:
    screen, _, query = address.partition("?")
    return Address(screen or "home", dict(parse_qsl(query)))


def _route(path: str, posted: bool) -> tuple[Route, dict[str, str]]:
    from lastbone.screens.routes import ROUTES  # the first drawing does not wait for these

    return find_route(ROUTES, path, posted)
