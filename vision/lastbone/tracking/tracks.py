"""One tile followed from frame to frame, gathering evidence."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, softmax
from lastbone.camera.seen import Sights
from lastbone.game.tiles import Values

MEMORY = 6
CLEAR = 0.98
# Shares of a half that are out of sight.
UNCOVERED, HIDDEN = 0.12, 0.2


def values_of(sight: Sights) -> Values:
    first, second = sight.values.argmax(1).tolist()
    return first, second


def is_clear(sight: Sights) -> bool:
    return bool(sight.values.max(1).min() > CLEAR and sight.covered.max() < UNCOVERED and sight.belief > 1)


def same_tile(a: Sights, b: Sights) -> bool:
    return sorted(values_of(a)) == sorted(values_of(b))


def turned(sight: Sights) -> Sights:
    """The same sight with its other half first."""
    return sight[None].turned(np.ones(1, bool))[0]


@dataclass(eq=False)
class Track:
    """`told` is what a person said the tile is, in the order of its halves."""

    number: int
    sight: Sights
    sightings: int = 1
    hidden_since: float | None = None
    told: Values | None = None

    def recognises(self, sight: Sights) -> bool:
        return same_tile(sight, self.sight) or sorted(self.told or ()) == sorted(values_of(sight))

    def is_another(self, sight: Sights) -> bool:
        """A clear sight of different numbers in this place: the table as now seen wins."""
        return is_clear(sight) and not self.recognises(sight) and is_clear(self.sight)

    def see(self, sight: Sights) -> None:
        old, sight = self.sight, replace(sight, features=sight.features[..., :0])
        if same_tile(sight, old) and len(set(values_of(old))) == 2:
            backwards = values_of(sight) != values_of(old)
        else:
            backwards = bool(shapes.axes(sight.outline)[1] @ shapes.axes(old.outline)[1] < 0)
        sight = turned(sight) if backwards else sight
        self.hidden_since = None
        if sight.covered.max() > HIDDEN > old.covered.max():
            return
        self.sightings = min(MEMORY, self.sightings + 1)
        new = max(1 / self.sightings, 0.7 * (is_clear(sight) and not is_clear(old)))
        faces = np.log(softmax(old.faces) * (1 - new) + softmax(sight.faces) * new + 1e-12)
        best = max(old, sight, key=lambda each: each.belief)
        self.sight = replace(
            sight,
            faces=faces,
            kinds=best.kinds,
            face=best.face,
            agreed=best.agreed,
            hidden=best.hidden,
            belief=best.belief,
            margin=max(old.margin, sight.margin),
        )

    def shown(self) -> Sights:
        """The sight to infer from, made certain if a person has named the tile."""
        if self.told is None:
            return replace(self.sight, features=self.sight.features[..., :0])
        faces = np.full_like(self.sight.faces, -40)
        faces[[0, 1], list(self.told)] = 0
        return replace(
            self.sight,
            faces=faces - np.log(5),
            likeness=0 * self.sight.likeness,
            features=self.sight.features[..., :0],
        )


def camera_move(tracks: list[Track], sights: list[Sights]) -> Floats | None:
    """How the picture has shifted, if most tiles known by their numbers have moved together."""
    known = {tuple(sorted(values_of(t.sight))): t.sight.outline for t in tracks}
    pairs = [
        (known[tile], sight.outline) for sight in sights if (tile := tuple(sorted(values_of(sight)))) in known
    ]
    if len(pairs) < 2 or np.median([shapes.apart(old, new) for old, new in pairs]) < 0.12:
        return None
    before, after = (np.array(side, np.float32).mean(1) for side in zip(*pairs, strict=True))
    width = float(shapes.widths(pairs[0][1]))
    estimate = cv2.estimateAffine2D if len(pairs) > 7 else cv2.estimateAffinePartial2D
    move, agreeing = estimate(before, after, ransacReprojThreshold=0.3 * width)
    if move is None or agreeing.mean() < 0.6 or not 0.4 < np.linalg.det(move[:, :2]) < 2.5:
        return None
    return np.vstack([move, (0, 0, 1)])
