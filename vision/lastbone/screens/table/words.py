"""What to tell a player about their turn at a real table."""

from collections.abc import Sequence
from typing import NamedTuple

from lastbone.game import Rules, Tile
from lastbone.game.deal import lead_rank
from lastbone.game.words import count, either, half
from lastbone.night.openings import opening_double, used_doubles
from lastbone.screens.now.position import Position


class Saying(NamedTuple):
    """`short` is the answer, and `more` what follows from it."""

    short: str
    more: str
    tiles: tuple[Tile, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.short}. {self.more}".strip()


def listed(tiles: Sequence[Tile]) -> str:
    return either([str(tile) for tile in tiles], "and")


def my_turn(position: Position) -> Saying:
    """For a position with plays, or with a rack that has none."""
    check, rules, drawn = position.check, position.rules, position.drawn
    assert check is not None and check.plays is not None
    if fitting := tuple(dict.fromkeys(play.tile for play in check.plays)):
        which = "this one" if len(fitting) == 1 else f"these {count(len(fitting))}"
        which = "the tile you drew" if fitting == drawn[-1:] else which
        more = ["Lay it now, or keep it."] * (fitting == drawn and rules.drawing == "one-may-keep")
        more += ['Call "Last Bone!" before you let go.'] * (rules.last_bone and len(position.rack.tiles) == 2)
        return Saying(
            f"{'I think you' if check.needs_review else 'You'} can play {which}", " ".join(more), fitting
        )
    if check.needs_review:
        return Saying("I see no play", "But I may have misread a tile. Check the marked ones first.")
    marker = " Put your marker on your train." * (rules.shape == "trains")
    if not rules.usually_draws:
        return Saying("Nothing fits, so pass", "")
    if not drawn:
        how_many = "until one does" if rules.drawing == "until-able" else "one"
        return Saying(f"Nothing fits, so draw {how_many}", "Pass if the boneyard is empty.")
    if rules.drawing == "until-able":
        return Saying("Draw again", f"{drawn[-1]} does not fit either. Pass if the boneyard is empty.")
    return Saying("Keep it, and pass", f"You drew {listed(drawn)}, which does not fit.{marker}")


def opening_the_round(position: Position) -> Saying:
    """For a rack, when nothing is down yet."""
    game, rules, held = position.game, position.rules, position.rack.tiles
    if rules.lead == "highest":
        best = max(held, key=lead_rank)
        rival = "a higher double" if best.is_double else "a double, or a heavier tile"
        return Saying(f"Your lead is {best}", f"You open with it, unless somebody has {rival}.", (best,))
    if rules.lead == "countdown":
        return _after_the_countdown(rules, held, round_double(position))
    used = used_doubles(game.card, besides=game.line.number) if game.card and game.line else {}
    doubles = sorted((tile for tile in held if tile.is_double and tile.high not in used), reverse=True)
    if not doubles:
        more = "You hold no unused double. If nobody does, draw one each in turn until one appears."
        return Saying("You cannot open", more)
    unless = "somebody has a higher unused double" + ", or it has opened a round before" * (game.line is None)
    return Saying(f"Your best double is {doubles[0]}", f"You open with it, unless {unless}.", (doubles[0],))


def round_double(position: Position) -> int | None:
    """The double that opens this round, if the scorecard knows it."""
    card, line = position.game.card, position.game.line
    return opening_double(card, line.number) if card and line else None


def _after_the_countdown(rules: Rules, held: Sequence[Tile], double: int | None) -> Saying:
    start = "your train" if rules.shape == "trains" else "on it"
    if double is not None and (engine := Tile(double, double)) in held and not rules.sets_aside:
        return Saying(f"You open with {engine}", "Lay it in the middle, and go first.", (engine,))
    if double is None:
        return Saying("The round's double goes in the middle", f"A tile with the same number starts {start}.")
    fitting = tuple(tile for tile in held if double in tile)
    more = f"{listed(fitting)} can start {start}." if fitting else "None of your tiles fits it, so draw one."
    return Saying(f"The double {half(double)} goes in the middle", more, fitting)
