"""What to tell a player about their turn at a real table."""

from collections.abc import Sequence
from typing import NamedTuple

from lastbone.game import Rules, Tile
from lastbone.game.deal import lead_rank
from lastbone.game.status import Status
from lastbone.game.words import count, either, half
from lastbone.night.openings import opening_double, used_doubles
from lastbone.screens.my_game import MyPosition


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


def my_turn(position: MyPosition) -> Saying:
    """For a position with plays, or with a rack that has none."""
    check, rules, drawn = position.check, position.rules, position.drawn
    assert check is not None and check.plays is not None
    if fitting := tuple(dict.fromkeys(play.tile for play in check.plays)):
        which = "this one" if len(fitting) == 1 else f"these {count(len(fitting))}"
        which = "the tile you drew" if fitting == drawn[-1:] else which
        more = ["Lay it now, or keep it."] * (fitting == drawn and rules.drawing == "one-may-keep")
        more += _several(check.status, position.rack.tiles, fitting, bool(drawn))
        return Saying(
            f"{'I think you' if check.needs_review else 'You'} can play {which}", " ".join(more), fitting
        )
    if check.needs_review:
        return Saying("I see no play", "But I may have misread a tile. Check the marked ones first.")
    marker = " Put your marker on your train." * (rules.shape == "trains")
    if not rules.usually_draws:
        return Saying("Nothing fits, so pass", "")
    if position.maybe_drawn:
        return Saying("Nothing fits", f"Did you draw {listed(position.maybe_drawn)} this turn?")
    if not drawn:
        how_many = "until one does" if rules.drawing == "until-able" else "one"
        return Saying(f"Nothing fits, so draw {how_many}", "Pass if the boneyard is empty.")
    if rules.drawing == "until-able":
        return Saying("Draw again", f"{drawn[-1]} does not fit either. Pass if the boneyard is empty.")
    return Saying("Keep it, and pass", f"You drew {listed(drawn)}, which does not fit.{marker}")


def _several(status: Status, held: Sequence[Tile], fitting: Sequence[Tile], drew: bool) -> list[str]:
    """What else may be laid in this turn, and whether the turn may leave one tile."""
    rules, waiting, said = status.rules, status.board.waiting, []
    may, most = rules.several == "may", dict.fromkeys(fitting, 1)
    if rules.several != "no" and waiting and not drew:
        most = dict.fromkeys(fitting, count_laid := min(len(fitting), waiting[0].room))
        which = (
            "both" if len(fitting) == 2 else "all" * (count_laid == len(fitting)) + f" {count(count_laid)}"
        )
        said += [f"You {rules.several} lay {which.strip()} in this turn."] * (count_laid > 1)
    for double in (t for t in fitting if t.is_double and rules.several != "no" and not waiting):
        toes = [tile for tile in held if tile != double and double.high in tile]
        most[double] = 1 + min(len(toes), rules.toes)
        said += [f"After {double}, you {rules.several} lay {count(most[double] - 1)} on it."] * bool(toes)
    # No call is due from a player who goes out in the same turn.
    left = {len(held) - n for laid in most.values() for n in range(1 if may else laid, laid + 1)}
    if rules.last_bone and 1 in left:
        call = 'call "Last Bone!" before you let go.'
        if 0 in left:
            said.append(f"You can go out. If you keep one tile instead, {call}")
        else:
            said.append(f"C{call[1:]}" if left == {1} else f"If you go down to one tile, {call}")
    return said


def opening_the_round(position: MyPosition) -> Saying:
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


def round_double(position: MyPosition) -> int | None:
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
