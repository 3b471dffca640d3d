"""Whose hand is whose at a round's end: one is named, and the rest follow from who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lastbone.night.scorecard import RoundLine
from lastbone.play.draft import Draft
from lastbone.store.lines import Owned, Views
from lastbone.store.records import Player

NOBODY = 0


@dataclass(frozen=True)
class Owners:
    """`holders` may own a hand, and are in their order round the table. `tiles` has one of each hand.

    `named` pairs a hand with a player, as a person said.
    """

    said: Owned
    tiles: list[Views]
    holders: list[Player]
    named: dict[int, int]
    by_hand: dict[int, Player]
    out: Player | None
    asks_who_went_out: bool

    def is_guess(self, hand: int) -> bool:
        return hand in self.by_hand and hand not in self.named

    def with_out(self, player: int) -> Owned:
        return replace(self.said, out=player)

    def with_owner(self, hand: int, player: int) -> Owned:
        """The first name turns the whole circle. Any later one swaps two, which is remembered as seating."""
        named = {other: owner for other, owner in self.named.items() if owner != player} | {hand: player}
        owners, seating = {n: owner.id for n, owner in self.by_hand.items()}, list(self.said.seating)
        if hand not in owners:
            owners = named
        elif [*self.named] != [hand]:
            owners = {n: owners[hand] if owner == player else owner for n, owner in owners.items()}
            owners[hand] = player
        if len(owners) == len(self.tiles) and {*owners.values()} <= {*seating}:
            seats = [n for n, seated in enumerate(seating) if seated in owners.values()]
            circle = [owners[n] for n in sorted(owners)]
            turns = (circle[n:] + circle[:n] for n in range(len(circle)))
            nearest = max(
                turns, key=lambda turn: sum(seating[n] == p for n, p in zip(seats, turn, strict=True))
            )
            for seat, seated in zip(seats, nearest, strict=True):
                seating[seat] = seated
        return Owned(
            tuple(seating), tuple((self.tiles[n], owner) for n, owner in named.items()), self.said.out
        )


def owners_of(
    draft: Draft, playing: Sequence[Player], line: RoundLine | None, said: Owned, has_out: bool
) -> Owners:
    """`has_out`: in this game, somebody may go out."""
    hands = [group.tiles for group in draft.reading.groups if group.kind != "layout"]
    cells, order = line.cells if line else {}, [*said.seating, *(player.id for player in playing)]
    everyone = sorted(playing, key=lambda player: order.index(player.id))
    seated = [player for player in everyone if not cells[player.id].away]
    on_card = {p.id: result for p in seated if (result := cells[p.id].result)}
    emptied = next((p for p, result in on_card.items() if result.kind == "tiles" and not result.tiles), None)
    out = next((p for p in seated if p.id == (emptied if said.out is None else said.out)), None)
    holders = {player.id: player for player in seated if player != out}
    # Those whose hands are in may have pushed their tiles away already.
    still_out = [player for player in holders if player not in on_card]
    hand_of = {
        view[:2]: n for n, hand in enumerate(hands) for t in hand for view in draft.pieces[t].place.views
    }
    named = {
        hand_of[view[:2]]: player
        for views, player in said.named
        for view in views
        if view[:2] in hand_of and player in holders
    }
    asks = has_out and said.out is None and out is None and len(hands) < len(holders)
    circle = still_out if len(still_out) == len(hands) else list(holders)
    guessed = named if asks else guess_owners(len(hands), circle, list(named.items()))
    return Owners(
        replace(said, seating=tuple(player.id for player in everyone)),
        [draft.pieces[hand[0]].place.views for hand in hands],
        list(holders.values()),
        named,
        {hand: holders[player] for hand, player in guessed.items()},
        out,
        asks,
    )


def guess_owners(hands: int, circle: Sequence[int], named: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Hands and `circle` both run clockwise.

    With a hand missing or one too many, every name after it would be wrong, so nothing is guessed.
    """
    if hands != len(circle) or not named or any(player not in circle for _, player in named):
        return dict(named)
    turn = circle.index(named[0][1]) - named[0][0]
    order = [circle[(hand + turn) % hands] for hand in range(hands)]
    for hand, player in named[1:]:
        other = order.index(player)
        order[hand], order[other] = player, order[hand]
    return dict(enumerate(order))
