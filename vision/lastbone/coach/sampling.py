"""Imagined deals that agree with everything a player has seen."""

from random import Random

from lastbone.coach.view import PlayerView
from lastbone.game.round import Round
from lastbone.game.tiles import Tile


def imagine(view: PlayerView, random: Random) -> Round:
    pool = list(view.unseen)
    random.shuffle(pool)
    slots = [(seat, out) for seat, hand in enumerate(view.ruled_out) if seat != view.seat for out in hand]
    slots.sort(key=lambda slot: -len(slot[1]))
    holder: dict[Tile, int] = {}

    def fill(slot: int, tried: set[Tile]) -> bool:
        """Find this slot a tile, moving earlier ones if it must (an augmenting path)."""
        ruled_out = slots[slot][1]
        free = next((tile for tile in pool if tile not in holder and ruled_out.isdisjoint(tile)), None)
        if free:
            holder[free] = slot
            return True
        for tile in pool:
            if tile not in tried and ruled_out.isdisjoint(tile):
                tried.add(tile)
                if fill(holder[tile], tried):
                    holder[tile] = slot
                    return True
        return False

    for slot in range(len(slots)):
        fill(slot, set())
    hands: list[list[Tile]] = [[] for _ in view.sizes]
    hands[view.seat] = list(view.hand)
    for tile, slot in holder.items():
        hands[slots[slot][0]].append(tile)
    boneyard = [tile for tile in pool if tile not in holder]
    random.shuffle(boneyard)  # tiles passed over above would otherwise gather at its front
    earned = (0,) * len(hands)
    return Round(
        view.board,
        tuple(map(tuple, hands)),
        tuple(boneyard),
        view.seat,
        earned,
        None,
        view.phase,
        view.runs_due,
        so_far=view.so_far,
    )
