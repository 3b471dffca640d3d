"""The end of a filmed round: the hands that are turned up, each given to its seat."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import dist
from statistics import median
from typing import Literal, NamedTuple

from lastbone.camera.doubts import DoubtKind
from lastbone.camera.reading import Group, Reading
from lastbone.game import Tile, full_set
from lastbone.game.status import Status
from lastbone.game.tiles import smallest_set
from lastbone.play.seats import seat_of
from lastbone.play.spread import Spread

# In tile widths. Two groups further apart than this are not one player's hand.
ONE_HAND = 6
# An arm is over the table; tiles still stand; some are hard to read, or lie where they may be anybody's; the
# picture is poor; some must be out of sight; or nobody is out, and yet a tile fits.
Kind = Literal["arm", "standing", "unread", "place", "poor", "missing", "fits"]
_KINDS: dict[DoubtKind, Kind] = {
    "arm": "arm",
    "still-standing": "standing",
    "unread": "unread",
    "burnt-out": "unread",
    "whose": "place",
}
_MAY_HIDE_A_TILE = "arm", "standing", "unread", "missing"


class Hindrance(NamedTuple):
    """Why the scores are not sure, and the `seat` that can help, if one can."""

    kind: Kind
    seat: int | None = None


@dataclass(frozen=True)
class Ending:
    """`hands` are in the order of the seats. Some of their tiles may be `doubted`, or seem to be `racked`.

    `laid` is the layout as it was when they first came up.
    """

    hands: tuple[tuple[Tile, ...], ...]
    laid: frozenset[Tile]
    doubted: frozenset[Tile]
    racked: frozenset[Tile]
    hindrances: tuple[Hindrance, ...]

    @property
    def is_sure(self) -> bool:
        return not self.hindrances

    @property
    def waits_for_an_arm(self) -> bool:
        return Hindrance("arm") in self.hindrances

    @property
    def held(self) -> set[Tile]:
        return {tile for hand in self.hands for tile in hand}

    def amended(self, later: "Ending | None") -> "Ending":
        """Hands only grow as they are turned up.

        One that loses a sure tile, or takes one from the layout, is being cleared away.
        """
        if later is None or (self.is_sure and later.laid < self.laid and later.held & self.laid - later.laid):
            return self
        pairs = list(zip(self.hands, later.hands, strict=True))
        lost = any({*was} - {*now} - self.doubted for was, now in pairs)
        shrunk = any(len(now) < len(was) for was, now in pairs)
        grew = later.held - self.held - later.doubted or any(now and not was for was, now in pairs)
        unsettled = self.is_sure and not later.is_sure and not grew
        return self if unsettled or (lost and (shrunk or self.is_sure)) else replace(later, laid=self.laid)

    def is_overtaken(self, laid: set[Tile]) -> bool:
        """Whether play has gone on. After a true end, people still try their own tiles on the layout."""
        played = laid - self.laid - (self.held if self.is_sure else set())
        return len(laid) > len(self.laid) and len(played) > self.is_sure


def ending_of(spread: Spread, status: Status, down: Collection[int], strays: set[Tile]) -> Ending | None:
    """None while more than one seat has no hand up: only one player can have gone out.

    `down` are the places that were played. `strays` have lain about while play went on.
    """
    (reading, places), seats = replace(spread, subject="round").shown, spread.setting.seats
    names = [Tile.of(tile.values) for tile in reading.tiles]
    groups = [replace(g, kind="hand") if _lies_flat(reading, g) else g for g in reading.groups]
    # Tiles that lie flat can seem to stand. Once most seats have a hand up, they may be the last one.
    most_are_up = 2 * sum(group.kind == "hand" for group in groups) >= len(seats) - 1
    hands: list[list[int]] = [[] for _ in seats]
    laid, racked, found = set[int](), set[int](), list[Hindrance]()
    for group in groups:
        corners = [corner for n in group.tiles for corner in reading.tiles[n].corners]
        # A tile that is lost from view cuts off the rest of its arm.
        if group.kind == "layout" or 2 * sum(places[n].number in down for n in group.tiles) > len(
            group.tiles
        ):
            laid |= {*group.tiles}
        elif corners:
            seat, clear = seat_of(corners, reading.size, seats)
            if group.kind == "rack":
                racked |= {*group.tiles}
                found.append(Hindrance("standing", seat))
            if (
                not clear
                or _are_apart(reading, hands[seat], group.tiles)
                or strays & {names[n] for n in group.tiles}
            ):
                found.append(Hindrance("place", seat if clear else None))
            hands[seat] += group.tiles if group.kind == "hand" or most_are_up else ()
    if not laid or sum(not hand for hand in hands) > 1:
        return None
    doubted = {n for hand in hands for n in hand if reading.tiles[n].doubts or reading.tiles[n].hidden}
    found += [Hindrance("unread", seat) for seat, hand in enumerate(hands) if doubted & {*hand} - racked]
    found += [Hindrance("place") for doubt in spread.shown.reading.doubts if doubt.kind == "in-pieces"]
    held = tuple(tuple(sorted(names[n] for n in hand)) for hand in hands)
    found[:0] = _about_the_picture(reading, seats, held)
    unseen = {*full_set(smallest_set(names))} - {*names}
    found += _against_the_rules(held, len(laid), unseen, status)
    # With the whole set in sight and no more, tiles can only have been taken for each other.
    is_whole = not unseen and len({*names}) == len(names)
    if is_whole and not racked and sum(bool(doubted & {*hand}) for hand in hands) < 2:
        found = [each for each in found if each.kind not in _MAY_HIDE_A_TILE]
    layout, doubts, standing = (frozenset(names[n] for n in each) for each in (laid, doubted, racked))
    return Ending(held, layout, doubts, standing, tuple(dict.fromkeys(found)))


def _about_the_picture(
    reading: Reading, seats: Sequence[float], hands: Sequence[Sequence[Tile]]
) -> Iterator[Hindrance]:
    for doubt in reading.doubts:
        in_one_hand = doubt.kind == "whose" and any({*doubt.tiles} <= {*hand} for hand in hands)
        if not doubt.advice and doubt.kind != "joint" and not in_one_hand:
            kind = _KINDS.get(doubt.kind, "poor")
            seat, clear = seat_of(doubt.places[0], reading.size, seats) if doubt.places else (0, False)
            yield Hindrance(kind, seat if clear and kind != "arm" else None)


def _lies_flat(reading: Reading, group: Group) -> bool:
    """Whether what seems a rack is just like the layout's tiles. A real one is nearer, or seen at a slant."""

    def sides(tiles: Iterable[int]) -> list[list[float]]:
        outlines = [corners for n in tiles if (corners := reading.tiles[n].corners)]
        return [[dist(corners[0], corners[k]) for corners in outlines] for k in (1, 3)]

    laid = sides(n for each in reading.groups if each.kind == "layout" for n in each.tiles)
    ratios = [
        x / median(usual) for own, usual in zip(sides(group.tiles), laid, strict=True) if usual for x in own
    ]
    return group.kind == "rack" and bool(ratios) and min(ratios) > 0.87 and max(ratios) < 1.13


