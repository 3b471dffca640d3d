"""A webcam's view of a whole round: arms, take-backs, a bumped camera and changing light."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image
from lastbone.game.layout import Layout
from lastbone.training.scenes import arms
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.render import Room, render
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.solids import Solid, Things
from lastbone.training.scenes.stage import Stage

FRAMES_A_SECOND = 5
PAUSE = 4


@dataclass(frozen=True)
class Frame:
    """`layout` is what is on the table. `clear` says that no arm is over it."""

    picture: Image
    layout: Layout
    clear: bool


class Film:
    """Films the round that `stage` has played, tile by tile."""

    def __init__(self, stage: Stage, room: Room, size: tuple[int, int]) -> None:
        assert stage.layout is not None
        self.stage, self.room, self.played, self.rng = stage, room, stage.layout, stage.rng
        tilt = np.radians(self.rng.uniform(0, 30))
        views = [framed(stage.subject, 100, tilt, yaw, 0) for yaw in np.arange(0, np.pi, np.pi / 8)]
        fits = [
            (
                np.array(size)
                / (2 * np.abs(v.project(np.vstack(stage.subject)) - np.array(v.size) / 2).max(0) + 350)
            ).min()
            for v in views
        ]
        view, fit = views[int(np.argmax(fits))], min(0.55, max(fits))
        self.view = replace(view, size=size, scale=100 * fit, focal=view.focal * fit)
        self.light, self.lens = 1.0, int(self.rng.integers(2**31))
        self.grain = [self.rng.integers(0, 5, (size[1], size[0], 3), np.uint8) for _ in range(3)]
        self.table = self._table(0)

    def frames(self, mishaps: float = 0.07) -> Iterator[Frame]:
        """`mishaps` is the chance, at each play, of each of a take-back, a bump and a change of light."""
        rng, total = self.rng, len(self.played.tiles)
        count = 0
        yield from self._pause(0)
        while count < total:
            after = min(total, count + (2 if rng.random() < 0.15 else 1))
            yield from self.reach(count, after)
            if rng.random() < mishaps:
                yield from self.reach(after, after - 1)
                yield from self.reach(after - 1, after)
            count = after
            if rng.random() < mishaps:
                moved = self.view.target + np.append(rng.uniform(-0.7, 0.7, 2), 0)
                self.view = replace(self.view, target=moved, roll=rng.normal(0, 0.02))
                self.table = self._table(count)
                yield from self._pause(count)
            if rng.random() < mishaps:
                self.light = rng.uniform(0.7, 1.1)
                yield from self._pause(count)

    def still(self, count: int, arm_over: int | None = None) -> Frame:
        """The table with its first `count` tiles, and perhaps a hand over one of them."""
        self.table = self._table(count)
        if arm_over is None:
            return self._frame(self._developed(self.table), count, True)
        fingertip = np.add(self.stage.things.flat[arm_over].origin[:2], (0, 2.5))
        return self._armed(arms.arm(self.rng, fingertip, -np.pi / 2), count)

    def _table(self, count: int) -> Floats:
        things = self.stage.things
        kept = things.flat[:count] + things.flat[len(self.played.tiles) :]
        return render(self.room, replace(things, flat=kept), self.view)[0]

    def _developed(self, picture: Floats) -> Image:
        return photograph(np.random.default_rng(self.lens), picture * self.light, self.view.scale, False)

    def _frame(self, picture: Image, count: int, clear: bool) -> Frame:
        layout = Layout(self.played.tiles[:count], tuple(j for j in self.played.joints if j.b < count))
        return Frame(cv2.add(picture, self.grain[int(self.rng.integers(3))]), layout, clear)

    def _armed(self, arm: list[Solid], count: int) -> Frame:
        picture = render(self.room, Things(above=arm), self.view, self.table)[0]
        return self._frame(self._developed(picture), count, False)

    def _pause(self, count: int) -> Iterator[Frame]:
        picture = self._developed(self.table)
        for _ in range(PAUSE):
            yield self._frame(picture, count, True)

    def reach(self, before: int, after: int) -> Iterator[Frame]:
        """An arm comes in, takes the table from `before` tiles to `after`, and leaves."""
        bearing = self.rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(bearing), np.sin(bearing)])
        arm = arms.arm(self.rng, self.stage.things.flat[max(before, after) - 1].origin[:2] - way, bearing)
        yield self._armed([part.moved(0, way * 4) for part in arm], before)
        self.table = self._table(after)
        # The hand rests on the table long enough to be read.
        yield from [self._armed(arm, after)] * 3
        yield from self._pause(after)
