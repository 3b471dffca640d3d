"""How each regular has done, over many nights of one game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lastbone.game import InputError
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import Standing, table_standings
from lastbone.store.store import Store


@dataclass(frozen=True)
class Record:
    """`games`, `wins` and `best` count games played to their end. Scores are points a round."""

    name: str
    games: int
    wins: int
    average: Fraction
    best: Fraction | None


def season(cards: Sequence[Scorecard], merged: Mapping[str, str]) -> list[Record]:
    """Most wins first, then the better average. Give it one game on one set, newest first."""
    results: defaultdict[str, list[tuple[Standing, bool]]] = defaultdict(list)
    spelt: dict[str, str] = {}
    for card in cards:
        for row in table_standings(card):
            if row.rounds:
                name = merged.get(row.player.name.casefold(), row.player.name)
                results[spelt.setdefault(name.casefold(), name)].append((row, card.over and not row.left))
    sign = 1 if cards and cards[0].rules.lowest_wins else -1
    records = [_record(name, rows, sign) for name, rows in results.items()]
    return sorted(records, key=lambda record: (-record.wins, sign * record.average, record.name))


def merge_spellings(store: Store, spelling: str, name: str) -> None:
    """Counts `spelling` under `name`, unless the two have sat at one table."""
    with store.database.transaction():
        if not {spelling, name} <= set(store.regulars.roster()) or spelling == name:
            raise InputError("Choose two different names.")
        merged, both = store.regulars.merged(), {spelling.casefold(), name.casefold()}
        for night in store.nights.newest_first():
            for table in store.tables.of(night.id):
                names = (player.name.casefold() for player in store.players.at(table.id))
                if both <= {merged.get(each, each).casefold() for each in names}:
                    raise InputError(f"{spelling} and {name} sat at one table in “{night.title}”.")
        store.regulars.merge(spelling, name)


def _record(name: str, results: list[tuple[Standing, bool]], sign: int) -> Record:
    whole = [row for row, to_the_end in results if to_the_end]
    average = Fraction(sum(row.score for row, _ in results), sum(row.rounds for row, _ in results))
    best = min((row.score / row.rounds for row in whole), key=lambda score: sign * score, default=None)
    return Record(name, len(whole), sum(row.place == 1 for row in whole), average, best)
