"""Things that cannot all be true of one round, such as one tile in two hands."""

from collections import defaultdict
from collections.abc import Iterable

from lastbone.game import Tile
from lastbone.game.tiles import Values
from lastbone.game.words import either, half
from lastbone.night.openings import opening_double, used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.store.records import Player


def round_clashes(card: Scorecard, number: int) -> list[str]:
    found = [
        f"The {tile} is {either(places, 'and')}, but the set has only one."
        for tile, places in _places(card, number).items()
        if len(places) > 1
    ]
    out = [player.name for player, tiles in _hands(card, number) if not tiles]
    if len(out) > 1 and card.rules.method == "own-hand":
        found.append(f"{either(out, 'and')} are down as going out, but only one player can.")
    double = opening_double(card, number)
    if double is not None and (other := used_doubles(card, besides=number).get(double, number)) < number:
        found.append(f"The double {half(double)} opened round {other} as well, but each opens only one.")
    return found


def hand_clashes(card: Scorecard, number: int, owner: Player, tiles: Iterable[Values]) -> list[str]:
    """For a hand that is about to be confirmed."""
    places = _places(card, number, besides=owner)
    return [
        f"The {tile} is also {either(places[tile], 'and')}. Check it."
        for tile in dict.fromkeys(map(Tile.of, tiles))
        if tile in places
    ]


def _hands(card: Scorecard, number: int) -> list[tuple[Player, tuple[Values, ...]]]:
    results = ((player, card.line(number).cells[player.id].result) for player in card.players)
    return [
        (p, result.tiles) for p, result in results if result and result.kind == "tiles" and p.plays_in(number)
    ]


def _places(card: Scorecard, number: int, besides: Player | None = None) -> dict[Tile, list[str]]:
    places: defaultdict[Tile, list[str]] = defaultdict(list)
    holding = "pile" if card.rules.shape == "grid" else "hand"
    for player, tiles in _hands(card, number):
        if player != besides:
            for tile in tiles:
                places[Tile.of(tile)].append(f"in {player.name}'s {holding}")
    notes = card.sheet.notes.get(number)
    on_table = set(map(Tile.of, notes.layout if notes else ()))
    if (double := opening_double(card, number)) is not None:
        on_table.add(Tile(double, double))
    for tile in on_table:
        places[tile].append("on the table")
    return dict(places)
