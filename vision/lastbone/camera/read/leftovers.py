"""What a photo holds besides its tiles: above all, the places where one may have been missed."""

from typing import NamedTuple

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, sigmoid, softmax
from lastbone.camera.detect import BEST_SIZE
from lastbone.camera.fitted import Evidence, Fitted
from lastbone.camera.looks import Look
from lastbone.camera.patches import fair, nearest_sizes, patches, shown, sides_of, unexplained
from lastbone.camera.read.sifting import dividers
from lastbone.camera.seen import Candidates, PlaceKind, Places, Sights

NEGLIGIBLE = 0.001


class Wanted(NamedTuple):
    """A patch of a map above `chance`, which reaches `clearest`, and whose area in halves is within these."""

    chance: float
    clearest: float
    least: float = 0
    most: float = np.inf


OTHERS: dict[PlaceKind, Wanted] = {
    # Markers are rare in training, so the detector understates them.
    "marker": Wanted(0.17, 0.17),
    # A finger alone cannot hide a whole tile.
    "arm": Wanted(0.5, 0.85, 4),
    # An empty rack of the tiles' colour comes close to this.
    "standing": Wanted(0.4, 0.7, 0.25),
    # Much more is a window.
    "glare": Wanted(0.5, 0.5, 1, 20),
}
# With this share of it burnt, a table is only white.
WHITE_TABLE = 0.3
# The detector's chance of a back. The tops of a rack's tiles seldom reach it.
PLAIN_BACK = 0.68


def other_places(looks: list[Look], tiles: Sights, backs: Candidates) -> Places:
    """From the looks that saw tiles at a fair size, or if there are no tiles, from the closest look."""
    size = float(np.median(tiles.size)) if tiles else BEST_SIZE / max(look.scale for look in looks)
    found = []
    for look, saw in zip(looks, fair(looks, np.array([size]))[:, 0], strict=True):
        for kind, wanted in OTHERS.items():
            if (saw or look is looks[0]) and look.maps[kind].mean() < WHITE_TABLE if kind == "glare" else saw:
                beside = tiles.outline[:0] if kind == "marker" else tiles.outline
                grid = look.maps[kind] * (_of_plastic(look, tiles) if kind == "standing" and tiles else 1)
                boxes, chances, areas = patches(look, grid, beside, wanted.chance)
                areas = areas / (nearest_sizes(boxes, tiles.outline) if tiles else size) ** 2
                kept = (chances > wanted.clearest) & (areas > wanted.least) & (areas < wanted.most)
                found.append(Places.of(kind, boxes, chances)[kept])
    places = _distinct(Places.joined(*found))
    return places[~_is_boneyard(places, tiles, backs, looks[0].box[1])] if tiles else places


def _is_boneyard(places: Places, tiles: Sights, backs: Candidates, size: Floats) -> Floats:
    """At the picture's edge a lying back shows its side, and seems to stand. But it is as large as a face."""
    ratios = sides_of(backs.outline) / np.median(sides_of(tiles.outline), 0)
    lying = backs.outline[(backs.back > PLAIN_BACK) & (np.abs(ratios - 1).max(1) < 0.17)]
    reach = 2 * np.median(tiles.size)
    at_the_edge = _to_the_edge(places.outline, size) < reach
    by_one = shapes.between(places.outline, lying).min(1, initial=np.inf) < reach
    return np.asarray((places.kind == "standing") & at_the_edge & by_one)


def _to_the_edge(outlines: Floats, size: Floats) -> Floats:
    return np.asarray(np.minimum(outlines, size - outlines).min((1, 2)))


def _of_plastic(look: Look, tiles: Sights) -> Floats:
    """Where the look has the tiles' colour. The detector alone takes many an empty rack for a full one."""
    usual = np.median(look.sampled(look.colours, shapes.probes(tiles.outline).reshape(-1, 2)), 0)
    off = np.log((look.colours + 30.0) / (usual + 30))
    alike: Floats = (np.ptp(off, axis=2) < 0.22) & (np.abs(off.mean(2)) < 0.35)
    return alike


def leftovers(looks: list[Look], tiles: Sights, rejected: Sights, fitted: Fitted) -> Places:
    """With no tile to compare with, only the rejected sights are doubted, as far as they were believed."""
    outlines, odds = rejected.outline, rejected.belief
    if tiles:
        outlines, evidence = leftover_evidence(looks, tiles, rejected)
        odds = fitted["leftover"].odds(evidence)
        # What was nearly believed is never passed over.
        odds = np.where(evidence["belief"] > -1, np.maximum(odds, evidence["belief"]), odds)
    return _distinct(Places.of("unread", outlines, sigmoid(odds))[sigmoid(odds) > NEGLIGIBLE])


