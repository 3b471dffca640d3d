"""Answers from a reading, so that they can be given again once a person has corrected it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from lastbone.api.results import GroupScore, HandScore, TableCheck
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import SURE_MARKER, Group, Reading
from lastbone.game.games import rules_for
from lastbone.game.layout import Tag
from lastbone.game.rules import Rules
from lastbone.game.scoring import pair_up
from lastbone.game.status import Status, table_status
from lastbone.game.tiles import Tile, Values, smallest_set

Options = Mapping[str, object] | None


def rules_fitting(tiles: Iterable[Values], game: str, top: int | None, options: Options) -> Rules:
    """The rules on the set given, or else on the game's usual set or the smallest larger one that fits."""
    usual = rules_for(game, top, options)
    return usual if top else rules_for(game, smallest_set(tiles, usual.top), options)


def score_reading(reading: Reading, rules: Rules) -> HandScore:
    doubts = [*reading.all_doubts, *_tile_doubts(reading, rules)]
    if len(reading.groups) > 1:
        doubts.append(Doubt("several-groups", number=len(reading.groups)))
    doubts += pile_doubts([tile.values for tile in reading.tiles], rules)
    return HandScore(rules, reading, group_scores(reading, rules), tuple(doubts), ())


def check_reading(
    reading: Reading,
    rules: Rules,
    hand: Iterable[Values] | Reading | None = None,
    *,
    tags: Sequence[Tag] = (),
    group: int | None = None,
) -> TableCheck:
    """Judge the table in a reading.

    `hand` is typed tiles or the reading of a rack; without it, a rack or hand beside the table is
    used, and `group` picks one of `reading.groups` for that. `tags` say whose trains are whose.
    """
    status = table_status(reading.layout(rules.shape == "grid", tags), rules)
    doubts = [*reading.all_doubts, *_tile_doubts(reading, rules), *_table_doubts(reading, status)]
    doubts += _marker_doubts(reading, status, tags)
    notices = list(status.notices)
    hand_tiles: tuple[int, ...] = ()
    if isinstance(hand, Reading):
        doubts += [replace(doubt, of_rack=True) for doubt in score_reading(hand, rules).doubts]
        hand = [tile.values for tile in hand.tiles]
    elif hand is None and rules.shape != "grid":
        hand_tiles, remarks = _hand_beside_table(reading, status, group)
        hand = [reading.tiles[index].values for index in hand_tiles] or None
        notices += remarks
    held = None if hand is None else tuple(dict.fromkeys(map(Tile.of, hand)))
    laid = {Tile.of(reading.tiles[index].values) for index in (status.tree.order if status.tree else ())}
    doubts += [Doubt("in-hand-and-on-table", (tile,)) for tile in held or () if tile in laid]
    plays = None if held is None else status.plays(held)
    groups = group_scores(reading, rules)
    return TableCheck(rules, reading, groups, tuple(doubts), tuple(notices), status, held, plays, hand_tiles)


def group_scores(reading: Reading, rules: Rules) -> tuple[GroupScore, ...]:
    def scored(group: Group) -> GroupScore:
        tiles = [reading.tiles[index].values for index in group.tiles]
        return GroupScore(group.kind, group.tiles, sum(map(sum, tiles)), rules.hand_score(tiles))

    return tuple(map(scored, reading.groups))


def pile_doubts(tiles: Sequence[Values], rules: Rules) -> list[Doubt]:
    """Tiles in a Concentration pile that have no partner there."""
    if rules.shape != "grid":
        return []
    paired = {index for pair in pair_up(tiles, 2 * rules.top) for index in pair}
    spare = tuple(Tile.of(tile) for index, tile in enumerate(tiles) if index not in paired)
    return [Doubt("unpaired", spare, number=2 * rules.top)] if spare else []


def _tile_doubts(reading: Reading, rules: Rules) -> Iterator[Doubt]:
    """Faults that a correction may have brought in, and that the camera has not already named."""
    if not reading.tiles and not reading.doubts:
        yield Doubt("empty")
    doubted = {Tile.of(tile.values) for tile in reading.tiles if tile.doubts}
    for tile, copies in Counter(Tile.of(tile.values) for tile in reading.tiles).items():
        if copies > 1 and tile not in doubted:
            yield Doubt("copies", (tile,), number=copies)
        if tile.high > rules.top and tile not in doubted:
            yield Doubt("too-high", (tile,), number=rules.top)


def _table_doubts(reading: Reading, status: Status) -> Iterator[Doubt]:
    if status.tree:
        if any(joint.a not in status.tree.children for joint in reading.joints):
            yield Doubt("not-joined")
    elif reading.tiles and status.rules.shape != "grid":
        yield Doubt("not-played")


def _marker_doubts(reading: Reading, status: Status, tags: Sequence[Tag]) -> Iterator[Doubt]:
    """Trains with what may be a marker, unless a person has said whether they have one."""
    for train in status.trains:
        if (
            status.rules.shape == "trains"
            and train.tiles
            and not any(tag.tile in train.tiles for tag in tags)
        ):
            tile = max((reading.tiles[index] for index in train.tiles), key=lambda tile: tile.marker)
            if 0 < tile.marker <= SURE_MARKER:
                yield Doubt("marker", (Tile.of(tile.values),))


def _hand_beside_table(
    reading: Reading, status: Status, group: int | None
) -> tuple[tuple[int, ...], list[str]]:
    laid = set(status.tree.order if status.tree else ())
    if group is not None:
        return tuple(index for index in reading.groups[group].tiles if index not in laid), []
    beside = [
        Group(g.kind, tiles)
        for g in reading.groups
        if g.kind != "layout" and (tiles := tuple(index for index in g.tiles if index not in laid))
    ]
    if not beside:
        return (), []
    mine = max(beside, key=lambda g: (g.kind == "rack", _nearness(reading, g), len(g.tiles)))
    names = " ".join(str(Tile.of(reading.tiles[index].values)) for index in mine.tiles)
    several = f"There are {len(beside)} hands in this photo. The plays are for the one with {names}."
    return mine.tiles, [several] if len(beside) > 1 else []


def _nearness(reading: Reading, group: Group) -> float:
    """The photographer's own rack is the lowest in the picture."""
    heights = [y for index in group.tiles for _, y in reading.tiles[index].corners]
    return max(heights, default=0) if group.kind == "rack" else 0
