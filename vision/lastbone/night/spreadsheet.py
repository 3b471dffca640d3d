"""A night's scores as CSV: a row for each player, a column for each round."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import hall_standings, table_standings


def night_as_csv(cards: Sequence[Scorecard]) -> bytes:
    most = max(len(card.rounds) for card in cards)
    hall = {row.player.regular: row for row in hall_standings(cards)}
    text = io.StringIO()
    writer = csv.writer(text)
    rounds = [f"Round {number}" for number in range(1, most + 1)]
    writer.writerow(["Table", "Player", "Place", "Total", "Rounds", "Points a round", "Hall place", *rounds])
    for card in cards:
        for row in table_standings(card):
            overall = hall[row.player.regular]
            points = [_points(line, row.player.id) for line in card.rounds]
            writer.writerow(
                [
                    *(_as_text(row.table), _as_text(row.player.name), row.place, int(row.score)),
                    *(row.rounds, round(float(overall.score), 2), overall.place),
                    *points,
                    *[None] * (most - len(points)),
                ]
            )
    # Without the byte-order mark, Excel garbles names that are not in English.
    return text.getvalue().encode("utf-8-sig")


def _points(line: RoundLine, player: int) -> int | None:
    cell = line.cells[player]
    counts = cell.in_play or cell.adjustment or (line.finished and cell.points is not None)
    return line.counted(player) if counts else None


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[0]
    return f"'{name}" if first in "=+-@" or first.isdigit() else name
