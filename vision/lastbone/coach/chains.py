"""The best single chain of tiles from a number: the heaviest trail in a graph whose edges are the tiles."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile


class Chain(NamedTuple):
    """`exact` is False if the search gave up before it had shown that no chain is better."""

    tiles: tuple[Tile, ...]
    exact: bool


class Aim(NamedTuple):
    """What a chain is worth for each of its tiles, and for each point that it sheds."""

    each_tile: int
    each_point: int

    def worth(self, rules: Rules, tile: Tile) -> int:
        return self.each_tile + self.each_point * rules.weight(tile)


def best_chain(
    start: int, hand: Iterable[Tile], rules: Rules, aim: Aim, give_up: Callable[[int], bool]
) -> Chain:
    """By branch and bound. `give_up` is told how many steps have been taken."""
    tiles = sorted(set(hand), key=lambda tile: (aim.worth(rules, tile), tile))
    worths = [aim.worth(rules, tile) for tile in tiles]
    # A set of tiles is a bit mask, so its lowest bit is its least valuable tile.
    showing = dict.fromkeys([start, *(value for tile in tiles for value in tile)], 0)
    for index, tile in enumerate(tiles):
        for value in tile:
            showing[value] |= 1 << index
    doubles = sum(1 << index for index, tile in enumerate(tiles) if tile.is_double)
    tried: set[tuple[int, int]] = set()
    best: tuple[Tile, ...] = ()
    best_worth, everything, exact = 0, sum(worths), True

    def cheapest(among: int) -> int:
        return worths[(among & -among).bit_length() - 1]

    def least_lost(end: int, left: int) -> int:
        """Tiles out of reach, and one at each number that the chain cannot leave as often as it arrives."""
        around = [(value, mask & left) for value, mask in showing.items() if mask & left]
        reached, before = showing[end] & left, 0
        while reached != before and reached != left:
            before = reached
            for _, mask in around:
                if mask & reached:
                    reached |= mask
        odd, at_one, at_two = [], 0, 0
        for value, mask in around:
            if (ways := mask & reached & ~doubles) and (ways.bit_count() + (value == end)) % 2:
                odd.append((value, ways))
                at_two |= at_one & ways
                at_one |= ways
        # A tile between two such numbers may serve both, so each pays for only its own half of it.
        twice = [
            aim.each_tile + 2 * aim.each_point * (value or rules.blank_half)
            if ways & at_two
            else 2 * cheapest(ways)
            for value, ways in odd
        ]
        # The chain may stop on one of them.
        lost, beyond = (sum(twice) - max(twice, default=0) + 1) // 2, left ^ reached
        while beyond:
            lost += cheapest(beyond)
            beyond &= beyond - 1
        return lost

    def extend(end: int, left: int, chain: tuple[Tile, ...], so_far: int) -> None:
        nonlocal best, best_worth, exact
        if double := showing[end] & left & doubles:  # it changes no end, so nothing is lost by laying it now
            index = double.bit_length() - 1
            left, chain, so_far = left ^ double, (*chain, tiles[index]), so_far + worths[index]
        if so_far > best_worth:
            best, best_worth = chain, so_far
        ways = showing[end] & left
        if not ways or (end, left) in tried:
            return
        tried.add((end, left))
        most = everything - least_lost(end, left)
        while ways and most > best_worth and exact:
            index = ways.bit_length() - 1
            ways ^= 1 << index
            extend(tiles[index].other(end), left ^ 1 << index, (*chain, tiles[index]), so_far + worths[index])
            exact = exact and not (ways and most > best_worth and give_up(len(tried)))

    extend(start, (1 << len(tiles)) - 1, (), 0)
    return Chain(best, exact)
