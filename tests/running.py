"""The real app in a process of its own, as `lastbone` starts it."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
import urllib.error
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from lastbone.store.store import Store

PATIENCE = int(os.environ.get("PATIENCE", 120))  # seconds; only a failure waits this long


class RunningApp:
    """`store` is a second connection to the app's database: for setting up, and for looking."""

    def __init__(self, data, *, lan=False, https=False, prelude=""):
        """`prelude` is Python for the server's process to run first."""
        self._prelude = prelude
        self.data, self.lan, self.https, self.port = data, lan, https, 0
        self.store = Store(data)
        self.log = data / "server.log"
        self.start()

    def start(self):
        """Starts it, on the same port as before if there was a before."""
        arguments = f"{self.port}, Path({str(self.data)!r}), False, {self.lan}, {self.https}"
        code = (
            f"from pathlib import Path; from lastbone.hosts.streamlit.launch import serve; serve({arguments})"
        )
        with self.log.open("ab") as log:
            before = log.tell()
            self.process = subprocess.Popen(
                [sys.executable, "-c", f"{self._prelude}\n{code}"], stdout=log, stderr=log, cwd=self.data
            )

        def greeted():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(rb"localhost:(\d+)", self.log.read_bytes()[before:])

        self.port = int(wait_for(greeted)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def url(self, path="", key=None):
        address = f"{'https' if self.https else 'http'}://127.0.0.1:{self.port}/{path}"
        return f"{address}{'&' if '?' in path else '?'}key={key}" if key else address


class Client:
    """A browser without a screen: it keeps cookies and calls the routes."""

    def __init__(self, app, key=None):
        self.app, self.cookies = app, CookieJar()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        self.opener = urllib.request.build_opener(*handlers)
        self.ask(f"?key={key}" if key else "")

    @property
    def device(self):
        return next(cookie.value for cookie in self.cookies if cookie.name == "lastbone_device")

    def ask(self, path, body=None, headers=None):
        """Gives the status and the body."""
        request = urllib.request.Request(self.app.url(path), body, headers or {})
        try:
            with self.opener.open(request, timeout=PATIENCE) as answer:
                return answer.status, answer.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read()

    def send_photo(self, photo, **changes):
        query = {"id": secrets.token_hex(16), "part": "hand", **changes}
        status, body = self.ask(f"api/photos?{urlencode(query)}", photo)
        return status, json.loads(body)

    def send_score(self, **fields):
        status, body = self.ask("api/scores", json.dumps({"id": secrets.token_hex(16), **fields}).encode())
        return status, json.loads(body)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found
