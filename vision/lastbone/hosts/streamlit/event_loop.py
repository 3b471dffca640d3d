"""The server's event loop on Windows.

The usual one there stops listening for good when a phone drops a connection that is being accepted
(https://github.com/python/cpython/issues/93821). The other uses `select`, which takes only 512 sockets.
"""

import asyncio
import selectors
import sys
import time

MOST_SOCKETS = 500
_PAUSE = 0.005


def loop_setting() -> str:
    """For uvicorn's `loop`."""
    return f"{__name__}:selector_loop" if sys.platform == "win32" else "auto"


def selector_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(_BatchedSelector())


class _BatchedSelector(selectors.SelectSelector):
    """Looks at a full hall's sockets a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = list(self.get_map().values())
        if len(keys) <= MOST_SOCKETS:
            return super().select(timeout)
        ready = []
        for start in range(0, len(keys), MOST_SOCKETS):
            with selectors.SelectSelector() as batch:
                for key in keys[start : start + MOST_SOCKETS]:
                    batch.register(key.fileobj, key.events, key.data)
                ready += batch.select(0)
        if not ready:
            time.sleep(_PAUSE if timeout is None else max(0, min(timeout, _PAUSE)))
        return ready
