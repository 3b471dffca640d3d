"""Step 5: the finished reading, with every reason to doubt it.

Each tile, joint and leftover has a fitted chance of being wrong. The riskiest are put to a person, until
what remains of the whole photo's risk is small enough to promise.
"""

from collections import Counter
from collections.abc import Hashable
from typing import TypeVar

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, DoubtKind, Outline
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import Inference
from lastbone.camera.infer.chances import NUMBERS
from lastbone.camera.photo import Photo
from lastbone.camera.read import Found
from lastbone.camera.read.halves import sight_outlines
from lastbone.camera.read.leftovers import Leftover
from lastbone.camera.reading import Reading, SeenTile, Subject
from lastbone.camera.review.glare import burnt_patches
from lastbone.camera.review.markers import marker_chances
from lastbone.camera.review.picture import picture_doubts
from lastbone.camera.review.risks import tile_risks
from lastbone.game.layout import Joint
from lastbone.game.tiles import Tile, Values

# The most that an unflagged photo may risk. Most risk far less, so very few are wrong.
BEARABLE_RISK = 0.1
# A part that risks less than this is not worth a person's time, however many there are.
WORTH_ASKING = 0.004
ALTERNATIVES = 3
Part = TypeVar("Part", bound=Hashable)


def review(
    size: tuple[int, int],
    found: Found,
    inferred: Inference,
    arrangement: Arrangement,
    fitted: Fitted,
    *,
    top: int | None,
    subject: Subject,
    photo: Photo | None,
) -> Reading:
    """Without the `photo`, as when tiles are remembered from many frames, glare is not searched for."""
    outlines, names = sight_outlines(inferred.sights), [Tile.of(values) for values in inferred.values]
    wrong, reasons = zip(*tile_risks(inferred, arrangement.joints, size, fitted), strict=True)
    # At a round's end nobody scores the layout, so it is not doubted.
    unscored = {n for g in arrangement.groups if subject == "round" and g.kind == "layout" for n in g.tiles}
    risks: dict[int | Joint | Leftover, float] = {n: r for n, r in enumerate(wrong) if n not in unscored}
    risks |= {left: left.risk for left in found.leftovers if not _amid(left.outline, outlines, unscored)}
    if subject == "table":
        risks |= arrangement.risks.items()
    asked = _riskiest(risks)
    copies, markers = Counter(names), marker_chances(found.markers, outlines, arrangement)
    tiles = []
    for n, (values, chances) in enumerate(zip(inferred.values, inferred.chances, strict=True)):
        kinds: list[DoubtKind] = [reasons[n]] if n in asked else []
        if n not in unscored:
            kinds += ["outside-the-set"] if top is not None and max(values) > top else []
            kinds += ["repeated"] if copies[names[n]] > 1 else []
        doubts = tuple(Doubt(kind, (names[n],), number=top or 0) for kind in kinds)
        runners_up = _runners_up(chances)
        tiles.append(
            SeenTile(values, 1 - wrong[n], _points(outlines[n]), doubts, runners_up, marker=markers[n])
        )
    whole = [Doubt("unread", places=(_points(part.outline),)) for part in asked if isinstance(part, Leftover)]
    whole += [Doubt("joint", (names[part.a], names[part.b])) for part in asked if isinstance(part, Joint)]
    whole += [Doubt("whose", (names[a], names[b])) for a, b in arrangement.unclear]
    if subject == "table" and arrangement.in_pieces:
        whole.append(Doubt("in-pieces"))
    if photo and (burnt := burnt_patches(photo, outlines, subject != "hand")):
        whole.append(Doubt("burnt-out", places=tuple(map(_points, burnt))))
    whole += picture_doubts(inferred.sights, bool(asked))
    return Reading(
        size, tuple(tiles), arrangement.joints, arrangement.groups, arrangement.centre, tuple(whole)
    )


def nothing_found(size: tuple[int, int], leftovers: list[Leftover]) -> Reading:
    places = tuple(_points(left.outline) for left in leftovers if left.risk > BEARABLE_RISK)
    return Reading(size, doubts=(Doubt("no-tiles", places=places),))


def _riskiest(risks: dict[Part, float]) -> list[Part]:
    asked, left = [], sum(risks.values())
    for part in sorted(risks, key=risks.__getitem__, reverse=True):
        if left <= BEARABLE_RISK or risks[part] < WORTH_ASKING:
            break
        asked.append(part)
        left -= risks[part]
    return asked


def _amid(outline: Floats, outlines: Floats, layout: set[int]) -> bool:
    """Whether a place lies among the layout's tiles, and well away from all others."""
    apart = np.linalg.norm(outlines.mean(1) - outline.mean(0), axis=1) / shapes.widths(outlines)
    return (
        bool(layout)
        and int(apart.argmin()) in layout
        and apart.min() < 2.2
        and set(np.flatnonzero(apart < 3.5)) <= layout
    )


def _points(outline: Floats) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in outline.tolist())


def _runners_up(chances: Floats) -> tuple[Values, ...]:
    likely = np.flatnonzero(chances > 1e-4)
    order = likely[np.argsort(-chances.flat[likely])][1 : ALTERNATIVES + 1]
    return tuple(divmod(int(n), NUMBERS) for n in order)
