"""Shuffling, dealing, and finding who opens."""

from collections.abc import Collection
from random import Random

from lastbone.game.board import Board, Play
from lastbone.game.errors import InputError
from lastbone.game.round import Round
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile, full_set


def deal(
    rules: Rules,
    players: int,
    seed: int,
    *,
    hand_size: int | None = None,
    used: Collection[int] = (),
    starter: int | None = None,
) -> Round:
    """A new round. `used` are doubles that have opened before; `starter` is drawn by lot if not given."""
    if rules.shape == "grid":
        raise InputError(f"{rules.title} is played without hands.")
    size = rules.suggested_hand_size(players) if hand_size is None else hand_size
    rules.check_deal(players, size)
    random = Random(seed)
    unused = [Tile(v, v) for v in unused_doubles(rules, used)]
    if not unused:
        raise InputError("Every double has opened a round, so the game is over.")
    tiles = [tile for tile in full_set(rules.top) if not rules.sets_aside or tile != unused[0]]
    random.shuffle(tiles)
    hands = [tiles[seat * size : (seat + 1) * size] for seat in range(players)]
    boneyard = tiles[players * size :]
    turn = random.randrange(players) if starter is None else starter
    board, lead = Board(rules), None
    if rules.sets_aside:
        board = board.lay(Play.lead(unused[0]), players=players)
    else:
        if rules.lead == "unused-double":
            lead = _draw_for_double(hands, boneyard, unused, turn)
        elif rules.lead == "countdown":
            lead = _draw_for_engine(hands, boneyard, unused[0], turn)
        else:
            lead = max(tiles[: players * size], key=lead_rank)
        turn = next(seat for seat, hand in enumerate(hands) if lead in hand)
    runs_due = frozenset(range(players) if rules.first_run else ())
    return Round(
        board, tuple(map(tuple, hands)), tuple(boneyard), turn, (0,) * players, lead, runs_due=runs_due
    )


def unused_doubles(rules: Rules, used: Collection[int]) -> list[int]:
    """Those that may still open a round, the one that is due first."""
    return [double for double in range(rules.top, -1, -1) if double not in used]


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Doubles first, then the heavier tile, then the one with the higher half."""
    return tile.is_double, tile.pips, tile.high


def _draw_for_double(hands: list[list[Tile]], boneyard: list[Tile], unused: list[Tile], seat: int) -> Tile:
    held = [tile for tile in unused if any(tile in hand for hand in hands)]
    if held:
        return held[0]
    while True:
        hands[seat].append(tile := boneyard.pop(0))
        if tile in unused:
            return tile
        seat = (seat + 1) % len(hands)


def _draw_for_engine(hands: list[list[Tile]], boneyard: list[Tile], engine: Tile, first: int) -> Tile:
    """Everyone draws together, so hands stay level unless the boneyard runs out."""
    while engine in boneyard:
        for hand in (hands[first:] + hands[:first])[: len(boneyard)]:
            hand.append(boneyard.pop(0))
    return engine
