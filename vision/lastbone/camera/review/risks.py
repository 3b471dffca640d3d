"""How likely each tile is to be wrong, and the likeliest reason."""

import numpy as np

from lastbone.camera.arrays import Floats, sigmoid
from lastbone.camera.doubts import DoubtKind
from lastbone.camera.fitted import Evidence, Fitted, Question, logit
from lastbone.camera.infer import either_way, likeliest
from lastbone.camera.read.sifting import dividers
from lastbone.camera.seen import FACE, Sights
from lastbone.game.layout import Joint

# A tile is wrong if its outline is not a tile's, if half of it is out of sight, or if a number is misread.
CAUSES: tuple[Question, ...] = ("misplaced", "hidden", "misread")
# On the tuning scenes, about this share of guessed blanks that nothing else doubts are wrong.
GUESSED_BLANK = 0.11


def tile_risks(
    tiles: Sights, chances: Floats, joints: tuple[Joint, ...], fitted: Fitted
) -> tuple[list[float], list[DoubtKind]]:
    """For each tile, the chance that it is wrong, and what to tell a person who is asked about it."""
    evidence = risk_evidence(tiles, chances, joints)
    risks = sigmoid(np.column_stack([fitted[cause].odds(evidence) for cause in CAUSES]).astype(float))
    # What is nearly a toss-up, as an unmarked 9-9 may be, is too rare in the fit to be left to it.
    risks[:, 2] = np.maximum(risks[:, 2], 0.6 * sigmoid(evidence["unsure"]))
    # Where the detector saw no tile, a blank half that no joint vouches for may be a scrap of paper.
    guessed_blank = (tiles.face == 0) & (np.min(likeliest(chances), 1) == 0) & (evidence["unmatched"] == 2)
    risks[:, 1] = np.maximum(risks[:, 1], GUESSED_BLANK * guessed_blank)
    reasons = [_reason(CAUSES[cause], evidence, n) for n, cause in enumerate(risks.argmax(1).tolist())]
    return (1 - (1 - risks).prod(1)).tolist(), reasons


def risk_evidence(tiles: Sights, chances: Floats, joints: tuple[Joint, ...]) -> Evidence:
    values, rows, by_reader = np.array(likeliest(chances)), np.arange(len(tiles)), tiles.values
    confidence = either_way(chances)[rows, values[:, 0], values[:, 1]]
    # One half cannot tell an unmarked 6 from a 9, so being unsure between them is not being unsure.
    by_reader[..., [6, 9]] = by_reader[..., [6, 9]].sum(2, keepdims=True)
    agreed = np.take_along_axis(by_reader, values[..., None], 2)[..., 0].min(1)
    wavering = np.sqrt(1 - agreed.clip(0, 1))
    covered, burnt = tiles.covered, tiles.burnt
    blank, unsure = values == 0, -logit(confidence, 12)
    pips = np.exp(tiles.faces[..., 1:, 4]).sum(2)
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
        "no dividers": np.full(len(rows), max(0, 0.4 - np.median(dividers(tiles)))),
        "others unsure": (wavering.sum() - wavering) / (len(rows) + 1),
        "disbelief": -tiles.belief.clip(-4, 9),
        "narrowly chosen": -tiles.margin.clip(0, 12),
        "others disbelieved": np.full(len(rows), (tiles.belief < 2).mean()),
        "not a face": -logit(tiles.kinds[..., FACE].min(1), 6),
        "covered": logit(covered.max(1), 4),
        "mostly covered": (covered.max(1) - 0.25).clip(0),
        "hidden": logit(tiles.hidden.clip(0.1), 4),
        "blank is covered": (covered * blank).max(1),
        "outside": tiles.outside,
        "double blank": blank.all(1) * (1 - tiles.belief.clip(0, 9) / 9.1),
        "blank is burnt": (blank * (burnt - burnt[:, ::-1] * ~blank[:, ::-1]).clip(0)).max(1),
        "mirrored": tiles.mirrored.clip(0),
        "blurred": np.log(0.4 / tiles.sharpness.clip(0.1, 0.4)),
        "faint": np.log(60 / tiles.contrast.clip(15, 60)) * ~blank.all(1),
        "all faint": np.full(len(rows), np.log(60 / np.median(tiles.contrast).clip(15, 60))),
        "pips": pips.max(1),
        "pips beside a numeral": (pips * ~blank[:, ::-1] * (1 - pips[:, ::-1])).max(1),
        "small": np.log(32 / tiles.size.clip(8, 32)),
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
