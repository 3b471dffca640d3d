"""Draws things on a table through a camera, and labels every tile that shows."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.labels import MATTERS, PIPS, PROBES, Label, Matter
from lastbone.training.scenes.chance import Rng, lit, log_uniform, mix, noise
from lastbone.training.scenes.faces import WHITE, Printer
from lastbone.training.scenes.solids import Solid, Things, View, lying
from lastbone.training.scenes.style import Lettering
from lastbone.training.scenes.surfaces import SIDE, surface

BOX = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])


class Room:
    """A table top and its lamp, which stay the same from one picture of it to the next."""

    def __init__(self, rng: Rng, tile_colour: Floats, cloth: Floats | None = None) -> None:
        self.cloth = surface(rng, tile_colour) if cloth is None else cloth
        self.cloth_span, self.cloth_angle = log_uniform(rng, 9, 30), rng.uniform(0, np.pi)
        bearing, height = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(30, 85))
        self.lamp = np.array([*(np.cos(height) * lying(bearing)[0, :2]), np.sin(height)])
        self.ambient, self.shadow = rng.uniform(0.45, 0.85), rng.uniform(0.1, 0.7)
        self.softness, self.seam = log_uniform(rng, 0.03, 0.3), rng.uniform(0.3, 1)
        self.flank = rng.uniform(0.05, 0.45)
        self.seed = int(rng.integers(2**31))
        self.gloss = rng.uniform(0.05, 0.45) * (rng.random() < 0.55)
        # How far a piled thing stands clear of what it lies on, which sets the size of its shadow.
        self.hover = 0.05

    def seen(self, view: View) -> Floats:
        square = BOX * 0.5 @ lying(self.cloth_angle)[:2, :2] + view.target[:2]
        seen = view.project(np.column_stack([square, np.zeros(4)]))
        on_cloth = (square @ lying(-self.cloth_angle)[:2, :2] / self.cloth_span + 0.5) * SIDE
        warp = cv2.getPerspectiveTransform(on_cloth.astype(np.float32), seen.astype(np.float32))
        cloth = self.cloth.clip(0, 255).astype(np.uint8)
        return cv2.warpPerspective(cloth, warp, view.size, borderMode=cv2.BORDER_REFLECT)

    def brightness(self, normals: Floats) -> Floats:
        shade: Floats = self.ambient + (1 - self.ambient) * np.clip(
            normals @ self.lamp / self.lamp[2], 0, 1.15
        )
        return shade


class Drawn(NamedTuple):
    """`areas` has the polygons in which each matter shows."""

    picture: Floats
    labels: list[Label]
    areas: dict[Matter, list[list[list[int]]]]


def render(room: Room, things: Things, view: View, onto: Floats | None = None) -> Drawn:
    """`onto` is an earlier picture through the same view, to draw over in place of the bare table."""
    canvas = _Canvas(room, view, room.seen(view) if onto is None else onto)
    canvas.cast_shadows(things.solids())

    def distance(stack: list[list[Solid]]) -> float:
        return float(np.linalg.norm(stack[0][0].origin[:2] - view.eye[:2]))

    def far_to_near(stack: list[list[Solid]]) -> list[list[Solid]]:
        board = stack[0][0]
        return stack if (view.eye - board.origin) @ board.axes[2] > 0 else stack[::-1]

    for layer in [*([s] for s in things.under), things.flat]:
        canvas.draw(layer)
    for solid in things.piled:
        canvas.cast_shadows([solid], solid.origin[2] - solid.depth - room.hover)
        canvas.draw([solid])
    stacks = map(far_to_near, sorted(things.upright, key=distance, reverse=True))
    for layer in [*(layer for stack in stacks for layer in stack), *([s] for s in things.above)]:
        canvas.draw(layer)
    return Drawn(canvas.pixels.astype(np.float32), canvas.labels(), canvas.areas())


def markers_seen(things: Things, view: View) -> list[list[float]]:
    """Where in the picture each train marker stands."""
    feet = [s.origin - s.axes[2] * s.depth / 2 for s in things.solids() if s.marker]
    ahead = np.array([foot for foot in feet if view.depths(foot) > 2.5]).reshape(-1, 3)
    return [at.round(1).tolist() for at in view.project(ahead) if (at >= 0).all() and (at < view.size).all()]


def _fill(image: Floats, points: Floats, rgb: Floats | float, line: int = cv2.LINE_AA) -> None:
    fixed = np.rint((points - 0.5) * 16).astype(np.int32)
    cv2.fillConvexPoly(image, fixed, np.atleast_1d(rgb).tolist(), line, 4)


class _Canvas:
    def __init__(self, room: Room, view: View, pixels: Floats) -> None:
        self.room, self.view, self.pixels = room, view, pixels
        self.owner = np.zeros(view.size[::-1], np.uint16)
        self.matter = np.zeros(view.size[::-1], np.uint8)
        self.printers: dict[int, Printer] = {}
        self.tiles: list[tuple[Label, Floats]] = []

    def _in_view(self, solid: Solid) -> bool:
        points = solid.points(solid.outline)
        if self.view.depths(points).min() < 2.5:
            return False
        seen, margin = self.view.project(points), self.view.scale
        return bool((seen.max(0) > -margin).all() and (seen.min(0) < np.add(self.view.size, margin)).all())

    def cast_shadows(self, solids: list[Solid], height: float = 0) -> None:
        """Darkens the plane `height` above the table."""
        room, view = self.room, self.view
        shade = np.zeros((view.size[1] // 2, view.size[0] // 2), np.uint8)
        for solid in filter(self._in_view, solids):
            points = np.vstack([solid.points(solid.outline), solid.points(solid.outline, solid.depth)])
            rise = points[:, 2:] - height
            ground = np.vstack([points - rise * room.lamp / room.lamp[2], points - rise * (0, 0, 1)])
            if view.depths(ground).min() > 1:
                _fill(shade, cv2.convexHull((view.project(ground) / 2).astype(np.float32))[:, 0], 255)
        if shade.any():
            soft = cv2.GaussianBlur(shade, (0, 0), min(12, max(0.5, room.softness * view.scale / 2)))
            gain = 1 - cv2.resize(soft, view.size) * np.float32(room.shadow / 255)
            self.pixels = cv2.convertScaleAbs(lit(self.pixels.astype(np.float32), gain))

    def draw(self, layer: list[Solid]) -> None:
        """All the sides before any top, which is right for things of one height."""
        shown = [self._facing(solid) for solid in layer if self._in_view(solid)]
        for solid in shown:
            self._sides(solid)
        for solid in shown:
            self._top(solid)

    def _facing(self, solid: Solid) -> Solid:
        if (self.view.eye - solid.origin) @ solid.axes[2] >= -solid.depth:
            return solid
        origin, axes = solid.origin - solid.axes[2] * solid.depth, solid.axes * [[-1], [1], [-1]]
        return replace(solid, origin=origin, axes=axes, picture=None, face_up=not solid.face_up)

    def _sides(self, solid: Solid) -> None:
        view = self.view
        front = solid.points(solid.outline)
        near, far = view.project(front), view.project(solid.points(solid.outline, solid.depth))
        hull = cv2.convexHull(np.vstack([near, far]).astype(np.float32))[:, 0]
        _fill(self.pixels, hull, solid.colour * self.room.seam * self.room.ambient)
        _fill(self.owner, hull, 0, cv2.LINE_8)
        matter = "standing" if solid.style and abs(solid.axes[2, 2]) < 0.9 else solid.matter
        _fill(self.matter, hull, MATTERS.index(matter) + 1 if matter else 0, cv2.LINE_8)
        edges = np.roll(solid.outline, -1, 0) - solid.outline
        normals = (edges[:, ::-1] * (1, -1) / (np.linalg.norm(edges, axis=1)[:, None] + 1e-9)) @ solid.axes[
            :2
        ]
        shades = self.room.brightness(normals) * (1 - self.room.flank * (1 - normals[:, 2]))
        for n in np.flatnonzero(((view.eye - front) * normals).sum(1) > 0):
            m = (n + 1) % len(near)
            side, rgb = np.array([near[n], near[m], far[m], far[n]]), solid.colour * shades[n]
            _fill(self.pixels, side, rgb)
            if solid.style and self.room.gloss:
                self._shine(side, rgb, max(0, normals[n] @ self.room.lamp) * self.room.gloss)

    def _shine(self, side: Floats, rgb: Floats, strength: float) -> None:
        """A glossy tile's side pales towards its rounded front edge."""
        front, deep = side[:2], side[:1:-1] - side[:2]
        for start, end, share in ((0, 0.8, 0.3), (0, 0.45, 0.6), (0.04, 0.2, 1)) if strength > 0.03 else ():
            band = np.vstack([front + deep * start, (front + deep * end)[::-1]])
            _fill(self.pixels, band, rgb + (255 - rgb) * strength * share)

    def _top(self, solid: Solid) -> None:
        view, style = self.view, solid.style
        if (view.eye - solid.origin) @ solid.axes[2] <= 0.05:
            return
        shade = float(self.room.brightness(solid.axes[2]))
        outline = view.project(solid.points(solid.outline))
        corners = view.project(solid.points(BOX * solid.outline.max(0)))
        if style is None or solid.values is None:
            _fill(self.pixels, outline, solid.colour * shade)
            if solid.picture is not None:
                alpha = np.zeros((64, 64), np.uint8)
                _fill(alpha, (solid.outline / solid.outline.max(0) * (1, -1) + 1) * 32, 255)
                size = solid.picture.shape[1], solid.picture.shape[0]
                self._paste(solid.picture * shade, cv2.resize(alpha, size) / np.float32(255), corners)
            return
        if style.seed not in self.printers:
            self.printers[style.seed] = Printer(style, int(np.clip(view.scale * 1.3, 40, 200)))
        printer = self.printers[style.seed]
        rng = np.random.default_rng([self.room.seed, *solid.values])
        light = solid.axes[:2] @ self.room.lamp * (1, -1)
        light = light / (np.linalg.norm(light) + 1e-6)
        turns = PIPS
        if isinstance(style.face, Lettering):
            turns = style.face.turns if rng.random() < 0.5 else style.face.turns[::-1]
        picture = printer.face(rng, solid.values, turns, light) if solid.face_up else printer.back(rng, light)
        picture = picture * shade
        if self.room.gloss and rng.random() < 0.5:
            sheen = noise(rng, printer.alpha.shape[::-1], (2, 3)) + rng.uniform(-0.5, 0.5)
            picture = mix(picture, WHITE, sheen.clip(0, 1.2) * self.room.gloss * 0.5)
        self._paste(picture, printer.alpha, corners)
        probes = view.project(solid.points(PROBES))
        label = Label(
            corners, solid.values if solid.face_up else None, turns, standing=bool(solid.axes[2, 2] < 0.9)
        )
        self.tiles.append((label, probes))
        _fill(self.owner, corners, len(self.tiles), cv2.LINE_8)

    def _paste(self, picture: Floats, alpha: Floats, corners: Floats) -> None:
        low = np.maximum(np.floor(corners.min(0)).astype(int) - 1, 0)
        high = np.minimum(np.ceil(corners.max(0)).astype(int) + 1, self.view.size)
        if (high <= low).any():
            return
        # Shrinking first keeps a steeply seen face from aliasing.
        edges = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
        width, height = np.minimum(np.ceil(edges * 1.5).astype(int) + 1, alpha.shape[::-1]).tolist()
        layer = cv2.resize(cv2.merge([picture, alpha]), (width, height), interpolation=cv2.INTER_AREA)
        layer = cv2.copyMakeBorder(layer, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        layer[[0, -1], :, 3] = layer[:, [0, -1], 3] = 0
        source = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) + 0.5
        warp = cv2.getPerspectiveTransform(source, (corners - low - 0.5).astype(np.float32))
        seen = cv2.warpPerspective(layer, warp, (high - low).tolist())
        patch = self.pixels[low[1] : high[1], low[0] : high[0]]
        cover = np.ascontiguousarray(seen[..., 3])
        patch[:] = cv2.blendLinear(patch, cv2.convertScaleAbs(seen[..., :3]), 1 - cover, cover)

    def labels(self) -> list[Label]:
        labels = []
        for number, (label, probes) in enumerate(self.tiles, 1):
            inside = np.asarray(((probes >= 0) & (probes < self.view.size)).all(1))
            x, y = np.where(inside[:, None], probes, 0).astype(int).T
            seen = inside & (self.owner[y, x] == number)
            first, second = seen.reshape(2, -1).mean(1).tolist()
            if first + second > 0:
                hidden = sum(1 << n for n in np.flatnonzero(~seen).tolist())
                labels.append(replace(label, visible=(first, second), hidden=hidden))
        return labels

    def areas(self) -> dict[Matter, list[list[list[int]]]]:
        def polygons(mask: Floats) -> list[list[list[int]]]:
            edges = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            return [cv2.approxPolyDP(e, 1.2, True)[:, 0].tolist() for e in edges if cv2.contourArea(e) > 12]

        return {matter: found for n, matter in enumerate(MATTERS, 1) if (found := polygons(self.matter == n))}
