"""The pocket edition on a plain file server, and a look into what a browser has stored."""

import base64
import threading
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


class StaticHost:
    """Python's own file server, which sets no special header. `url` is a folder below its root."""

    def __init__(self, site):
        self.asked, self._site, self._port = [], site, 0
        self.start()
        self.url = f"http://127.0.0.1:{self._port}/{site.name}/"

    def start(self):
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code="-", size="-"):
                asked.append((self.command, self.path, int(code)))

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