def _are_apart(reading: Reading, these: Sequence[int], those: Sequence[int]) -> bool:
    outlines = {n: reading.tiles[n].corners for n in (*these, *those) if reading.tiles[n].corners}
    pairs = ((outlines[a], outlines[b]) for a, b in combinations(outlines, 2) if (a in these) != (b in these))
    return min((dist(a[0], b[0]) / dist(*a[:2]) for a, b in pairs), default=0) > ONE_HAND


def _against_the_rules(
    hands: tuple[tuple[Tile, ...], ...], laid: int, unseen: set[Tile], status: Status
) -> Iterator[Hindrance]:
    """A round ends when a player goes out, or else it is blocked, and then nobody's hand is empty."""
    rules, held = status.rules, [tile for hand in hands for tile in hand]
    wanted = {end.value for end in status.board.waiting or status.free_ends}
    out = next((seat for seat, hand in enumerate(hands) if not hand), None)
    fits = any(wanted & {*tile} for tile in held)
    if out is None and not rules.own_lines and fits:
        yield Hindrance("fits")
    if not rules.usually_draws:
        dealt, over = divmod(laid + len(held), len(hands))
        usual = min(rules.hand_size(rules.top, len(hands)), rules.largest_hand_size(len(hands)))
        # A table may deal fewer than usual. But if it looks blocked too, a hand may be yet to come.
        if over or (out is not None and not fits and dealt < usual):
            yield Hindrance("missing", out)
    elif out is not None and not any(wanted & {*tile} for tile in (*held, *unseen)):
        yield Hindrance("missing", out)
