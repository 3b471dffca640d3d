"""Copying a database into memory a photo at a time, so that a damaged photo costs that photo alone."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

Photo = dict[str, Any]


def photos_in(source: sqlite3.Connection) -> Iterator[tuple[Any, Photo | None]]:
    """Each id in the table `photos` with its row, or with None if that cannot be read."""
    # The ids come from an index, which is on other pages than the photos.
    for _, photo in sorted(map(tuple, source.execute("SELECT rowid, id FROM photos"))):
        try:
            (row,) = source.execute("SELECT * FROM photos WHERE id = ?", [photo]).fetchall()
        except (sqlite3.DatabaseError, ValueError):
            yield photo, None
        else:
            yield photo, dict(row)


def copy_of(
    source: sqlite3.Connection, keep: Callable[[Any, Photo | None], Photo | None]
) -> sqlite3.Connection:
    """`keep` gives the row to put in the copy for each photo, if any."""
    copy = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
    for setting in ("page_size", "auto_vacuum", "user_version"):
        copy.execute(f"PRAGMA {setting} = {source.execute(f'PRAGMA {setting}').fetchone()[0]}")
    schema = source.execute("SELECT * FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
    for table in (each for each in schema if each["type"] == "table"):
        copy.execute(table["sql"])
        if table["name"] == "photos":
            kept = (keep(photo, row) for photo, row in photos_in(source))
            rows: Iterator[Any] = (tuple(row.values()) for row in kept if row)
        else:
            rows = source.execute(f"SELECT * FROM {table['name']}")
        for row in rows:
            copy.execute(f"INSERT INTO {table['name']} VALUES ({', '.join('?' * len(row))})", tuple(row))
    copy.execute("DELETE FROM sqlite_sequence")
    copy.executemany(
        "INSERT INTO sqlite_sequence VALUES (?, ?)", source.execute("SELECT * FROM sqlite_sequence")
    )
    for other in (each for each in schema if each["type"] != "table"):
        copy.execute(other["sql"])
    return copy
