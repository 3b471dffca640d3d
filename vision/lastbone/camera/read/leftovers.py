"""Asks what is left over: every patch where a face shows that no tile explains."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, sigmoid, softmax
from lastbone.camera.detect import BEST_SIZE
from lastbone.camera.fitted import Evidence, Fitted
from lastbone.camera.looks import Look, outlines_of
from lastbone.camera.read.halves import Sight, sight_outlines
from lastbone.camera.showing import bare, fair, patches_in, sampled, shown, sides_of

NEGLIGIBLE = 0.001


@dataclass(frozen=True, eq=False)
class Leftover:
    """A place that may hold a tile which was not read, and the chance that it does."""

    outline: Floats
    risk: float


def leftovers(looks: list[Look], tiles: list[Sight], rejected: list[Sight], fitted: Fitted) -> list[Leftover]:
    outlines, evidence = leftover_evidence(looks, tiles, rejected)
    if not len(outlines):
        return []
    risks = sigmoid(fitted["leftover"].odds(evidence))
    for n, sight in enumerate(rejected, len(outlines) - len(rejected)):
        # The only back in view shows no face, and may still be the double blank, which costs 50.
        if (
            sight.found.back > sight.found.face
            and not sight.found.backs
            and looks[0].holds(sight.outline).all()
        ):
            risks[n] = max(risks[n], sigmoid(np.array(sight.belief)))
    shared = shapes.overlaps(outlines, outlines)
    kept: list[int] = []
    for n in np.argsort(-risks).tolist():
        if risks[n] > NEGLIGIBLE and all(max(shared[n, k], shared[k, n]) < 0.3 for k in kept):
            kept.append(n)
    return [Leftover(outlines[n], float(risks[n])) for n in kept]


def leftover_evidence(
    looks: list[Look], tiles: list[Sight], rejected: list[Sight]
) -> tuple[Floats, Evidence]:
    """The patches of every look, and the sights that were not believed, with what is known of each."""
    read, others = sight_outlines(tiles), sight_outlines(rejected)
    bares = [bare(look, read) for look in looks]
    found = patches_in(looks, bares)
    outlines = np.concatenate([found, others])
    if not len(outlines) or not tiles:
        return others[:0], {}
    centres, places = outlines.mean(1), np.arange(len(outlines))
    apart = np.linalg.norm(centres[:, None] - read.mean(1), axis=2) / shapes.sizes(read)
    size = shapes.sizes(read)[apart.argmin(1)]
    # Each place is judged by the looks that saw a tile of its neighbour's size best.
    held = np.array([look.holds(centres) for look in looks])
    misfits = np.abs(np.log(np.outer([look.scale for look in looks], size) / BEST_SIZE)) + 9 * ~held
    weights, seen = softmax(-5 * misfits.T).T, shown(looks, bares, outlines)
    here, sides = (seen * weights[..., None]).sum(0), sides_of(outlines) / size[:, None]
    clearest = np.sort(seen)[..., -4:].mean(2)
    # A look cannot see a sliver that is thinner than its cells.
    fine = np.array([look.cell.max() for look in looks])[:, None] < size * sides.min(1).clip(0.4)
    asked = (fair(looks, size) & held & fine) | (misfits == misfits.min(0))
    to_the_edge = np.minimum(outlines.min(1), looks[0].box[1] - outlines.max(1)).min(1) / size
    touched = shapes.overlaps(outlines, others) > 0.3
    backs = [c for look in looks for c in look.candidates if c.back > c.face]
    on_backs = shapes.overlaps(outlines, outlines_of(backs)) * [c.back for c in backs]
    neighbours = read[apart.argmin(1)]
    unlike = np.array([_unlike(look, outlines, neighbours) for look in looks])
    with_neighbour = (misfits + 9 * ~np.array([look.holds(neighbours.mean(1)) for look in looks])).argmin(0)
    return outlines, {
        # Where the tiles that were read are all plain to see, a missed one would be too.
        "faintest tile": np.full(len(outlines), np.percentile([t.found.agreed for t in tiles], 5)),
        "least belief": np.full(len(outlines), min(9, *(tile.belief for tile in tiles))),
        "neighbour's belief": np.array([min(9, tile.belief) for tile in tiles])[apart.argmin(1)],
        "other colour": unlike[with_neighbour, places],
        "is a patch": places < len(found),
        "on a back": on_backs.sum(1).clip(0, 1),
        "halves showing": np.log(np.minimum(3, sides.prod(1) * here.mean(1)) + 0.03),
        "clearest": (clearest * weights).sum(0),
        "in any look": seen.mean(2).max(0),
        "in every look": np.where(asked, clearest, 1).min(0),
        "at the edge": to_the_edge < 0.15,
        "thickness": sides.min(1).clip(0, 1),
        "too large": np.log(sides.min(1).clip(1.5) / 1.5),
        "far from the rest": np.log(apart.min(1).clip(1, 20)),
        "poorly looked at": misfits.min(0).clip(0.3, 1.5),
        "belief": np.where(touched, [sight.belief for sight in rejected], -7).max(1, initial=-7).clip(-7, 2),
        "on a tile": shapes.overlaps(outlines, read).sum(1).clip(0, 1),
    }


def _unlike(look: Look, outlines: Floats, neighbours: Floats) -> Floats:
    """How far the usual colour of each place is from that of the tile nearest to it."""
    here, there = (
        np.log(np.median(sampled(look, look.colours, each), 1) + 30) for each in (outlines, neighbours)
    )
    unlike: Floats = np.abs(here - there).max(1).clip(0, 0.8)
    return unlike
