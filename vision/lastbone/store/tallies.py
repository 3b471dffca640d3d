"""What has been worked out from each night, kept so that the season need not score them all again."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from lastbone.store.database import Database, DiskError

# Everything that a night's points depend on. Entries are never edited: they are added, or undone.
_FACTS = """SELECT night, count(DISTINCT coalesce(counts_as, regular)), group_concat(json_array(
        players.id, regular, took_over, first_round, last_round, rounds, target, ended_early,
        (SELECT json_array(count(*), max(id), sum(id * (undone_at IS NULL)))
            FROM entries WHERE player = players.id)))
    FROM tables JOIN players ON table_id = tables.id JOIN regulars ON regulars.id = regular GROUP BY night"""


class Tallies:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, nights: Iterable[int], work_out: Callable[[int], Any], method: int) -> dict[int, Any]:
        """`work_out` gives something for JSON. Tallies that were kept under another `method` are not used."""
        stamps = {
            night: hashlib.blake2s(f"{method} {facts}".encode()).hexdigest()
            for night, *facts in self._db.rows(_FACTS)
        }
        kept = {(night, stamp): tally for night, stamp, tally in self._db.rows("SELECT * FROM tallies")}
        wanted = {night: stamps[night] for night in nights if night in stamps}
        new = {key: json.dumps(work_out(key[0])) for key in wanted.items() if key not in kept}
        with suppress(DiskError), self._db.transaction():
            for (night, stamp), tally in new.items():
                self._db.change(
                    """INSERT OR REPLACE INTO tallies
                    SELECT id, ?, ? FROM nights WHERE id = ? AND closed_at IS NOT NULL""",
                    *(stamp, tally, night),
                )
        kept |= new
        return {night: json.loads(kept[night, stamp]) for night, stamp in wanted.items()}
