"""How long ago something was seen."""

from datetime import UTC, datetime

import htpy as h

from lastbone.game.words import plural


def ago(at: float) -> h.Element:
    """A page that shows one of these asks to be drawn again every minute."""
    moment = datetime.fromtimestamp(at, UTC)
    minutes = int((datetime.now(UTC) - moment).total_seconds() // 60)
    span = plural(minutes, "minute") if minutes < 120 else plural(minutes // 60, "hour")
    return h.time(".ago", datetime=moment.isoformat(timespec="seconds"))[
        f"{span} ago" if minutes > 0 else "just now"
    ]
