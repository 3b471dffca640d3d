"""One tile followed from frame to frame, gathering evidence."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from lastbone.camera import networks, shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.halves import Look
from lastbone.camera.reading import Values

MEMORY = 6
CLEAR = 0.98


def values_of(look: Look) -> Values:
    first, second = look.values.argmax(1).tolist()
    return first, second


def is_clear(look: Look) -> bool:
    return bool(look.values.max(1).min() > CLEAR and look.covered.max() < 0.3 and look.belief > 1)


def same_tile(a: Look, b: Look) -> bool:
    return sorted(values_of(a)) == sorted(values_of(b))


def turned(look: Look) -> Look:
    """The same look with its other half first."""
    halves = {name: getattr(look, name)[::-1] for name in ("faces", "kinds", "covered", "features", "crops")}
    return replace(look, outline=np.roll(look.outline, 2, 0), **halves)


@dataclass(eq=False)
class Track:
    """`told` is what a person said the tile is, in the order of its halves."""

    number: int
    look: Look
    sightings: int = 1
    hidden_since: float | None = None
    told: Values | None = None

    def recognises(self, look: Look) -> bool:
        return same_tile(look, self.look) or sorted(self.told or ()) == sorted(values_of(look))

    def is_another(self, look: Look) -> bool:
        """A clear sight of different numbers in this place: the table as now seen wins."""
        return is_clear(look) and not self.recognises(look) and is_clear(self.look)

    def see(self, look: Look) -> None:
        old = self.look
        if same_tile(look, old) and len(set(values_of(old))) == 2:
            backwards = values_of(look) != values_of(old)
        else:
            backwards = bool(shapes.axes(look.outline)[1] @ shapes.axes(old.outline)[1] < 0)
        look = turned(look) if backwards else look
        self.hidden_since = None
        if look.covered.max() > 0.5 > old.covered.max():
            return
        self.sightings = min(MEMORY, self.sightings + 1)
        new = max(1 / self.sightings, 0.7 * (is_clear(look) and not is_clear(old)))
        faces = np.log(networks.softmax(old.faces) * (1 - new) + networks.softmax(look.faces) * new + 1e-12)
        best = max(old, look, key=lambda each: each.belief)
        self.look = replace(look, faces=faces, kinds=best.kinds, found=best.found)

    def shown(self) -> Look:
        """The look to decode, made certain if a person has named the tile."""
        if self.told is None:
            return self.look
        faces = np.full_like(self.look.faces, -40)
        faces[[0, 1], list(self.told)] = 0
        return replace(self.look, faces=faces)


def camera_move(tracks: list[Track], looks: list[Look]) -> Floats | None:
    """How the picture has shifted, if most tiles known by their numbers have moved together."""
    known = {tuple(sorted(values_of(t.look))): t.look.outline for t in tracks}
    pairs = [
        (known[tile], look.outline) for look in looks if (tile := tuple(sorted(values_of(look)))) in known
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
