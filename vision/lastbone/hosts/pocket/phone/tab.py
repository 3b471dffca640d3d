"""What assets/worker.js calls: draw this address, answer this request. An address is like `night?table=2`."""

import json
import logging
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lastbone.hosts.pocket.phone.app import Phone
from lastbone.night.visitor import Visitor
from lastbone.screens import shell
from lastbone.screens.catalogue import offered
from lastbone.screens.context import Address, Context
from lastbone.screens.routing import Request, Route, find_route, json_reply
from lastbone.store.database import StoreError

OWNER = Visitor("0" * 32, is_host=True, table=None, alone=True)
APOLOGY = "Something went wrong. Your scores are safe."
_log = logging.getLogger(__name__)


class PocketTab:
    def __init__(self, data: str, thumbnails: str) -> None:
        self._folders = Path(data), thumbnails
        self.phone = Phone(*self._folders)
        self.phone.warm_up()
        self._ctx = Context(self.phone, OWNER)

    def draw(self, address: str, sent: str = "null") -> dict[str, Any]:
        """Handles the taps, given as JSON, and gives the page with the address that they led to."""
        ctx, at = self._ctx, _parsed(address)
        if not ctx.screen:
            # The taps may have been made on a drawing from before Python started. This learns its buttons.
            ctx.screen, ctx.params = at
            shell.draw(ctx)
        onward = None
        try:
            if onward := shell.handle(ctx, at, json.loads(sent)):
                shell.handle(ctx, onward)
        except Exception:
            _log.exception("A tap failed")
            ctx.notify(APOLOGY, "problem")
        return _drawn(ctx) | {"moved": onward is not None}

    def preview(self, address: str) -> dict[str, Any]:
        """What a tab that has just opened would show."""
        return _drawn(Context(self.phone, OWNER, *_parsed(address)))

    def takes(self, url: str) -> str | None:
        return _route(url.partition("?")[0], True)[0].takes

    async def post(self, url: str, body: Any) -> dict[str, Any]:
        """`body` is a JavaScript array. Under a coroutine, some browsers let photo_files.py wait for them."""
        return self.answer(url, body.to_bytes())

    def answer(self, url: str, body: bytes | None = None) -> dict[str, Any]:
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

    def has_chores(self) -> bool:
        return bool(self.phone.chores)

    def do_chore(self) -> bool:
        """Gives whether that was the last."""
        try:
            self.phone.chores.pop(0)()
        except Exception:
            _log.exception("The photo reader failed")
        return not self.phone.chores

    def settle(self) -> None:
        """Brings every change into the database's own file, which is all that the browser keeps."""
        self.phone.store.database.wipe_log()

    def close(self) -> None:
        self.phone.store.close()

    def reopen(self, problem: str) -> None:
        """Carries on from the files as they were last kept."""
        chores = self.phone.chores
        self._ctx.app = self.phone = Phone(*self._folders)
        self.phone.chores = chores
        self._ctx.notice = None
        if problem:
            self._ctx.notify(problem, "problem")


def open_tab(data: str, thumbnails: str) -> PocketTab | str:
    """Or why the stored scores cannot be opened."""
    try:
        return PocketTab(data, thumbnails)
    except StoreError as error:
        if "newer" in str(error):
            return "These scores were kept by a newer Last Bone. Go online, and open it again to update."
        return f"The scores kept in this browser cannot be opened: {error.__cause__ or error}."


def _drawn(ctx: Context) -> dict[str, Any]:
    title = next((screen.title for screen in offered(OWNER) if screen.path == ctx.screen), "Home")
    address = ctx.screen + (f"?{urlencode(ctx.params)}" if ctx.params else "")
    return {"html": shell.draw(ctx), "address": address, "title": f"{title} · Last Bone"}


def _parsed(address: str) -> Address:
    screen, _, query = address.partition("?")
    return Address(screen or "home", dict(parse_qsl(query)))


def _route(path: str, posted: bool) -> tuple[Route, dict[str, str]]:
    from lastbone.screens.routes import ROUTES  # the first drawing does not wait for these

    return find_route(ROUTES, path, posted)
