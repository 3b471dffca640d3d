"""How much, and how often, one browser may send."""

import threading
import time
from collections import deque
from collections.abc import Callable

LARGEST_BODY = 50 * 1024 * 1024
PHOTOS_A_MINUTE = 30
# A browser can shed its cookie, so everyone who holds the same key shares a limit as well.
PHOTOS_A_MINUTE_FOR_A_KEY = 200
SCORES_A_MINUTE = 300


class RateLimit:
    """At most `most` events from each sender in any minute."""

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        self._clock = clock
        self._recent: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def allows(self, sender: str) -> bool:
        now = self._clock()
        with self._lock:
            self._recent = {who: times for who, times in self._recent.items() if times[-1] > now - 60}
            times = self._recent.setdefault(sender, deque(maxlen=self._most))
            if len(times) == self._most and times[0] > now - 60:
                return False
            times.append(now)
            return True
