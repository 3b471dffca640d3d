"""How each regular has done, over many nights of one game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from lastbone.game import InputError
from lastbone.night.lineups import staying
from lastbone.night.scorecard import Scorecard, rules_of
from lastbone.night.standings import table_standings
from lastbone.store.records import Night, Player
from lastbone.store.store import Store
from lastbone.store.text import clean_name

# Raise it with any change to how points or places are worked out, and the stored tallies are made again.
_METHOD = 1


class Tally(NamedTuple):
    """One player's own rounds at one table. `game` has those brought from other tables too, as points and
    rounds, and is None unless they played the game to its end."""

    player: int
    points: int
    rounds: int
    game: tuple[int, int] | None
    won: bool


@dataclass(frozen=True)
class Record:
    """`games`, `wins` and `best` count games played to their end. Scores are points a round."""

    regular: int
    name: str
    games: int
    wins: int
    average: Fraction
    best: Fraction | None


def season(store: Store, nights: Sequence[Night]) -> list[Record]:
    """Most wins first, then the better average. Give it one game on one set."""
    played = tallies(store, (night.id for night in nights))
    people, names = store.regulars.of_players(), store.regulars.names()
    results: defaultdict[int, list[Tally]] = defaultdict(list)
    for tally in played:
        results[people.get(tally.player, 0)].append(tally)
    sign = 1 if nights and rules_of(nights[0]).lowest_wins else -1
    records = [
        _record(person, name, results[person], sign) for person, name in names.items() if results[person]
    ]
    return sorted(records, key=lambda record: (-record.wins, sign * record.average, record.name))


def wins_so_far(store: Store, card: Scorecard) -> dict[str, int]:
    """For each of a table's players, the games that they have won of this kind, against just these others."""
    people = {player.regular for player in card.players}
    nights = [
        night
        for night in store.nights.newest_first()
        if night.game == card.rules.name and {p.regular for p in store.players.of_night(night.id)} == people
    ]
    wins = {record.regular: record.wins for record in season(store, nights)}
    return {player.name: wins.get(player.regular, 0) for player in staying(card)}


def tallies(store: Store, nights: Iterable[int]) -> list[Tally]:
    """Slow only the first time for each night, so it is also called when one is put away."""

    def work_out(night: int) -> list[Tally]:
        return [tally for sheet in store.sheets(night) for tally in _tallied(Scorecard(sheet))]

    return [
        Tally(*tally) for night in store.tallies.of(nights, work_out, _METHOD).values() for tally in night
    ]


def merge_spellings(store: Store, spelling: str, name: str) -> None:
    """Counts `spelling` under `name`, unless the two have played at one time."""
    with store.database.transaction():
        person, into = store.regulars.find(spelling), store.regulars.find(name)
        if person is None or into is None or person == into:
            raise InputError("Choose two different names.")
        _require_apart(store, store.players.of_regular(person), into, f"{spelling} and {name}")
        store.regulars.merge(person, into)


def credit(store: Store, player_id: int, name: str) -> None:
    """Says who one night's player really was: another regular, or a new one. No scorecard changes."""
    with store.database.transaction():
        player, name = store.players.get(player_id), clean_name(name)
        if player is None:
            raise InputError("That night has been deleted.")
        everyone = store.players.of_night(store.sheet(player.table).night.id)
        seats, regular = [p for p in everyone if p.regular == player.regular], store.regulars.enrol(name)
        if (person := store.regulars.person(regular)) == player.regular:
            raise InputError(
                f"That game counts for {name} already. Give the other person a name of their own."
            )
        _require_apart(store, seats, person, f"{player.name} and {name}")
        store.players.set_regular([seat.id for seat in seats], regular)
        store.regulars.drop_unused()


def _require_apart(store: Store, seats: Sequence[Player], person: int, both: str) -> None:
    for seat in seats:
        table = store.tables.get(seat.table)
        night = table and store.nights.get(table.night)
        for other in store.players.of_night(night.id) if night else ():
            if night and other.regular == person:
                if other.table == seat.table:
                    raise InputError(f"{both} sat at one table in “{night.title}”.")
                if other.last_round is None and seat.last_round is None:
                    raise InputError(f"{both} were at two tables at once in “{night.title}”.")


def _tallied(card: Scorecard) -> Iterable[Tally]:
    for row in table_standings(card):
        (points, rounds), brought = card.own_score(row.player), card.brought.get(row.player.id, [])
        if rounds:
            game = (points + sum(brought), rounds + len(brought)) if card.over and not row.left else None
            yield Tally(row.player.id, points, rounds, game, game is not None and row.place == 1)


def _record(person: int, name: str, results: list[Tally], sign: int) -> Record:
    games = [Fraction(*tally.game) for tally in results if tally.game]
    average = Fraction(sum(tally.points for tally in results), sum(tally.rounds for tally in results))
    best = min(games, key=lambda score: sign * score, default=None)
    return Record(person, name, len(games), sum(tally.won for tally in results), average, best)
