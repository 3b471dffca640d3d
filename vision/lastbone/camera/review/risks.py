"""How likely each tile is to be wrong, and the likeliest reason."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image, sigmoid
from lastbone.camera.doubts import DoubtKind
from lastbone.camera.fitted import Evidence, Fitted, Question, logit
from lastbone.camera.infer import Inference
from lastbone.camera.infer.chances import either_way
from lastbone.camera.read.halves import FACE, sight_outlines
from lastbone.camera.read.plastic import plastic_of
from lastbone.game.layout import Joint

# A tile is wrong if its outline is not a tile's, if half of it is out of sight, or if a number is misread.
CAUSES: tuple[Question, ...] = ("misplaced", "hidden", "misread")


def tile_risks(
    inferred: Inference, joints: tuple[Joint, ...], size: tuple[int, int], fitted: Fitted
) -> list[tuple[float, DoubtKind]]:
    """For each tile, the chance that it is wrong, and what to tell a person who is asked about it."""
    evidence = risk_evidence(inferred, joints, size)
    chances = sigmoid(np.column_stack([fitted[cause].odds(evidence) for cause in CAUSES]).astype(float))
    risks, likeliest = 1 - (1 - chances).prod(1), chances.argmax(1).tolist()
    return [(float(risks[n]), _reason(CAUSES[cause], evidence, n)) for n, cause in enumerate(likeliest)]


def risk_evidence(inferred: Inference, joints: tuple[Joint, ...], size: tuple[int, int]) -> Evidence:
    sights, values = inferred.sights, np.array(inferred.values)
    rows, outlines = np.arange(len(sights)), sight_outlines(sights)
    confidence = either_way(inferred.chances)[rows, values[:, 0], values[:, 1]]
    by_reader = np.array([sight.values for sight in sights])
    # One half cannot tell an unmarked 6 from a 9, so being unsure between them is not being unsure.
    by_reader[..., [6, 9]] = by_reader[..., [6, 9]].sum(2, keepdims=True)
    agreed = np.take_along_axis(by_reader, values[..., None], 2)[..., 0].min(1)
    wavering = np.sqrt(1 - agreed.clip(0, 1))
    covered = np.array([sight.covered for sight in sights])
    burnt = burnt_share(np.concatenate([sight.crops for sight in sights])).reshape(-1, 2)
    printed = shapes.probes(outlines)
    outside = ((printed < 0) | (printed > size)).any(2).reshape(len(rows), 2, -1).mean(2).max(1)
    blank, unsure = values == 0, -logit(confidence, 12)
    ends, halves = np.moveaxis(np.array(joints, int).reshape(-1, 2, 2), -1, 0)
    matching = np.equal(*values[ends, halves].T)
    matched = np.bincount(ends[matching].ravel(), minlength=len(rows))
    return {
        "unsure": unsure,
        "unmatched": 2 - matched.clip(0, 2),
        # One wrong outline shifts its neighbours, and then the chain seldom holds together.
        "no whole chain": np.full(len(rows), matching.sum() < max(1, len(rows) - 1)),
        "reader unsure": -logit(agreed, 9),
        "overruled": agreed < 0.1,
        "no dividers": np.full(len(rows), max(0, 0.4 - np.median(plastic_of(sights)[1]))),
        "others unsure": (wavering.sum() - wavering) / (len(rows) + 1),
        "disbelief": -np.array([sight.belief for sight in sights]).clip(-4, 9),
        "narrowly chosen": -np.array([sight.margin for sight in sights]).clip(0, 12),
        "others disbelieved": np.full(len(rows), np.mean([sight.belief < 2 for sight in sights])),
        "not a face": -logit(np.array([sight.kinds[:, FACE].min() for sight in sights]), 6),
        "covered": logit(covered.max(1), 4),
        "mostly covered": (covered.max(1) - 0.25).clip(0),
        "hidden": logit(np.array([sight.found.hidden for sight in sights]).clip(0.1), 4),
        "blank is covered": (covered * blank).max(1),
        "outside": outside,
        "double blank": blank.all(1),
        "blank is burnt": (blank * (burnt - burnt[:, ::-1] * ~blank[:, ::-1]).clip(0)).max(1),
        "mirrored": np.array([sight.mirrored for sight in sights]).clip(0),
        "small": np.log(32 / shapes.sizes(outlines).clip(8, 32)),
    }


def _reason(cause: Question, evidence: Evidence, tile: int) -> DoubtKind:
    if evidence["outside"][tile] > 0:
        return "cut-off"
    if evidence["double blank"][tile]:
        return "double-blank"
    if evidence["blank is burnt"][tile] > 0.25:
        return "wiped-blank"
    if cause == "hidden" or evidence["covered"][tile] > -1:
        return "partly-hidden"
    return "maybe-no-tile" if cause == "misplaced" else "hard-to-read"


def burnt_share(crops: Image) -> Floats:
    """For each half, how much of its printed area is pure white."""
    pixels = crops[:, 8:36:2, 10:38:2]
    share: Floats = (np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]) > 246).mean(
        (1, 2)
    )
    return share
