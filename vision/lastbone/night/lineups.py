"""Who sits where in the next game."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import hall_standings, table_standings, winners
from lastbone.store.records import Player

T = TypeVar("T")
_SMALLEST_FINAL = 4


def staying(card: Scorecard) -> list[Player]:
    return [player for player in card.players if player.last_round is None]


def shuffled(tables: Sequence[Sequence[T]], random: Random) -> list[list[T]]:
    """Everyone dealt afresh to as many tables, which differ in size by one at most."""
    everyone = [person for table in tables for person in table]
    dealt = iter(random.sample(everyone, len(everyone)))
    size, larger = divmod(len(everyone), len(tables))
    return [list(islice(dealt, size + (number < larger))) for number in range(len(tables))]


def finalists(cards: Sequence[Scorecard]) -> list[Player]:
    """Each table's winners, and then the hall's next best until there are four."""
    chosen = [p for card in cards for row in winners(table_standings(card)) for p in row.side]
    others = [row.player for row in hall_standings(cards) if row.place and row.player not in chosen]
    return [p for p in chosen + others[: max(0, _SMALLEST_FINAL - len(chosen))] if p.last_round is None]


def partners_opposite(cards: Sequence[Scorecard], players: Sequence[Player]) -> list[Player]:
    """The seats for a final. Partners stay pairs."""
    partner = {player: card.partner(player) for card in cards for player in card.players}
    firsts = [p for n, p in enumerate(players) if partner[p] not in players[:n]]
    firsts.sort(key=lambda player: partner[player] not in players)
    return firsts + [other for p in firsts if (other := partner[p]) and other in players]
