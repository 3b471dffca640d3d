"""Decides which tiles were played against which.

Touching is not enough: toes touch each other, and a hub's spokes touch nothing. So a fitted model gives every
contact its odds, alone and then among its rivals, and the likeliest are taken that keep the table a tree.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from lastbone.camera.arrange.contacts import find_contacts
from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.fitted import Fitted
from lastbone.game.layout import Joint
from lastbone.game.tiles import Values

# Log odds. A contact below this is not worth mentioning.
UNLIKELY = -6


@dataclass(frozen=True)
class Joining:
    """`risks` has the chance that each joint made, or each one nearly made, was decided wrongly."""

    joints: tuple[Joint, ...] = ()
    risks: dict[Joint, float] = field(default_factory=dict)
    hub: int | None = None


def join(outlines: Floats, values: list[Values], numbers: list[int], fitted: Fitted) -> Joining:
    """`outlines` are in the table's plane. The answer calls the tiles by their `numbers`."""
    contacts = find_contacts(outlines, values)
    odds = contacts.among_rivals(contacts.odds(fitted["contact"])).odds(fitted["joint"])
    part = np.arange(len(values))
    made: dict[Joint, int] = {}
    risks: dict[Joint, float] = {}
    for n in np.argsort(-odds)[: (odds > UNLIKELY).sum()].tolist():
        (a, b), (a_half, b_half) = contacts.tiles[n].tolist(), contacts.halves[n].tolist()
        joint = Joint(a, a_half, b, b_half) if values[b][0] != values[b][1] else Joint(b, b_half, a, a_half)
        if part[a] != part[b]:
            risks[joint] = float(sigmoid(-abs(odds[n])))
            if odds[n] > 0:
                made[joint], part[part == part[b]] = n, part[a]
        elif odds[n] > 0 and not any({a, b} == {j.a, j.b} for j in made):
            # It would close a loop, so it is wrong or else the weakest joint at these tiles is.
            weakest = min(odds[k] for j, k in made.items() if {a, b} & {j.a, j.b})
            risks[joint] = float(sigmoid(odds[n] - weakest))
    spokes = Counter(j.a for j, n in made.items() if len(set(values[j.a])) == 1 and contacts.gaps[n] > 0.25)
    close = Counter(tile for j, n in made.items() if contacts.gaps[n] < 0.2 for tile in (j.a, j.b))
    # Bricks stand clear of a double's ends too, so two spokes make a hub only if nothing branches.
    most = max(Counter(tile for j in made for tile in (j.a, j.b)).values(), default=0)
    hubs = (n for n, count in spokes.most_common() if count > 1 + 2 * close[n] and (count > 2 or most <= 2))
    named = {joint: joint._replace(a=numbers[joint.a], b=numbers[joint.b]) for joint in risks}
    hub = next((numbers[n] for n in hubs), None)
    return Joining(tuple(named[j] for j in made), {named[j]: risk for j, risk in risks.items()}, hub)
