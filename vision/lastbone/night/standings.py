"""Who is ahead, at one table and in the whole hall."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from lastbone.game import Rules
from lastbone.game.match import places
from lastbone.night.scorecard import Scorecard
from lastbone.store.records import Player


@dataclass(frozen=True)
class Standing:
    """Equal scores share a place. Someone who left early, or has played no round, has none."""

    player: Player
    table: str
    score: Fraction
    rounds: int
    left: bool
    partner: Player | None = None
    place: int | None = None

    @property
    def side(self) -> tuple[Player, ...]:
        """The player and any partner, in the order they sit."""
        return tuple(sorted(filter(None, (self.player, self.partner)), key=lambda player: player.id))

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.side)


class RoundStanding(NamedTuple):
    """A side's `points` in one round, its `total` after it, and how many places it `rose` by it."""

    name: str
    points: int
    total: int
    rose: int


def round_standings(card: Scorecard, number: int) -> list[RoundStanding]:
    """Best first. Nobody rises in the first round."""
    line = card.line(number)
    sides = [row for row in by_side(table_standings(card)) if any(p.plays_in(number) for p in row.side)]
    before = [sum(x.counted(row.player.id) for x in card.rounds[: number - 1]) for row in sides]
    after = [total + line.counted(row.player.id) for row, total in zip(sides, before, strict=True)]
    was, now = places(card.rules, before), places(card.rules, after)
    return [
        RoundStanding(sides[n].name, after[n] - before[n], after[n], was[n] - now[n])
        for n in sorted(range(len(sides)), key=now.__getitem__)
    ]


def table_standings(card: Scorecard) -> list[Standing]:
    return _ranked([_standing(card, player) for player in card.players], card.rules)


def hall_standings(cards: Sequence[Scorecard]) -> list[Standing]:
    """By points a round, so that a slow table and a quick one compare fairly. Each person has one row."""
    people: defaultdict[int, list[tuple[Scorecard, Player]]] = defaultdict(list)
    for card in cards:
        for player in card.players:
            people[player.regular].append((card, player))
    rows = [_over_all_seats(seats) for seats in people.values()]
    return _ranked([replace(row, score=row.score / max(row.rounds, 1)) for row in rows], cards[0].rules)


def hall_is_over(cards: Sequence[Scorecard]) -> bool:
    """A table that is still looking for players holds nobody up."""
    return all(card.over for card in cards if len(card.players) >= card.rules.fewest_players)


def night_standings(cards: Sequence[Scorecard]) -> list[Standing]:
    """By total for a lone table, and otherwise as a hall."""
    return table_standings(cards[0]) if len(cards) == 1 else hall_standings(cards)


def by_side(standings: Sequence[Standing]) -> list[Standing]:
    """One row for two partners."""
    rows: dict[tuple[Player, ...], Standing] = {}
    for row in standings:
        rows.setdefault(row.side, row)
    return list(rows.values())


def winners(standings: Sequence[Standing]) -> list[Standing]:
    """Partners who win are one row, whose `name` has them both."""
    return by_side([row for row in standings if row.place == 1])


def _standing(card: Scorecard, player: Player) -> Standing:
    # A round that has put points on the board counts as played, or All Fives would flatter its table.
    lines = [line for line in card.rounds if line.has_points and player.id in card.played]
    rounds = sum(player.last_round is None or line.number <= player.last_round for line in lines)
    return Standing(
        player,
        card.table.name,
        Fraction(card.totals[player.id]),
        rounds,
        card.left_early(player),
        card.partner(player),
    )


def _over_all_seats(seats: list[tuple[Scorecard, Player]]) -> Standing:
    """Someone who was moved is shown at their last table, with the rounds that they really played."""
    row = _standing(*max(seats, key=lambda seat: (seat[1].last_round is None, seat[1].id)))
    if len(seats) == 1:
        return row
    points, rounds = map(sum, zip(*(card.own_score(player) for card, player in seats), strict=True))
    return replace(row, score=Fraction(points), rounds=rounds)


def _ranked(rows: list[Standing], rules: Rules) -> list[Standing]:
    ranked = [row for row in rows if row.rounds and not row.left]
    sides = {row.side: row.score for row in by_side(ranked)}
    place = dict(zip(sides, places(rules, list(sides.values())), strict=True))
    placed = [replace(row, place=place[row.side]) for row in sorted(ranked, key=lambda row: place[row.side])]
    return placed + [row for row in rows if row not in ranked]
