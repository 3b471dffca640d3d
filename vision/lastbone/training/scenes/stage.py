"""Sets a table for one scene: a hand, a rack, a round in play, or nothing at all."""

from dataclasses import dataclass, field

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.game.layout import Layout
from lastbone.game.playout import random_layout
from lastbone.training.scenes import hands, props
from lastbone.training.scenes.chance import Rng, pick
from lastbone.training.scenes.decoys import lookalikes
from lastbone.training.scenes.laying import Layer, Pose
from lastbone.training.scenes.solids import Solid, Things, flat_tile
from lastbone.training.scenes.style import Style


@dataclass
class Stage:
    """`subject` is what the photo is of; `things` is that and everything around it."""

    rng: Rng
    style: Style
    top: int
    things: Things = field(default_factory=Things)
    subject: list[Floats] = field(default_factory=list)
    layout: Layout | None = None
    hub: bool = False
    used: set[frozenset[int]] = field(default_factory=set)

    def deal(self, count: int, face_up: bool = True) -> hands.Dealt:
        """Tiles that are not yet on the table, either way round."""
        rng = self.rng
        left = [
            (a, b) for a in range(self.top + 1) for b in range(a + 1) if frozenset((a, b)) not in self.used
        ]
        drawn = [left[n] for n in rng.permutation(len(left))[:count]]
        if face_up:
            self.used.update(map(frozenset, drawn))
        return [(self.style, pick(rng, ((a, b), (b, a))), face_up) for a, b in drawn]

    def put(self, things: Things, angle: float = 0, to: tuple[float, float] | Floats = (0, 0)) -> None:
        placed = Things()
        placed.add(things, angle, to)
        self.things.add(placed)
        self.subject += [s.points(s.outline) for s in placed.solids() if s.style]

    def play(self, game: str, count: int, hub: bool) -> bool:
        """Lay up to `count` tiles of a played round. False if the table ran out of room first."""
        rng, style = self.rng, self.style
        spokes_from = rng.uniform(1.3, 1.7) if hub else 0
        tries = []
        for _ in range(1 if count < 35 else 4):
            played = random_layout(game, self.top, int(rng.integers(2**31)), count)
            tries.append((played, Layer(rng, game, self.top, style.length, spokes_from).lay(played)))
        played, poses = max(tries, key=lambda attempt: len(attempt[1]))
        laid = Layout(played.tiles[: len(poses)], tuple(j for j in played.joints if j.b < len(poses)))
        self.lay(laid, poses, [props.hub(rng, spokes_from)] if hub else [])
        self.hub = hub
        return len(poses) == len(played.tiles)

    def lay(self, layout: Layout, poses: list[Pose], under: list[Solid]) -> None:
        self.layout = layout
        self.used.update(map(frozenset, layout.tiles))
        placed = zip(layout.tiles, poses, strict=True)
        self.put(
            Things(under, [flat_tile(self.style, values, pose.at, pose.angle) for values, pose in placed])
        )

    def beside(self, clearance: float) -> Floats:
        """A spot `clearance` from everything on the table, and never in front of a rack."""
        rng = self.rng
        solids = self.things.solids()
        taken = np.vstack([s.points(s.outline)[:, :2] for s in solids] or [np.full((1, 2), 99.0)])
        bearing = rng.uniform(0.1, np.pi - 0.1) if self.things.upright else rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(bearing), np.sin(bearing)])
        at: Floats = way * (30 if solids else rng.uniform(0, 5))
        while np.linalg.norm(taken - at + way * 0.5, axis=1).min() > clearance and at @ way > 3:
            at = at - way * 0.5
        return at

    def clutter(self, count: int, boneyard: int = 0) -> None:
        rng = self.rng
        if boneyard:
            heap = hands.scattered(rng, self.deal(boneyard, face_up=False), rng.random() < 0.7)
            reach = max((float(np.hypot(*s.origin[:2])) for s in heap.flat), default=0)
            self.things.add(heap, 0, self.beside(reach + rng.uniform(1.5, 3)))
        for _ in range(count):
            solid = props.prop(rng, np.zeros(2))
            reach = np.linalg.norm(solid.outline, axis=1).max() + solid.depth + rng.uniform(0.4, 1.5)
            self.things.under.append(solid.moved(0, self.beside(reach)))

    def lookalikes(self, amid: bool) -> list[Solid]:
        """Adds things that could pass for tiles: beside the rest, and if `amid`, in the places of some."""
        rng, added = self.rng, Things()
        for _ in range(int(rng.integers(1, 4))):
            if amid and len(self.things.flat) > 2 and rng.random() < 0.6:
                gone = self.things.flat.pop(int(rng.integers(len(self.things.flat))))
                self.used.discard(frozenset(gone.values or ()))
                pieces = lookalikes(rng, self.style.body, rng.uniform(0.8, 1.1))
                angle, at = float(np.arctan2(gone.axes[1, 1], gone.axes[1, 0])), gone.origin[:2]
            else:
                pieces = lookalikes(rng, self.style.body, rng.uniform(0.7, 1.7))
                angle, at = rng.uniform(0, 7), self.beside(rng.uniform(1, 3.5))
            added.add(Things(under=pieces), angle, at)
            self.things.add(Things(under=pieces), angle, at)
        return added.under
