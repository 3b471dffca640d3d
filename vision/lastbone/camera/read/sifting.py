"""Tells the tiles of a photo from the things that only look like them."""

from dataclasses import replace
from operator import attrgetter

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Evidence, Fitted, logit
from lastbone.camera.read.cover import best_cover
from lastbone.camera.read.halves import BACK, FACE, Sight, sight_outlines
from lastbone.camera.read.plastic import plastic_of

# With this share of it on other tiles, and neither seen to be hidden, an outline is no tile of its own.
CROWDED = 0.15
# In tile widths: outlines this near to each other are of one tile.
SAME_TILE = 0.42
# Log odds. Below the first a sight is not worth a second thought. The second is the most that one gains by
# accounting for faces that would otherwise be left over.
HOPELESS, COVERING = -6, 6
MOST_RIVALS = 400


def tile_evidence(sights: list[Sight], known: list[Sight]) -> Evidence:
    """`known` are tiles of the same table that were not looked at again."""
    everything = sights + known
    said = attrgetter("face", "back", "shows", "hidden", "agreed", "backs")
    face, back, shows, hidden, agreed, backs = np.array([said(sight.found) for sight in everything]).T
    kinds, covered = np.array([s.kinds for s in everything]), np.array([s.covered for s in everything])
    values, outlines = np.array([s.values for s in everything]), sight_outlines(everything)
    moved = np.abs(outlines - [s.found.outline for s in everything]).mean((1, 2)) / shapes.sizes(outlines)
    # A half out of sight has no say in what the tile is.
    as_face = logit(kinds[..., FACE], 7) * (1 - covered)
    colours, dividers = plastic_of(everything)
    blank = values[:, :, 0].prod(1)
    own = {
        "detected": logit(face, 3),
        "in other looks": agreed - face,
        "guessed": face == 0,
        "as a back": back,
        "shows": logit(np.minimum(1, shows + hidden), 4),
        "worse half": as_face.min(1),
        "better half": as_face.max(1),
        "read as a back": kinds[..., BACK].mean(1),
        "covered": covered.max(1),
        "legible": logit(values.max(2).max(1), 7),
        "both legible": logit(values.max(2).min(1), 7),
        "blank": blank,
        "blank among backs": blank * backs.clip(0, 2),
        "the only back, and no dividers": back * (backs == 0) * (1 - 4 * np.median(dividers)).clip(0),
        "corrected": np.minimum(0.4, moved),
        "divider": dividers,
    }
    firm = (face > 0.6) & (as_face.sum(1) > 2)
    return {name: each[: len(sights)] for name, each in (own | _beside(outlines, colours, own, firm)).items()}


def _beside(outlines: Floats, colours: Floats, own: Evidence, firm: Floats) -> dict[str, Floats]:
    """How each compares with the nearest firm tiles. Among faint tiles, one more is no surprise."""
    # One with no firm neighbour is compared with itself.
    widths = shapes.widths(outlines)
    centres = outlines.mean(1) @ np.array([1, 1j])
    apart = np.abs(centres[:, None] - centres) / widths
    apart[(apart < 0.3) | ~firm] = 999
    nearest = np.argsort(apart, 1)[:, :3]
    nearest = np.where(np.take_along_axis(apart, nearest, 1) < 999, nearest, nearest[:, :1])
    alone = apart.min(1) == 999
    nearest[alone] = np.flatnonzero(alone)[:, None]
    theirs = colours[nearest].reshape(len(outlines), 1, -1, 3)
    unlike = np.abs(colours[:, :, None] - theirs).max(3).min(2).clip(0, 0.8)
    return {
        "alone": alone,
        "wrong size": (np.abs(np.log(widths / np.median(widths[nearest], 1))) - 0.1).clip(0, 0.6),
        "far from the rest": np.log(apart.min(1).clip(1.5, 20)),
        "other colour": unlike.min(1),
        "half of another colour": unlike.max(1),
        **{f"theirs {name}": own[name][nearest].mean(1) for name in ("detected", "worse half", "divider")},
    }


def believed(sights: list[Sight], fitted: Fitted, known: list[Sight] | None = None) -> list[Sight]:
    if not sights:
        return []
    evidence = tile_evidence(sights, known or [])
    beliefs = fitted["tile"].odds(evidence)
    # An outline accounts for faces only as far as its halves lie squarely on them.
    squarely = np.array([sight.kinds[:, FACE].mean() for sight in sights]) * (1 - evidence["covered"])
    gains = fitted["faces"].odds(evidence).clip(0, COVERING) * squarely
    return [
        replace(sight, belief=belief, worth=belief + gain, margin=belief + gain)
        for sight, belief, gain in zip(sights, beliefs.tolist(), gains.tolist(), strict=True)
    ]


def sifted(sights: list[Sight]) -> tuple[list[Sight], list[Sight]]:
    """The tiles, and the sights that nothing crowds out but that are not believed."""
    sights = sorted((sight for sight in sights if sight.belief > HOPELESS), key=lambda sight: -sight.worth)
    outlines = sight_outlines(sights)
    shared = shapes.overlaps(outlines, outlines)
    shared = np.maximum(shared, shared.T)
    # Two may share a place only as far as one is seen to be hidden.
    hidden = np.array([sight.covered.mean() * (sight.found.face > 0) for sight in sights])
    room = np.minimum(0.7, CROWDED + np.maximum(hidden[:, None], hidden))
    rivals = np.array([sight.worth > 0 for sight in sights], bool)
    for n, k in np.argwhere(np.triu(shared > 0.7, 1)).tolist():
        if rivals[n] and rivals[k] and shapes.apart(outlines[n], outlines[k, None])[0] < SAME_TILE:
            rivals[k] = False
    among = np.flatnonzero(rivals)[:MOST_RIVALS]
    worths = np.array([sights[n].worth for n in among])
    cover = best_cover(outlines[among].mean(1), worths, (shared > room)[np.ix_(among, among)])
    margins = {int(among[n]): margin for n, margin in cover.items()}
    kept = np.zeros(len(sights), bool)
    for n in sorted(range(len(sights)), key=lambda n: n not in margins):
        # Nothing is a tile if no part of it is its own.
        on = shared[n] * kept
        kept[n] = on.sum() < (0.7 if n in margins else room[n, on.argmax() if on.any() else n])
    chosen = np.flatnonzero(kept).tolist()
    tiles = [replace(sights[n], margin=margins[n]) for n in chosen if n in margins]
    return tiles, [sights[n] for n in chosen if n not in margins]
