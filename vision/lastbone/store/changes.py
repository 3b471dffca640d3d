"""Counts changes by topic, so that a page can be told cheaply that it is out of date."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Changes:
    def __init__(self) -> None:
        self._run = secrets.token_hex(4)
        self._counts: Counter[str] = Counter()
        self._listeners: set[Callable[[], None]] = set()
        self._lock = threading.Lock()

    def announce(self, *topics: str) -> None:
        with self._lock:
            self._counts.update(topics)
        for listener in self._listeners.copy() if topics else ():
            listener()

    def stamp(self, topic: str) -> str:
        """Differs after the topic changes, and after a restart."""
        return f"{self._run}-{self._counts[topic]}"

    @contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        """Calls it after each change, on the thread that made the change."""
        self._listeners.add(listener)
        try:
            yield
        finally:
            self._listeners.discard(listener)
