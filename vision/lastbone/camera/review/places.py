"""Doubts about the places where a tile may be missing."""

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.doubts import Doubt, DoubtKind, outline_of
from lastbone.camera.reading import Subject
from lastbone.camera.seen import PlaceKind, Places, Seen

# What can hide a whole tile and leave no trace of it, and in tile widths, how near it must come to those that
# were read. A table's next tile would touch the last, and a round's hands may lie anywhere.
COVERS: dict[DoubtKind, tuple[PlaceKind, dict[Subject, float]]] = {
    "burnt-out": ("glare", {"hand": 2.5, "table": 0.5, "round": 0.5}),
    "arm": ("arm", {"hand": 0.5, "table": 0.5, "round": np.inf}),
    "still-standing": ("standing", {"round": np.inf}),
}


def unread_doubts(seen: Seen, scored: Floats) -> dict[Doubt, float]:
    """Each with its risk. One among tiles that are not `scored`, and well away from all others, has none."""
    places, outlines = seen.places.only("unread"), seen.tiles.outline
    apart = shapes.between(places.outline, outlines) / shapes.widths(outlines)
    places = places[(apart.min(1) > 2.2) | (apart[:, scored] < 3.5).any(1)]
    return {_doubt("unread", place): float(place.chance) for place in places}


def cover_doubts(seen: Seen, subject: Subject) -> list[Doubt]:
    outlines, doubts = seen.tiles.outline, []
    for kind, (cover, reaches) in COVERS.items():
        for place in seen.places.only(cover) if subject in reaches else ():
            # The tiles' corners in the box's own units, and then their clear distance from it.
            axes = shapes.axes(place.outline)
            within = np.abs((outlines - place.outline.mean(0)) @ np.linalg.inv(axes))
            clear = np.linalg.norm((within - (0.5, 1)).clip(0) * np.linalg.norm(axes, axis=1), axis=2).min(1)
            if (clear < reaches[subject] * seen.tiles.size).any():
                doubts.append(_doubt(kind, place))
    return doubts


def _doubt(kind: DoubtKind, place: Places) -> Doubt:
    return Doubt(kind, places=(outline_of(place.outline.tolist()),), photo=int(place.photo))
