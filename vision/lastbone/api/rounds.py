"""The end of a round in one photo: every hand round the table, each with its score."""

from itertools import product
from math import dist

from lastbone.api.readings import group_scores, score_reading
from lastbone.api.results import RoundHand, RoundScore
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Reading
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile

# In tile lengths: a place in doubt this near to a hand may hold one of its tiles.
NEAR = 1.0


def round_from_reading(reading: Reading, rules: Rules) -> RoundScore:
    """The layout is nobody's score, so nothing about it asks for review unless a hand has the same tile."""
    groups = group_scores(reading, rules)
    names = [Tile.of(tile.values) for tile in reading.tiles]
    doubts, hands = list(reading.doubts), []
    for group in (group for group in groups if group.kind != "layout"):
        alone = reading.only(group.tiles)
        own = [doubt for doubt in score_reading(alone, rules).doubts if doubt not in reading.doubts]
        for index in group.tiles:
            if (copies := names.count(names[index])) > 1 and not reading.tiles[index].doubts:
                own.append(Doubt("copies", (names[index],), number=copies))
        doubts += own
        doubted = bool(own) or any(_concerns(doubt, alone) for doubt in reading.doubts)
        hands.append(RoundHand(group.kind, group.tiles, group.pips, group.score, doubted))
    if reading.tiles and not hands:
        doubts.append(Doubt("no-hands"))
    if all(doubt.advice for doubt in doubts):
        doubts = []
    return RoundScore(rules, reading, groups, tuple(dict.fromkeys(doubts)), (), tuple(hands))


def _concerns(doubt: Doubt, hand: Reading) -> bool:
    if doubt.tiles:
        return any(Tile.of(tile.values) in doubt.tiles for tile in hand.tiles)
    if not doubt.places:
        return not doubt.advice
    outlines = [tile.corners for tile in hand.tiles if tile.corners]
    return any(
        dist(corner, other) < NEAR * dist(outline[0], outline[2])
        for outline in outlines
        for place in doubt.places
        for corner, other in product(outline, place)
    )
