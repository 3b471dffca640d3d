"""Tells the tiles of a photo from the things that only look like them."""

from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.fitted import Evidence, Fitted, logit
from lastbone.camera.read.cover import best_cover
from lastbone.camera.seen import BACK, FACE, Sights

# With this share of it on other tiles, and neither seen to be hidden, an outline is no tile of its own.
CROWDED = 0.15
# Log odds. Below the first a sight is not worth a second thought. The second is the most that one gains by
# accounting for faces that would otherwise be left over.
HOPELESS, COVERING = -6, 6
# Log odds. What is barely believed, and shows the reader no face, is better asked about as a place. So is
# everything in a photo whose tiles together are not believed as well as the second.
LISTED, ANY_TILES = 1, 2
# Log odds that a guessed double blank needs, if it lies apart from the rest.
LONE_BLANK = 2
MOST_RIVALS = 400


def dividers(sights: Sights) -> Floats:
    """Each divider's contrast, as a share of the ink's on the photo's better-inked tiles."""
    shares: Floats = (sights.divider / (np.median(sights.contrast) + 8)).clip(0, 0.8)
    return shares


def tile_evidence(sights: Sights) -> Evidence:
    # A half out of sight has no say in what the tile is, but then the other must be a face.
    faces, values = logit(sights.kinds[..., FACE], 7), sights.values
    as_face = faces * (1 - sights.covered)
    blank, divider, legible = values[:, :, 0].prod(1), dividers(sights), values.max(2)
    firm = (sights.face > 0.6) & (as_face.sum(1) > 2)
    undivided = (1 - 4 * np.median(divider[firm] if firm.any() else divider)).clip(0)
    own = {
        "detected": logit(sights.face, 3),
        "in other looks": sights.agreed - sights.face,
        "guessed": sights.face == 0,
        "as a back": sights.back,
        "shows": logit(np.minimum(1, sights.shows + sights.hidden), 4),
        "worse half": as_face.min(1),
        "better half": faces.max(1),
        "guessed, and no face": (sights.face == 0) * (-faces.min(1)).clip(0, 3),
        "read as a back": sights.kinds[..., BACK].mean(1),
        "covered": sights.covered.max(1),
        "outside": sights.outside,
        "legible": logit(legible.max(1), 7),
        "both legible": logit(legible.min(1), 7),
        "blank": blank,
        "blank among backs": blank * sights.backs.clip(0, 2),
        "the only back, and no dividers": sights.back * (sights.backs == 0) * undivided,
        "corrected": np.minimum(0.4, sights.corrected),
        "divider": divider,
    }
    beside = _beside(sights, own, firm)
    # The double blank has no print to vouch for it, so it must be like the set's other tiles in all else.
    unlike = beside | {"outside": sights.outside, "no divider": (beside["theirs divider"] - divider).clip(0)}
    proofs = "no divider", "wrong size", "half of another colour", "far from the rest", "outside"
    return own | beside | {f"blank, and {name}": blank * unlike[name] for name in proofs}


def _beside(sights: Sights, own: Evidence, firm: Floats) -> dict[str, Floats]:
    """How each compares with the nearest firm tiles. Among faint tiles, one more is no surprise."""
    widths, others = shapes.widths(sights.outline), np.flatnonzero(firm)
    apart = shapes.between(sights.outline, sights.outline[others]) / widths[others]
    # One with no firm neighbour is compared with itself.
    apart = np.column_stack([np.where(apart < 0.3, 999, apart), np.full(len(sights), 99)])
    order = np.argsort(apart, 1)[:, :3]
    order = np.where(np.take_along_axis(apart, order, 1) < 99, order, order[:, :1])
    nearest = np.where(order < len(others), np.append(others, 0)[order], np.arange(len(sights))[:, None])
    theirs = sights.plastic[nearest].reshape(len(sights), 1, -1, 3)
    unlike = np.abs(sights.plastic[:, :, None] - theirs).max(3).min(2).clip(0, 0.8)
    return {
        "alone": apart.min(1) == 99,
        "wrong size": (np.abs(np.log(widths / np.median(widths[nearest], 1))) - 0.1).clip(0, 0.6),
        "far from the rest": np.log(apart.min(1).clip(1.5, 20)),
        "other colour": unlike.min(1),
        "half of another colour": unlike.max(1),
        **{f"theirs {name}": own[name][nearest].mean(1) for name in ("detected", "worse half", "divider")},
    }


def believed(sights: Sights, fitted: Fitted) -> Sights:
    if not sights:
        return sights
    evidence = tile_evidence(sights)
    belief = fitted["tile"].odds(evidence)
    # An outline accounts for faces only as far as its halves lie squarely on them.
    squarely = sights.kinds[..., FACE].mean(1) * (1 - evidence["covered"])
    worth = belief + fitted["faces"].odds(evidence).clip(0, COVERING) * squarely
    # A rack seen edge-on passes for a double blank, but the detector finds a real one that lies alone.
    phantom = evidence["guessed"] * (evidence["blank, and far from the rest"] > 0.8) * (belief < LONE_BLANK)
    worth = np.where(phantom, worth.clip(max=0), worth)
    return replace(sights, belief=belief, worth=worth, margin=worth)


def sifted(sights: Sights) -> tuple[Sights, Sights]:
    """The tiles, and the sights that nothing crowds out but that are not believed."""
    margins, rejected = chosen(sights)
    if sights.belief[list(margins)].clip(0).sum() < ANY_TILES:
        margins, rejected = {}, [*margins, *rejected]
    return replace(sights[list(margins)], margin=np.array(list(margins.values()))), sights[rejected]


def chosen(sights: Sights) -> tuple[dict[int, float], list[int]]:
    """The same as rows, the tiles' with their margins."""
    rows = np.flatnonzero(sights.belief > HOPELESS)
    rows = rows[np.argsort(-sights.worth[rows], kind="stable")]
    outlines, worths = sights.outline[rows], sights.worth[rows]
    shared = shapes.overlaps(outlines, outlines)
    shared = np.maximum(shared, shared.T)
    # Two may share a place only as far as one is seen to be hidden.
    hidden = (sights.covered.mean(1) * (sights.face > 0))[rows]
    room = np.minimum(0.7, CROWDED + np.maximum(hidden[:, None], hidden))
    rivals = worths > LISTED * (1 - sights.kinds[rows, :, FACE].min(1))
    twins = np.argwhere(np.triu(shared > 0.7, 1))
    for n, k in twins[shapes.apart(outlines[twins[:, 0]], outlines[twins[:, 1]]) < shapes.SAME_TILE].tolist():
        rivals[k] &= ~rivals[n]
    among = np.flatnonzero(rivals)[:MOST_RIVALS]
    cover = best_cover(outlines[among].mean(1), worths[among], (shared > room)[np.ix_(among, among)])
    margins = {int(among[n]): margin for n, margin in sorted(cover.items())}
    kept = np.zeros(len(rows), bool)
    for n in sorted(range(len(rows)), key=lambda n: n not in margins):
        # Nothing is a tile if no part of it is its own.
        on = shared[n] * kept
        kept[n] = on.sum() < (0.7 if n in margins else room[n, on.argmax() if on.any() else n])
    rejected = [int(rows[n]) for n in np.flatnonzero(kept).tolist() if n not in margins]
    return {int(rows[n]): margin for n, margin in margins.items() if kept[n]}, rejected
