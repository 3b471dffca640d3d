"""How scores and times are put to people."""

from datetime import datetime

from lastbone.game import Rules
from lastbone.screens.ui.typed import plural
from lastbone.store.records import Entry


def describe(entry: Entry, rules: Rules) -> str:
    """What was entered, as opposed to the points that it leads to."""
    if entry.kind not in ("tiles", "total"):
        return {
            "points": f"Scored {entry.amount} in play",
            "last-pair": "Took the last pair",
            "away": "Sat out",
            "silent": "Caught not calling “Last Bone!”",
        }[entry.kind]
    amount = rules.hand_score(entry.tiles) if entry.kind == "tiles" else entry.amount
    if rules.shape == "grid":
        return plural(amount, "pair")
    if entry.kind == "total":
        return f"{amount}, typed as a total"
    return f"{amount}, from {plural(len(entry.tiles), 'tile')}" if entry.tiles else "Went out"


def clock_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%H:%M}"


def long_date(moment: str) -> str:
    day = datetime.fromisoformat(moment).astimezone()
    return f"{day.day} {day:%B %Y}"
