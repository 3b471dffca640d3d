"""Whose hand is whose: one is named, and the rest follow from who sits where."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from lastbone.screens.context import Context
from lastbone.screens.now.game import MyGame
from lastbone.store.records import Player

NOBODY = 0


@dataclass(frozen=True)
class Naming:
    """What has been tapped about one photo, while it has these many `hands`.

    `named` pairs a hand with a player, in the order tapped. `out` is None until it has been asked.
    """

    shot: int
    hands: int
    named: list[tuple[int, int]] = field(default_factory=list)
    out: int | None = None


@dataclass(frozen=True)
class Owners:
    """`holders` may own a hand in the photo, and are in their order round the table."""

    naming: Naming
    holders: list[Player]
    by_hand: dict[int, Player]
    out: Player | None
    asks_who_went_out: bool

    def is_guess(self, hand: int) -> bool:
        return hand in self.by_hand and hand not in dict(self.naming.named)


def owners_of(ctx: Context, game: MyGame, shot: int, hands: int) -> Owners:
    kept = ctx.preference("naming")
    naming = Naming(**kept) if kept and kept["shot"] == shot else Naming(shot, hands)
    naming = naming if naming.hands == hands else Naming(shot, hands, out=naming.out)
    cells = game.line.cells if game.line else {}
    seated = [player for player in _as_seated(ctx, game) if not cells[player.id].away]
    on_card = {p.id: result for p in seated if (result := cells[p.id].result)}
    emptied = next((p for p, result in on_card.items() if result.kind == "tiles" and not result.tiles), None)
    out = next((p for p in seated if p.id == (emptied if naming.out is None else naming.out)), None)
    holders = [player for player in seated if player != out]
    # Those whose hands are in may have pushed their tiles away already.
    still_out = [player for player in holders if player.id not in on_card]
    circle = [player.id for player in (still_out if len(still_out) == hands else holders)]
    by_id = {player.id: player for player in holders}
    named = [(hand, player) for hand, player in naming.named if player in by_id]
    asks = naming.out is None and out is None and hands < len(holders) and game.rules.shape != "grid"
    guessed = dict(named) if asks else guess_owners(hands, circle, named)
    return Owners(replace(naming, named=named), holders, {n: by_id[p] for n, p in guessed.items()}, out, asks)


def guess_owners(hands: int, circle: Sequence[int], named: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Hands and `circle` both run clockwise. The first name turns the circle, and each later one swaps two.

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


def name_hand(ctx: Context, naming: Naming, hand: int, player: int) -> None:
    named = {other: owner for other, owner in naming.named if owner != player} | {hand: player}
    _keep(ctx, replace(naming, named=list(named.items())))


def name_who_went_out(ctx: Context, naming: Naming, player: int) -> None:
    _keep(ctx, replace(naming, out=player))


def remember_seating(ctx: Context, game: MyGame, owners: Owners) -> None:
    """People rarely sit in the order that their names were typed, but they stay where they are."""
    if not owners.by_hand or len(owners.by_hand) < len(owners.holders):
        return
    order = [owners.by_hand[hand].id for hand in sorted(owners.by_hand)]
    before = [player.id for player in _as_seated(ctx, game)]
    for place, player in enumerate(before):
        if player not in order:
            neighbour = before[place - 1]
            order.insert(order.index(neighbour) + 1 if neighbour in order else len(order), player)
    seating = {"shot": owners.naming.shot, "order": order, "before": before}
    if seating != ctx.preference(f"seating {game.table}"):
        ctx.prefer(f"seating {game.table}", seating)


def _as_seated(ctx: Context, game: MyGame) -> list[Player]:
    """As the last photo had them. The photo in hand must not change the order that it is guessed from."""
    kept, shots = (
        ctx.preference(f"seating {game.table}"),
        ctx.store.drafts.shots(ctx.visitor.device, game.slot("round")),
    )
    order = kept["before" if shots and shots[0].id == kept["shot"] else "order"] if kept else []
    return sorted(
        game.playing, key=lambda player: order.index(player.id) if player.id in order else len(order)
    )


def _keep(ctx: Context, naming: Naming) -> None:
    ctx.prefer("naming", asdict(naming))
    ctx.close_sheet()