def _distinct(places: Places) -> Places:
    places = places[np.argsort(-places.chance, kind="stable")]
    shared = shapes.overlaps(places.outline, places.outline) * (places.kind[:, None] == places.kind)
    shared, kept = np.maximum(shared, shared.T), np.zeros(len(places), bool)
    for n in range(len(places)):
        kept[n] = not (shared[n, kept] > 0.3).any()
    return places[kept]


def leftover_evidence(looks: list[Look], tiles: Sights, rejected: Sights) -> tuple[Floats, Evidence]:
    """The patches of face, and the sights that were not believed, with what is known of each."""
    read, others = tiles.outline, rejected.outline
    outlines = np.concatenate([unexplained(looks, read), others])
    centres, places = outlines.mean(1).clip(*looks[0].box), np.arange(len(outlines))
    apart = shapes.between(outlines, read) / tiles.size
    beside = tiles[apart.argmin(1)]
    # Each place is judged by the looks that saw a tile of its neighbour's size best.
    held = np.array([look.holds(centres) for look in looks])
    misfits = np.abs(np.log(np.outer([look.scale for look in looks], beside.size) / BEST_SIZE)) + 9 * ~held
    weights, seen = softmax(-5 * misfits.T).T, shown(looks, outlines, read)
    here, sides = (seen * weights[..., None]).sum(0), sides_of(outlines) / beside.size[:, None]
    clearest = np.sort(seen)[..., -4:].mean(2)
    # A look cannot see a sliver that is thinner than its cells.
    fine = np.array([look.cell.max() for look in looks])[:, None] < beside.size * sides.min(1).clip(0.4)
    asked = (fair(looks, beside.size) & held & fine) | (misfits == misfits.min(0))
    to_the_edge = _to_the_edge(outlines, looks[0].box[1]) / beside.size
    touched = shapes.overlaps(outlines, others) > 0.3
    backs = Candidates.joined(
        *(look.candidates[look.candidates.back > look.candidates.face] for look in looks)
    )
    unlike = np.array([_unlike(look, outlines, beside.outline) for look in looks])
    with_neighbour = (
        misfits + 9 * ~np.array([look.holds(beside.outline.mean(1).clip(*looks[0].box)) for look in looks])
    ).argmin(0)
    # A back with no others about may be the double blank, or a blank half whose other is out of sight.
    lone = rejected.back * np.where(rejected.backs, np.log(rejected.to_a_back.clip(3, 12) / 3) / 4, 1)
    part = np.maximum(rejected.covered.max(1), rejected.outside)

    def of_a_sight(column: Floats, least: float = 0) -> Floats:
        return np.asarray(np.where(touched, column, least).max(1, initial=least))

    return outlines, {
        # Where the tiles that were read are all plain to see, a missed one would be too.
        "faintest tile": np.full(len(outlines), np.percentile(tiles.agreed, 5)),
        "least belief": np.full(len(outlines), min(9, tiles.belief.min())),
        "neighbour's belief": beside.belief.clip(max=9),
        "other colour": unlike[with_neighbour, places],
        "is a patch": places < len(outlines) - len(others),
        "on a back": (shapes.overlaps(outlines, backs.outline) @ backs.back).clip(0, 1),
        "on a lone back": of_a_sight(lone),
        "on part of a lone back": of_a_sight(lone * part),
        "on a lone back, and no dividers": of_a_sight(lone) * (1 - 4 * np.median(dividers(tiles))).clip(0),
        "halves showing": np.log(np.minimum(3, sides.prod(1) * here.mean(1)) + 0.03),
        "clearest": (clearest * weights).sum(0),
        "in any look": seen.mean(2).max(0),
        "in every look": np.where(asked, clearest, 1).min(0),
        "at the edge": to_the_edge < 0.15,
        "cut beside the rest": (to_the_edge < 0.15) * clearest.max(0) * (2.5 - apart.min(1)).clip(0, 1),
        "thickness": sides.min(1).clip(0, 1),
        "too large": np.log(sides.min(1).clip(1.5) / 1.5),
        "far from the rest": np.log(apart.min(1).clip(1, 20)),
        "poorly looked at": misfits.min(0).clip(0.3, 1.5),
        "belief": of_a_sight(rejected.belief.clip(-7, 2), -7),
        "on a tile": shapes.overlaps(outlines, read).sum(1).clip(0, 1),
    }


def _unlike(look: Look, outlines: Floats, neighbours: Floats) -> Floats:
    """How far the colours of each place are from those of the tile nearest to it.

    Each colour is paired with its likest, since large pips can be most of what a few probes see.
    """
    probes = shapes.probes(np.array([outlines, neighbours]))[:, :, ::3]
    here, there = np.log(look.sampled(look.colours, probes) + 30.0)
    apart = np.abs(here[:, :, None] - there[:, None]).max(3)
    unlike: Floats = np.median([apart.min(1), apart.min(2)], axis=2).max(0).clip(0, 0.8)
    return unlike
