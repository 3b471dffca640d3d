"""How scores and times are put to people."""

from collections.abc import Sequence
from datetime import datetime

from lastbone.game import Rules
from lastbone.game.words import plural
from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seat import in_a_hall
from lastbone.store.records import Entry, Player


def describe(entry: Entry, rules: Rules) -> str:
    """What was entered, as opposed to the points that it leads to."""
    if entry.kind == "adjustment":
        what = "Bonus" if (entry.amount < 0) == rules.lowest_wins else "Penalty"
        return f"{what} of {entry.amount:+}: {entry.reason}"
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


def author(ctx: Context, score: Scorecard, player: Player, by_host: bool) -> str:
    return player.name if not by_host else "the host" if in_a_hall(ctx, score) else "you"


def round_title(score: Scorecard) -> str:
    if line := score.current:
        return f"Round {line.number}" + (f" of {score.length}" if score.length else "")
    return "Game over" if score.over else "Closed"


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Cut to about `most` letters, but never so far that two different names read the same."""

    def ways(name: str) -> list[str]:
        if len(name) <= most:
            return [name]
        first, *others = name.split()
        initials = " ".join([first, *(f"{word[0]}." if word[0].isalpha() else word for word in others)])
        ends = [f"{name[: most - 1 - tail]}…{name[len(name) - tail :]}" for tail in range(most - 2)]
        return [*[initials] * (len(initials) <= most), *ends, name]

    choices = {name: ways(name) for name in names}
    return [
        next(
            way
            for way in choices[name]
            if way == name or not any(way in theirs for other, theirs in choices.items() if other != name)
        )
        for name in names
    ]


def local_time(moment: str) -> datetime:
    return datetime.fromisoformat(moment).astimezone()


def clock_time(moment: str) -> str:
    return f"{local_time(moment):%H:%M}"


def long_date(moment: str) -> str:
    day = local_time(moment)
    return f"{day.day} {day:%B %Y}"
