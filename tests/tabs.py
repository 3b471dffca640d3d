"""A browser tab with no browser and no server: it calls the screens as any host does."""

import json
import re
import secrets
from urllib.parse import parse_qsl

from bs4 import BeautifulSoup

from lastbone.hosts.streamlit.routes import CARRIED
from lastbone.night.visitor import Visitor
from lastbone.screens import shell
from lastbone.screens.context import Address, Context
from lastbone.screens.routing import Request, find_route


class Tab:
    """The host's tab, or with `table` that of a player who scanned its code. `page` is the latest drawing."""

    def __init__(self, app_host, address="home", *, table=None, device=None):
        self.ctx = Context(app_host, Visitor(device or secrets.token_hex(16), table is None, table))
        self._taps = 0
        self.go(address)

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    def go(self, address):
        screen, _, query = address.partition("?")
        self._address = Address(screen, dict(parse_qsl(query)))
        return self.redraw()

    def redraw(self, *taps):
        if onward := shell.handle(self.ctx, self._address, {"page": "test", "taps": taps}):
            self._address = onward
            shell.handle(self.ctx, onward)
        self.page = BeautifulSoup(shell.draw(self.ctx), "html.parser")
        return self

    def buttons(self, label):
        return [
            b
            for b in self.page.select("button")
            if label in (b.get_text(), b.get("aria-label"), b.get("title"))
        ]

    def tap(self, label, **fields):
        """Presses the last button with that label. `fields` are typed into its form first."""
        assert self.buttons(label), f"no {label!r} in: {self.text}"
        button = self.buttons(label)[-1]
        if button["type"] == "submit":
            button = button.find_parent("form")
            boxes = {box["name"]: box.get("value", box.get_text()) for box in button.select("[name]")}
            fields = boxes | fields
        if button.get("data-posts"):
            for score in json.loads(button["data-posts"]):
                sent = {"id": secrets.token_hex(16), **json.loads(score["data-fields"])}
                self.reply = self.post(score["data-post"], json.dumps(sent).encode())
            return self.redraw()
        if button.get("data-post"):
            sent = {"id": secrets.token_hex(16), **json.loads(button["data-fields"]), **fields}
            self.reply = self.post(button["data-post"], json.dumps(sent).encode())
            return self.redraw()
        return self.send(button.get("data-tap") or button["data-submit"], fields)

    def send(self, name, value=None):
        self._taps += 1
        return self.redraw((self._taps, name, value))

    def photograph(self, label, path):
        (button, *_) = self.buttons(label)
        address = button.get("data-camera") or button["data-gallery"]
        self.reply = self.post(f"{address}&id={secrets.token_hex(16)}", path.read_bytes())
        return self.redraw()

    def photos(self):
        """The files of the photos on the page."""
        replies = [self.post(address, None) for address in {*re.findall(r"/api/photos/\w+", str(self.page))}]
        assert all(reply.body.startswith(b"\xff\xd8") for reply in replies)
        return [reply.body for reply in replies]

    def post(self, address, body):
        path, _, query = address.partition("?")
        route, named = find_route(CARRIED, path, body is not None)
        return route.answer(Request(self.ctx.app, self.ctx.visitor, dict(parse_qsl(query)) | named, body))
