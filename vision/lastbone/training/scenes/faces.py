"""Pictures of a set's faces and backs, upright, with the first value on top."""

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.artwork import Artwork, artwork
from lastbone.training.scenes.chance import Rng, colour, filled, lit, mix, noise, pick
from lastbone.training.scenes.numerals import numeral
from lastbone.training.scenes.style import Lettering, Spots, Style

WHITE = np.full(3, 255, np.float32)
FINE = 16  # OpenCV draws at sixteenths of a pixel with shift=4.


def dot(mask: Floats, x: float, y: float, radius: float, level: int = 255) -> None:
    centre = (round((x - 0.5) * FINE), round((y - 0.5) * FINE))
    cv2.circle(mask, centre, max(1, round((radius - 0.5) * FINE)), level, -1, cv2.LINE_AA, 4)


class Printer:
    """Prints one style at `side` pixels to a tile's width."""

    def __init__(self, style: Style, side: int) -> None:
        self.style, self.side = style, side
        self._marks: dict[int, tuple[Floats, Floats, Artwork | None]] = {}
        y, x = (np.mgrid[: 2 * side, :side].astype(np.float32) + 0.5) / side
        x, y = x - 0.5, y - 1
        r = style.rounding
        qx, qy = np.abs(x) - 0.5 + r, np.abs(y) - 1 + r
        inside = r - np.hypot(np.maximum(qx, 0), np.maximum(qy, 0)) - np.minimum(np.maximum(qx, qy), 0)
        self.alpha: Floats = np.clip(inside * side + 1, 0, 1).astype(np.float32)
        self._rim = np.clip(1 - inside / (0.03 + r / 4), 0, 1).astype(np.float32)
        self._slope = np.gradient(-inside * side)
        length, width = style.divider
        across = np.clip((length / 2 - np.abs(x)) * side + 0.5, 0, 1)
        self._divider = across * np.clip((width / 2 - np.abs(y)) * side + 0.5, 0, 1)
        if style.split_divider:
            self._divider *= 1 - 0.6 * np.clip((width / 6 - np.abs(y)) * side + 0.5, 0, 1)
        self._x, self._y = x, y

    def face(self, rng: Rng, values: tuple[int, int], turns: tuple[int, int], light: Floats) -> Floats:
        """`light` is the direction of the lamp in the picture's own axes."""
        style = self.style
        halves = [self._half(rng, values[0], turns[0], light), self._half(rng, values[1], turns[1], -light)]
        picture = mix(np.vstack([halves[0], halves[1][::-1, ::-1]]), style.divider_ink, self._divider)
        if style.spinner:
            brass = colour(rng, (0.08, 0.15), (0.1, 0.7), (0.4, 0.85))
            glint = (*(light * style.spinner * 0.3), style.spinner * 0.4)
            for ink, (x, y, radius) in ((brass, (0, 0, style.spinner)), (WHITE, glint)):
                edge = radius - np.hypot(self._x - x, self._y - y)
                picture = mix(picture, ink, np.clip(edge * self.side + 0.5, 0, 1))
        return self._finish(rng, picture, light)

    def back(self, rng: Rng, light: Floats) -> Floats:
        style, side = self.style, self.side
        picture = filled((2 * side, side, 3), style.back)
        if style.logo:
            maker = np.random.default_rng(style.seed)
            mask = np.zeros((side, 2 * side), np.uint8)
            kind = pick(maker, ("word", "oval", "scroll"))
            if kind != "scroll":
                word = "".join(pick(maker, "ABCDEGHKMNRSTUW") for _ in range(5))
                cv2.putText(mask, word, (side // 2, side * 3 // 5), 0, side / 95, 255, 1 + side // 50)
            if kind == "oval":
                cv2.ellipse(
                    mask, (side, side // 2), (side * 3 // 4, side // 3), 0, 0, 360, 255, 1 + side // 50
                )
            if kind == "scroll":
                mask[np.abs(noise(maker, (2 * side, side), (10, 5))) < 0.25] = 255
            ink = pick(maker, (style.back * 0.7 + 15, colour(maker)))
            picture = mix(picture, ink, np.rot90(mask).astype(np.float32) / 255 * (1 - self._rim))
        return self._finish(rng, picture, light)

    def _finish(self, rng: Rng, picture: Floats, light: Floats) -> Floats:
        style, size = self.style, (self.side, 2 * self.side)
        facing = self._slope[1] * float(light[0]) + self._slope[0] * float(light[1])
        gain = rng.uniform(0.95, 1.03) + self._rim * style.bevel * (facing - 0.5)
        gain += noise(rng, size, (2, 3)) * rng.uniform(0, 0.025)
        if style.grain:
            gain += noise(rng, size, (18, pick(rng, (4, 36)))) * style.grain
        picture = lit(picture, gain)
        if style.body.mean() < 125:
            picture = mix(picture, WHITE, self._rim * np.clip(facing, 0, 1) * style.bevel)
        if rng.random() < style.wrinkles * 0.7:
            streaks = np.clip(noise(rng, size, pick(rng, ((16, 10), (6, 30), (12, 24)))) * 2 - 1.2, 0, 1)
            picture = mix(picture, WHITE * 1.2, streaks * np.clip(noise(rng, size, (3, 5)), 0, 1))
        if rng.random() < style.wrinkles * 0.5:
            # A lamp mirrored in tape or a scuffed face: a crisp, ragged patch.
            cells = pick(rng, ((7, 14), (12, 20), (20, 40)))
            reach = np.hypot(self._x - rng.uniform(-0.5, 0.5), self._y - rng.uniform(-1, 1))
            patch = noise(rng, size, cells) + 1 - reach * rng.uniform(3.5, 7)
            picture = mix(picture * rng.uniform(0.8, 1), WHITE * 1.3, np.clip(patch * 4, 0, 1))
        if style.dirt:
            grime = noise(rng, size, (24, 48)) + noise(rng, size, (3, 6)) * 0.7 - 2.9 + style.dirt
            picture = mix(picture, np.array([130, 105, 60], np.float32), grime.clip(0, 0.6))
        if rng.random() < 0.08:
            speck = np.zeros(size[::-1], np.uint8)
            x, y = rng.random(2) * size
            dot(speck, x, y, self.side * rng.uniform(0.01, 0.03))
            picture = mix(picture, colour(rng, saturation=(0, 0.4)), speck * np.float32(0.6 / 255))
        return picture

    def _half(self, rng: Rng, value: int, turn: int, light: Floats) -> Floats:
        style, side = self.style, self.side
        if value not in self._marks:
            self._marks[value] = self._marked(value)
        mask, glints, art = self._marks[value]
        mask, glints = (np.ascontiguousarray(np.rot90(layer, turn)) for layer in (mask, glints))
        ink = pick(rng, style.inks[:5]) if style.any_ink else style.inks[value]
        ground, ink = (
            (np.ascontiguousarray(np.rot90(art.ground, turn)), art.ink) if art else (style.body, ink)
        )
        nudge = rng.normal((0, 0 if art else -style.outward), 0.008)

        def moved(layer: Floats, by: Floats) -> Floats:
            x, y = (nudge + by) * side
            return cv2.warpAffine(layer, np.array([[1, 0, x], [0, 1, y]]), (side, side))

        printed = moved(mask, np.zeros(2))
        paint = printed
        if style.wear:
            # Paint fades and chips, but the engraving keeps a trace of it.
            cells = pick(rng, (4, 9, 18))
            chips = noise(rng, (side, side), (cells, cells)) * 2 - 3 + 3 * style.wear * rng.random()
            paint = printed * (1 - 0.8 * chips.clip(0, 1)) * (1 - 0.4 * style.wear * rng.random())
        picture = mix(ground, ink * rng.uniform(0.93, 1.07), paint * rng.uniform(0.88, 1))
        if isinstance(style.face, Lettering) and style.face.cut in ("edged", "shadowed"):
            picture = mix(picture, style.divider_ink, moved(glints, np.zeros(2)))
        if style.emboss:
            picture = lit(
                picture, 1 + (moved(mask, -light * 0.025) - printed) * style.emboss * (0.2 + printed)
            )
        if isinstance(style.face, Spots) and style.face.shine:
            shine = moved(glints, -light * style.face.radius * rng.uniform(0.2, 0.6)) * printed
            picture = mix(picture, WHITE, shine * style.face.shine * rng.uniform(0.5, 1))
        return picture

    def _marked(self, value: int) -> tuple[Floats, Floats, Artwork | None]:
        style, face = self.style, self.style.face
        if isinstance(face, Spots):
            return *self._spots(face, value), None
        if not style.design:
            return *numeral(face, style.seed, value, self.side), None
        art = artwork(style, style.design, value, self.side)
        return *numeral(face, style.seed, value, self.side, art.box.at, art.box.room), art

    def _spots(self, spots: Spots, value: int) -> tuple[Floats, Floats]:
        side = 2 * self.side
        reach = np.maximum(spots.reach, 0.27 if value > 9 else 0) + (0.02 if value > 12 else 0)
        points = spots.patterns[value] * reach
        radius = min(spots.radius, 0.085 if spots.one_size else 1)
        if value > 1:
            gaps = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(value)
            radius = min(radius, gaps.min() * (0.3 + spots.radius * 1.3))
        mask, glints = np.zeros((2, side, side), np.uint8)
        for x, y in (points + 0.5) * side:
            dot(mask, x, y, radius * side)
            if spots.ring:
                dot(mask, x, y, radius * side * 0.5, 40)
            dot(glints, x, y, radius * side * (0.25 + self.style.seed % 7 * 0.05))
        return self._shrunk(mask), self._shrunk(glints)

    def _shrunk(self, mask: Floats) -> Floats:
        return cv2.resize(mask, (self.side, self.side), interpolation=cv2.INTER_AREA) / np.float32(255)
