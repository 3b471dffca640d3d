"""The state that every tab and route shares."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from lastbone.store.store import Store
from lastbone.web.server.reader import PhotoReader

T = TypeVar("T")


class Server:
    """`lan`: phones may connect, so every request needs a key."""

    def __init__(self, data: Path, *, lan: bool = False, https: bool = False, port: int = 0) -> None:
        self.data = data
        self.lan = lan
        self.https = https
        self.port = port
        self.store = Store(data)
        self.reader = PhotoReader(self.store, data)
        self._shared: dict[Callable[[Server], Any], Any] = {}
        self._lock = threading.RLock()

    def shared(self, make: Callable[["Server"], T]) -> T:
        """The one `make(server)` for the whole app, made on first use. Its `close()` is called at exit."""
        with self._lock:
            if make not in self._shared:
                self._shared[make] = make(self)
            return cast(T, self._shared[make])

    def link(self, address: str, key: str | None, screen: str = "") -> str:
        link = f"{'https' if self.https else 'http'}://{address}:{self.port}/{screen}"
        return f"{link}?key={key}" if key else link

    def close(self) -> None:
        for thing in self._shared.values():
            if hasattr(thing, "close"):
                thing.close()
        self.store.close()
