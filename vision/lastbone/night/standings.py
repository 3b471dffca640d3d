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
    """Equal scores share a place. Someone who left early, or has played no round, has none."""

    player: Player
    table: str
    score: Fraction
    rounds: int
    left: bool
    place: int | None = None


def table_standings(card: Scorecard) -> list[Standing]:
    return _ranked([_standing(card, player) for player in card.players], card.rules)


def hall_standings(cards: Sequence[Scorecard]) -> list[Standing]:
    """By points a round, so that a slow table and a quick one compare fairly."""
    rows = [_standing(card, player) for card in cards for player in card.players]
    return _ranked([replace(row, score=row.score / max(row.rounds, 1)) for row in rows], cards[0].rules)


def hall_is_over(cards: Sequence[Scorecard]) -> bool:
    """A table that is still looking for a second player holds nobody up."""
    return all(card.over for card in cards if len(card.players) > 1)


def winners(standings: Sequence[Standing]) -> list[Standing]:
    return [row for row in standings if row.place == 1]


def _standing(card: Scorecard, player: Player) -> Standing:
    # A round that has put points on the board counts as played, or All Fives would flatter its table.
    lines = [line for line in card.rounds if line.has_points and player.id in card.played]
    rounds = sum(player.last_round is None or line.number <= player.last_round for line in lines)
    return Standing(
        player, card.table.name, Fraction(card.totals[player.id]), rounds, card.left_early(player)
    )


def _ranked(rows: list[Standing], rules: Rules) -> list[Standing]:
    ranked = [row for row in rows if row.rounds and not row.left]
    scored = zip(places(rules, [row.score for row in ranked]), ranked, strict=True)
    placed = [replace(row, place=place) for place, row in sorted(scored, key=lambda pair: pair[0])]
    return placed + [row for row in rows if row not in ranked]
