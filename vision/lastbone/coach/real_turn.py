"""What to tell a player at a real table, where the coach sees neither the boneyard nor whose turn it is."""

from collections.abc import Collection, Sequence

from lastbone.coach.saying import Saying
from lastbone.game.deal import lead_rank
from lastbone.game.rules import Rules
from lastbone.game.status import Status
from lastbone.game.tiles import Tile
from lastbone.game.words import count, either, half, listed

MOST_NAMED = 2


def my_turn(
    status: Status, held: Sequence[Tile], drawn: tuple[Tile, ...], maybe_drawn: tuple[Tile, ...], sure: bool
) -> Saying:
    """It shows the tiles that fit. `drawn` were drawn in this turn, and `maybe_drawn` are asked about."""
    rules = status.rules
    if fitting := tuple(dict.fromkeys(play.tile for play in status.plays(held))):
        which = "this one" if len(fitting) == 1 else f"these {count(len(fitting))}"
        which = "the tile you drew" if fitting == drawn[-1:] else which
        more = ["Lay it now, or keep it."] * (fitting == drawn and rules.drawing == "one-may-keep")
        more += _several(status, held, fitting, bool(drawn))
        return Saying.headed(f"{'You' if sure else 'I think you'} can play {which}", " ".join(more), fitting)
    if not sure:
        return Saying.headed("I see no play", "But I may have misread a tile. Check the marked ones first.")
    if not rules.usually_draws:
        return Saying.headed("Nothing fits, so pass")
    if maybe_drawn:
        return Saying.headed("Nothing fits", f"Did you draw {listed(maybe_drawn)} this turn?")
    if not drawn:
        how_many = "until one does" if rules.drawing == "until-able" else "one"
        return Saying.headed(f"Nothing fits, so draw {how_many}", "Pass if the boneyard is empty.")
    if rules.drawing == "until-able":
        return Saying.headed("Draw again", f"{drawn[-1]} does not fit either. Pass if the boneyard is empty.")
    marker = " Put your marker on your train." * (rules.shape == "trains")
    return Saying.headed("Keep it, and pass", f"You drew {listed(drawn)}, which does not fit.{marker}")


def does_it_fit(status: Status, tile: Tile) -> Saying:
    """It says nothing of any other tile."""
    if refusal := status.why_not(tile):
        return Saying(refusal, "It does not fit", "no", shown=(tile,))
    on = either(list(dict.fromkeys(half(play.on) for play in status.plays([tile]))))
    return Saying(f"{tile} fits on the {on}.", "It fits!", "good", shown=(tile,))


def the_table(status: Status) -> Saying:
    """What it is waiting for. Its `numbers` are those that can be played on now, once each."""
    if status.pair:
        return Saying(status.pair.message, status.pair.message)
    if not status.tree:
        return Saying.headed(
            "Turn up two tiles" if status.rules.shape == "grid" else "No played tiles in view"
        )
    now = tuple(sorted({end.value for end in status.board.waiting} or {*status.open_ends}))
    if status.board.waiting:
        short = unfinished(status).rstrip(".") or f"The double {listed(map(half, now))} must be covered"
        return Saying(f"{short}. Nothing else may be played.", short, numbers=now)
    return Saying(
        f"Open ends: {listed(map(half, now))}. {the_count(status)}".strip(), "Open ends", numbers=now
    )


def unfinished(status: Status) -> str:
    """Many doubles played past are more likely to be another game than so many mistakes."""
    if status.problems and len(status.incomplete) > MOST_NAMED:
        return f"{len(status.incomplete)} doubles are unfinished. Is this {status.rules.title}?"
    return " ".join(formation.message for formation in status.incomplete)


def the_count(status: Status) -> str:
    """Empty, but in All Fives."""
    if status.count is None:
        return ""
    spinner = "No spinner yet."
    if status.spinner is not None:
        spinner = "The spinner is the {}-{}.".format(*status.layout.tiles[status.spinner])
    scored = f"which scores {status.count}" if status.board.points else "which is not a score"
    return f"The ends make {status.count}, {scored}. {spinner}"


def opening(rules: Rules, held: Sequence[Tile], double: int | None, used: Collection[int] | None) -> Saying:
    """When nothing is down yet. Only a scorecard knows this round's `double`, and those `used` before."""
    if rules.lead == "highest":
        best = max(held, key=lead_rank)
        rival = "a higher double" if best.is_double else "a double, or a heavier tile"
        return Saying.headed(
            f"Your lead is {best}", f"You open with it, unless somebody has {rival}.", (best,)
        )
    if rules.lead == "countdown":
        return _after_the_countdown(rules, held, double)
    doubles = [tile for tile in held if tile.is_double and tile.high not in (used or ())]
    if not doubles:
        more = "You hold no unused double. If nobody does, draw one each in turn until one appears."
        return Saying.headed("You cannot open", more)
    unless = "somebody has a higher unused double" + ", or it has opened a round before" * (used is None)
    best = max(doubles)
    return Saying.headed(f"Your best double is {best}", f"You open with it, unless {unless}.", (best,))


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


def _after_the_countdown(rules: Rules, held: Sequence[Tile], double: int | None) -> Saying:
    start = "your train" if rules.shape == "trains" else "on it"
    if double is not None and (engine := Tile(double, double)) in held and not rules.sets_aside:
        return Saying.headed(f"You open with {engine}", "Lay it in the middle, and go first.", (engine,))
    if double is None:
        return Saying.headed(
            "The round's double goes in the middle", f"A tile with the same number starts {start}."
        )
    fitting = tuple(tile for tile in held if double in tile)
    more = f"{listed(fitting)} can start {start}." if fitting else "None of your tiles fits it, so draw one."
    return Saying.headed(f"The double {half(double)} goes in the middle", more, fitting)
