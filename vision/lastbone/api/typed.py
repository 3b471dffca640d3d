"""Answers from typed tiles. Loads no vision library."""

from collections.abc import Iterable, Sequence

from lastbone.api.readings import Options, group_scores, pile_doubts, rules_fitting
from lastbone.api.results import HandScore, Settlement, TableCheck
from lastbone.api.wording import sentences
from lastbone.camera.reading import Group, GroupKind, Reading, SeenTile
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.layout import Joint, Layout
from lastbone.game.notation import lay_out, parse_entries
from lastbone.game.rules import Rules
from lastbone.game.status import table_status
from lastbone.game.tiles import Tile, Values, check_tiles, parse_tiles

Hand = str | Iterable[Values]


def tiles_of(hand: Hand, top: int | None = None) -> tuple[Tile, ...]:
    if isinstance(hand, str):
        return parse_tiles(hand, top)
    tiles = tuple(map(Tile.of, hand))
    check_tiles(tiles, top)
    return tiles


def typed_reading(
    tiles: Sequence[Values], kind: GroupKind = "hand", joints: tuple[Joint, ...] = ()
) -> Reading:
    groups = (Group(kind, tuple(range(len(tiles)))),) if tiles else ()
    return Reading((0, 0), tuple(SeenTile(tile, 1.0) for tile in tiles), joints, groups)


def score_tiles(
    hand: Hand, *, game: str = DEFAULT_GAME, top: int | None = None, options: Options = None
) -> HandScore:
    """Add up a hand given as text, such as `"6-2 0-0"`, or as pairs of numbers."""
    tiles = tiles_of(hand, top)
    rules = rules_fitting(tiles, game, top, options)
    reading = typed_reading(tiles)
    return HandScore(rules, reading, group_scores(reading, rules), (), sentences(pile_doubts(tiles, rules)))


def plays(
    layout: str,
    hand: Hand | None = None,
    *,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
) -> TableCheck:
    """Judge a layout typed in the order played, and list where the hand's tiles may go."""
    entries = parse_entries(layout)
    held = None if hand is None else tiles_of(hand, top)
    everything = [*(entry.values for entry in entries), *(held or ())]
    check_tiles(everything, top)
    rules = rules_fitting(everything, game, top, options)
    typed = lay_out(entries, rules)
    laid = typed.layout.tiles
    turned = [
        f"{laid[i][1]}-{laid[i][0]} only fits the other way round, so it was turned." for i in typed.turned
    ]
    return check_layout(typed.layout, rules, held, turned)


def check_layout(
    layout: Layout, rules: Rules, hand: tuple[Tile, ...] | None = None, notices: Sequence[str] = ()
) -> TableCheck:
    """Judge a layout that is known for certain."""
    status = table_status(layout, rules)
    reading = typed_reading(layout.tiles, "layout", layout.joints)
    found = None if hand is None else status.plays(hand)
    remarks = [*notices, *status.notices]
    if found and not layout.tiles:
        remarks.append("The table is empty. You open only if the rules give your tile the lead.")
    return TableCheck(rules, reading, group_scores(reading, rules), (), tuple(remarks), status, hand, found)


def settle(
    hands: Sequence[Hand],
    *,
    game: str = DEFAULT_GAME,
    top: int | None = None,
    options: Options = None,
    last: int | None = None,
) -> Settlement:
    """Points for a finished round, from each player's hand; an empty one went out.

    In Concentration each hand is a pile, and `last` is the index of whoever took the last pair.
    """
    held = [tiles_of(hand, top) for hand in hands]
    everything = [tile for hand in held for tile in hand]
    check_tiles(everything, top)
    rules = rules_fitting(everything, game, top, options)
    return Settlement(rules, rules.settle(held, last))
