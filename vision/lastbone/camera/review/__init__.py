"""Step 5: the finished reading, with every reason to doubt it.

Each tile, joint and unread place has a fitted chance of being wrong. The riskiest are put to a person, until
what remains of the whole photo's risk is small enough to promise.
"""

from collections import Counter
from collections.abc import Hashable
from typing import TypeVar

import numpy as np

from lastbone.camera.arrange.groups import Arrangement
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, DoubtKind, outline_of
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import likeliest
from lastbone.camera.reading import Reading, SeenTile, Subject
from lastbone.camera.review.markers import marker_chances
from lastbone.camera.review.picture import picture_doubts
from lastbone.camera.review.places import cover_doubts, unread_doubts
from lastbone.camera.review.risks import tile_risks
from lastbone.camera.seen import NUMBERS, Seen
from lastbone.game.tiles import Tile, Values

# The most that an unflagged photo may risk. Most risk far less, so very few are wrong.
BEARABLE_RISK = 0.1
# A part that risks less than this is not worth a person's time, however many there are.
WORTH_ASKING = 0.004
ALTERNATIVES = 3
Part = TypeVar("Part", bound=Hashable)


def review(
    seen: Seen, chances: Floats, arrangement: Arrangement, fitted: Fitted, top: int | None, subject: Subject
) -> Reading:
    values = likeliest(chances)
    names = [Tile.of(pair) for pair in values]
    wrong, reasons = tile_risks(seen.tiles, chances, arrangement.joints, fitted)
    # At a round's end nobody scores the layout, so it is not doubted.
    scored = ~np.isin(np.arange(len(values)), arrangement.layout if subject == "round" else ())
    risks: dict[int | Doubt, float] = {n: wrong[n] for n in np.flatnonzero(scored).tolist()}
    risks |= unread_doubts(seen, scored).items()
    risks |= {Doubt("joint", (names[j.a], names[j.b])): risk for j, risk in arrangement.risks.items()}
    asked, copies = _riskiest(risks), Counter(names)
    markers = marker_chances(seen.places.only("marker"), seen.tiles.outline, arrangement)
    tiles = []
    for n, (outline, photo) in enumerate(zip(seen.tiles.outline, seen.tiles.photo.tolist(), strict=True)):
        kinds: list[DoubtKind] = [reasons[n]] if n in asked else []
        if scored[n]:
            kinds += ["outside-the-set"] if top is not None and max(values[n]) > top else []
            kinds += ["repeated"] if copies[names[n]] > 1 else []
        doubts = tuple(Doubt(kind, (names[n],), number=top or 0) for kind in kinds)
        said = values[n], 1 - wrong[n], outline_of(outline.tolist()), doubts, _runners_up(chances[n])
        tiles.append(SeenTile(*said, marker=markers[n], photo=photo))
    whole = [part for part in asked if isinstance(part, Doubt)]
    whole += [Doubt("whose", (names[a], names[b])) for a, b in arrangement.unclear]
    whole += [Doubt("in-pieces")] * arrangement.in_pieces
    whole += cover_doubts(seen, subject) + picture_doubts(seen.tiles, bool(asked))
    return Reading(
        seen.size, tuple(tiles), arrangement.joints, arrangement.groups, arrangement.centre, tuple(whole)
    )


def nothing_found(seen: Seen) -> Reading:
    unread = seen.places.only("unread")
    places = tuple(map(outline_of, unread.outline[unread.chance > BEARABLE_RISK].tolist()))
    return Reading(seen.size, doubts=(Doubt("no-tiles", places=places),))


def _riskiest(risks: dict[Part, float]) -> list[Part]:
    asked, left = [], sum(risks.values())
    for part in sorted(risks, key=risks.__getitem__, reverse=True):
        if left <= BEARABLE_RISK or risks[part] < WORTH_ASKING:
            break
        asked.append(part)
        left -= risks[part]
    return asked


def _runners_up(chances: Floats) -> tuple[Values, ...]:
    likely = np.flatnonzero(chances > 1e-4)
    order = likely[np.argsort(-chances.flat[likely])][1 : ALTERNATIVES + 1]
    return tuple(divmod(int(n), NUMBERS) for n in order)
