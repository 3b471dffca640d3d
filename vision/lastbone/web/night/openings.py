"""Which double opens each round, and who starts."""

from random import Random

from lastbone.store.records import Player
from lastbone.web.night.scorecard import Scorecard


def opening_double(card: Scorecard, number: int) -> int | None:
    """As noted at the table, or else by the countdown in games that have one."""
    notes = card.sheet.notes.get(number)
    if notes and notes.opening is not None:
        return notes.opening
    if card.rules.lead == "countdown" and number <= card.rules.top + 1:
        return card.rules.top + 1 - number
    return None


def used_doubles(card: Scorecard, besides: int | None = None) -> dict[int, int]:
    """Each double that has opened a round, with that round's number."""
    opened = {
        line.number: opening_double(card, line.number) for line in card.rounds if line.number != besides
    }
    return {double: number for number, double in opened.items() if double is not None}


def highest_unused(card: Scorecard, number: int) -> int | None:
    used = used_doubles(card, besides=number)
    return next((double for double in range(card.rules.top, -1, -1) if double not in used), None)


def starter(card: Scorecard, number: int) -> Player | None:
    """Drawn by lot for the first round, then the next player each round. None where the tiles decide."""
    if card.rules.lead in ("unused-double", "highest"):
        return None
    first = [seat for seat, player in enumerate(card.players) if player.first_round == 1]
    if not first:
        return None
    seat = Random(card.sheet.night.started_at).choice(first) - 1
    for round_number in range(1, number + 1):
        following = [(seat + step) % len(card.players) for step in range(1, len(card.players) + 1)]
        playing = [next_seat for next_seat in following if card.players[next_seat].plays_in(round_number)]
        if not playing:
            return None
        seat = playing[0]
    return card.players[seat]
