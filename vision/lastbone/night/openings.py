"""Which double opens each round, and who starts."""

from random import Random

from lastbone.game.deal import unused_doubles
from lastbone.game.match import starting_seat
from lastbone.night.scorecard import Scorecard
from lastbone.store.records import Player


def opening_double(card: Scorecard, number: int) -> int | None:
    """As noted at the table, or else by the countdown in games that have one."""
    notes = card.sheet.notes.get(number)
    if notes and notes.opening is not None:
        return notes.opening
    countdown = unused_doubles(card.rules, ()) if card.rules.lead == "countdown" else []
    return countdown[number - 1] if number <= len(countdown) else None


def used_doubles(card: Scorecard, besides: int | None = None) -> dict[int, int]:
    """Each double that has opened a round, with that round's number."""
    opened = {
        line.number: opening_double(card, line.number) for line in card.rounds if line.number != besides
    }
    return {double: number for number, double in opened.items() if double is not None}


def highest_unused(card: Scorecard, number: int) -> int | None:
    return next(iter(unused_doubles(card.rules, used_doubles(card, besides=number))), None)


def starter(card: Scorecard, number: int) -> Player | None:
    """Drawn by lot for the first round, then the next player each round. None where the tiles decide."""
    playing = [{card.seats[p.id]: p for p in card.players if p.plays_in(n + 1)} for n in range(number)]
    first = sorted({card.seats[player.id] for player in card.players if player.first_round == 1})
    if card.rules.tiles_choose_starter or not first:
        return None
    seat = starting_seat(Random(card.sheet.night.started_at).choice(first), playing)
    return None if seat is None else playing[-1][seat]
