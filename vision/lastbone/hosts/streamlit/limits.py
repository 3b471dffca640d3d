"""How much, and how often, one browser may send."""

import threading
import time
from collections import deque
from collections.abc import Callable

from lastbone.night.visitor import Visitor

LARGEST_BODY = 50 * 1024 * 1024
# A night brings its photos: a full hall's may come to several hundred megabytes.
LARGEST_NIGHT = 2 * 1024**3
PHOTOS_A_MINUTE = 30
# A browser can shed its cookie, so everyone who holds the same key shares a limit as well.
PHOTOS_A_MINUTE_FOR_A_KEY = 200
SCORES_A_MINUTE = 300
FRAMES_A_MINUTE = 900
LARGEST_SCORE = 8192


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


class Limits:
    def __init__(self) -> None:
        most = {"photo": PHOTOS_A_MINUTE, "frame": FRAMES_A_MINUTE, "score": SCORES_A_MINUTE}
        self._devices = {kind: RateLimit(limit) for kind, limit in most.items()}
        self._keys = RateLimit(PHOTOS_A_MINUTE_FOR_A_KEY)

    def allows(self, kind: str, visitor: Visitor) -> bool:
        if kind in self._devices and not self._devices[kind].allows(visitor.device):
            return False
        return kind != "photo" or self._keys.allows(f"{visitor.is_host} {visitor.table}")
