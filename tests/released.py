"""Copies of what earlier releases stored. Each folder under release/ has a README of what it holds."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

FIRST, SECOND = (Path(__file__).parent / "release" / commit for commit in ("3ee3f8c", "4f64523"))


def facts_of(release):
    return json.loads((release / "facts.json").read_text("utf-8"))


def just_used(stored, copy):
    """A copy of a data folder, as if its round had been in play a moment ago. Scores keep their times."""
    shutil.copytree(stored, copy)
    now = datetime.now(UTC)

    def moved(value):
        value = re.sub(r'(?<="changed_at": ")[^"]+', now.isoformat(), value)
        return re.sub(r'(?<="since": )[\d.]+', str(now.timestamp()), value)

    with closing(sqlite3.connect(copy / "nights.sqlite3")) as database, database:
        database.create_function("moved", 1, moved)
        database.execute("UPDATE preferences SET value = moved(value)")
        shots = [
            (n, datetime.fromisoformat(at)) for n, at in database.execute("SELECT id, taken_at FROM shots")
        ]
        for shot, taken_at in shots:
            then = now - (max(at for _, at in shots) - taken_at)
            database.execute("UPDATE shots SET taken_at = ? WHERE id = ?", [then.isoformat(), shot])
    return copy


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
