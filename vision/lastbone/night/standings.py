"""Who is ahead, at one table and in the whole hall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from lastbone.game import Rules
from lastbone.game.match import places
from lastbone.night.scorecard import Scorecard
from lastbone.store.records import Player


@dataclass(frozen=True)
class Standing:
    """Equal scores share a place. Someone who left early, or has no round to show, has none."""

    player: Player
    table: str
    score: Fraction
    rounds: int
    left: bool
    place: int | None = None


def table_standings(card: Scorecard) -> list[Standing]:
    rows = [_standing(card, player) for player in card.players]
    started = card.finished_rounds > 0 or any(card.totals.values())
    return _ranked(rows, card.rules, [started and not row.left for row in rows])


def hall_standings(cards: Sequence[Scorecard]) -> list[Standing]:
    """By points a round, so that a slow table and a quick one compare fairly."""
    rows = [_standing(card, player) for card in cards for player in card.players]
    rows = [replace(row, score=row.score / max(row.rounds, 1)) for row in rows]
    return _ranked(rows, cards[0].rules, [row.rounds > 0 and not row.left for row in rows])


def winners(standings: Sequence[Standing]) -> list[Standing]:
    return [row for row in standings if row.place == 1]


def _standing(card: Scorecard, player: Player) -> Standing:
    # A round that has put points on the board counts as played, or All Fives would flatter its table.
    rounds = sum(
        (line.finished or any(cell.in_play for cell in line.cells.values()))
        and (player.last_round is None or line.number <= player.last_round)
        for line in card.rounds
    )
    return Standing(
        player, card.table.name, Fraction(card.totals[player.id]), rounds, card.left_early(player)
    )


def _ranked(rows: list[Standing], rules: Rules, eligible: list[bool]) -> list[Standing]:
    ranked = [row for row, counts in zip(rows, eligible, strict=True) if counts]
    placed = sorted(
        zip(places(rules, [row.score for row in ranked]), ranked, strict=True), key=lambda pair: pair[0]
    )
    return [replace(row, place=place) for place, row in placed] + [row for row in rows if row not in ranked]
