"""Points for a finished round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from lastbone.game.errors import InputError
from lastbone.game.tiles import Values

Method = Literal["own-hand", "difference", "fives-by-tile", "fives-by-hand", "pairs", "last-pair"]
# Partners sit opposite each other.
TEAMS = ((0, 2), (1, 3))


class Tally(NamedTuple):
    """One hand added up. `lightest` is None when only its total is known."""

    pips: int
    score: int
    lightest: int | None
    out: bool


def nearest_five(pips: int) -> int:
    return (pips + 2) // 5 * 5


def pair_up(tiles: Sequence[Values], target: int) -> list[tuple[int, int]]:
    """As many pairs of indexes as can be made of tiles that add up to `target`."""
    single: defaultdict[int, list[int]] = defaultdict(list)
    pairs = []
    for index, tile in enumerate(tiles):
        if partners := single[target - sum(tile)]:
            pairs.append((partners.pop(), index))
        else:
            single[sum(tile)].append(index)
    return pairs


def _went_out(tallies: Sequence[Tally]) -> int | None:
    out = [seat for seat, tally in enumerate(tallies) if tally.out]
    if len(out) > 1:
        raise InputError("Only one player can go out, but more than one hand is empty.")
    return out[0] if out else None


def round_winner(tallies: Sequence[Tally]) -> int | None:
    """Whoever went out, else the lightest hand, else the lightest tile among those; None if still tied."""
    if (out := _went_out(tallies)) is not None:
        return out
    least = min(tally.pips for tally in tallies)
    tied = {seat: tally.lightest for seat, tally in enumerate(tallies) if tally.pips == least}
    if len(tied) == 1:
        return next(iter(tied))
    known = [lightest for lightest in tied.values() if lightest is not None]
    if len(known) < len(tied):
        raise InputError(
            "The lightest hands are tied, so the lightest tile decides. Give those hands as tiles."
        )
    holders = [seat for seat, lightest in tied.items() if lightest == min(known)]
    return holders[0] if len(holders) == 1 else None


def settle(method: Method, tallies: Sequence[Tally], last: int | None = None) -> tuple[int, ...]:
    if method == "own-hand":
        _went_out(tallies)
    if method in ("own-hand", "pairs") or not tallies:
        return tuple(tally.score for tally in tallies)
    points = [0] * len(tallies)
    if method == "last-pair":
        if last is None or not 0 <= last < len(tallies):
            raise InputError("The round goes to whoever took the last pair. Say which player that was.")
        points[last] = 1
    elif (winner := round_winner(tallies)) is not None:
        others = sum(tally.score for tally in tallies) - tallies[winner].score
        points[winner] = max(0, others - tallies[winner].pips) if method == "difference" else others
    return tuple(points)


def winning_team(tallies: Sequence[Tally]) -> tuple[int, ...]:
    """The partners of whom one went out, or else the lighter two; nobody if the teams are level."""
    if (out := _went_out(tallies)) is not None:
        return TEAMS[out % 2]
    first, second = (sum(tallies[seat].pips for seat in team) for team in TEAMS)
    winners = () if first == second else TEAMS[second < first]
    if any(t.pips == 0 and t.lightest is None and seat not in winners for seat, t in enumerate(tallies)):
        raise InputError(
            "A total of 0 could mean going out or holding the double blank, and here that decides "
            "the round. Say that the player went out, or give their hand as tiles."
        )
    return winners


def settle_partners(tallies: Sequence[Tally]) -> tuple[int, ...]:
    """Both winners score their opponents' hands."""
    winners = winning_team(tallies)
    points = sum(tally.score for seat, tally in enumerate(tallies) if seat not in winners)
    return tuple(points * (seat in winners) for seat in range(len(tallies)))
