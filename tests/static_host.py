"""The pocket edition on a plain file server, and a look into what a browser has stored."""

import base64
import json
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from lastbone.store.store import Store

_STORED_FILES = """async () => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("lastbone-data"));
  const blocks = database.transaction("blocks").objectStore("blocks");
  const [keys, values] = await Promise.all([result(blocks.getAllKeys()), result(blocks.getAll())]);
  database.close();
  return keys.map(([name], n) => [name, btoa(String.fromCharCode(...values[n]))]);
}"""
_STORE_AS_RELEASED = """async ([files, kept]) => {
  const fill = (name, create) => new Promise((done) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => create(opening.result);
    opening.onsuccess = () => done(opening.result.close());
  });
  await fill("lastbone-data", (database) => {
    const [blocks, facts] = ["blocks", "facts"].map((name) => database.createObjectStore(name));
    for (const [name, value] of Object.entries(kept.facts)) facts.put(value, name);
    for (const [name, text] of Object.entries(files)) {
      const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      for (let at = 0; at < bytes.length; at += 32768) {
        blocks.put(bytes.slice(at, at + 32768), [name, at / 32768]);
      }
    }
  });
  await fill("lastbone", (database) => {
    const outbox = database.createObjectStore("outbox", { keyPath: "id" });
    kept.outbox.forEach((item) => outbox.put(item));
  });
  Object.assign(localStorage, kept.localStorage);
}"""


class StaticHost:
    """Python's own file server, which sets no special header. `url` is a folder below its root.

    The connection drops half way through any file named `cut_off`.
    """

    def __init__(self, site):
        self.asked, self.cut_off, self._site, self._port = [], None, site, 0
        self.start()
        self.url = f"http://127.0.0.1:{self._port}/{site.name}/"

    def start(self):
        asked, host = self.asked, self

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code="-", size="-"):
                asked.append((self.command, self.path, int(code)))

            def copyfile(self, source, output):
                content = source.read()
                with suppress(ConnectionError):
                    output.write(
                        content[: len(content) // 2] if self.path.endswith(f"/{host.cut_off}") else content
                    )

            def log_error(self, *_):
                pass

        self._server = ThreadingHTTPServer(
            ("127.0.0.1", self._port), partial(Handler, directory=self._site.parent)
        )
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def stored(page, folder):
    """The laptop's own `Store`, opened on a copy of the files in the browser's storage."""
    folder.mkdir()
    for name, block in page.evaluate(_STORED_FILES):
        with (folder / name).open("ab") as file:
            file.write(base64.b64decode(block))
    return Store(folder)


def reached(page, stage):
    """Waits for "shown", "started" or "ready", and gives its milliseconds since the page was opened."""
    return int(page.locator(f"body[data-{stage}]").get_attribute(f"data-{stage}"))


def store_as_released(page, folder):
    """Fills this page's browser storage as version 1 did. `folder` has its files and storage.json."""
    files = {path.name: base64.b64encode(path.read_bytes()).decode() for path in folder.glob("*.sqlite*")}
    page.evaluate(_STORE_AS_RELEASED, [files, json.loads((folder / "storage.json").read_text("utf-8"))])
