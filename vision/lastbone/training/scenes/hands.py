"""Ways that people put down a hand: scattered, in rows, in a heap, standing on edge, or in a rack."""

from dataclasses import replace

import numpy as np

from lastbone.camera.arrays import Floats
from lastbone.training.scenes.chance import Rng, colour, pick
from lastbone.training.scenes.solids import (
    Solid,
    Things,
    flat_tile,
    footprint,
    lying,
    overlaps,
    rounded,
    tile,
)
from lastbone.training.scenes.style import Style
from lastbone.training.scenes.surfaces import wood

Dealt = list[tuple[Style, tuple[int, int], bool]]


def scattered(rng: Rng, dealt: Dealt, touching: bool) -> Things:
    taken: list[Floats] = []
    things = Things()
    room = 0 if touching else rng.uniform(0.15, 0.9)
    aligned = rng.random() < 0.25
    for style, values, face_up in dealt:
        angle = rng.normal(np.pi / 2, 0.15) if aligned else rng.uniform(0, 2 * np.pi)
        bearing = rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(bearing), np.sin(bearing)])
        at = way * rng.uniform(0, 1)
        while overlaps(footprint(at, angle, style.length + 2 * room, 1 + 2 * room), taken):
            at = at + way * 0.4
        while taken and np.hypot(*at) > 0.2 and touching:
            if overlaps(footprint(at - way * 0.06, angle, style.length), taken):
                break
            at = at - way * 0.06
        taken.append(footprint(at, angle, style.length))
        things.flat.append(flat_tile(style, values, at, angle, face_up))
    return things


def rows(rng: Rng, dealt: Dealt, touching: bool) -> Things:
    """Side by side or end to end, in one row or a block."""
    things = Things()
    gap = pick(rng, (0.0, rng.uniform(0, 0.06))) if touching else rng.uniform(0.12, 0.7)
    side_by_side = rng.random() < 0.75
    across = int(rng.integers(max(2, len(dealt) // 4), 10) if side_by_side else rng.integers(2, 5))
    length = max((style.length for style, _, _ in dealt), default=2)
    step = np.array((1, length) if side_by_side else (length, 1)) + gap
    step[1] += pick(rng, (0, rng.uniform(0, 0.6)), (2, 1))
    shifts = rng.uniform(-0.8, 0.8, len(dealt)) * (rng.random() < 0.5)
    for n, (style, values, face_up) in enumerate(dealt):
        row, column = divmod(n, across)
        at = step * (column - across / 2, row - len(dealt) / across / 2) + (shifts[row], 0)
        at += rng.normal(0, 0.004 + gap / 8, 2)
        angle = np.pi / 2 * side_by_side + rng.normal(0, 0.004 + gap / 10)
        things.flat.append(flat_tile(style, values, at, angle, face_up))
    return things


def heap(rng: Rng, dealt: Dealt, touching: bool) -> Things:
    """Pushed together to be shuffled, with some lying on the rest."""
    on_top = int(rng.integers(1, len(dealt) // 3 + 2)) * (len(dealt) > 1)
    things = scattered(rng, dealt[on_top:], touching)
    for style, values, face_up in dealt[:on_top]:
        under = pick(rng, things.flat + things.piled)
        at = under.origin[:2] + rng.normal(0, 0.45, 2)
        solid = flat_tile(style, values, at, rng.uniform(0, 7), face_up)
        things.piled.append(replace(solid, origin=solid.origin + np.array([0, 0, under.origin[2]])))
    return things


def _leaning(lean: float, on_end: bool) -> Floats:
    """Axes of a tile that faces the player at -y, leaning back by `lean`."""
    c, s = np.cos(lean), np.sin(lean)
    axes = np.array([[1, 0, 0], [0, s, c], [0, -c, s]])
    return axes if on_end else lying(np.pi / 2) @ axes


def standing(rng: Rng, dealt: Dealt, touching: bool) -> Things:
    things = Things()
    on_end = rng.random() < 0.2
    across = int(rng.integers(4, 9) if on_end else rng.integers(1 if len(dealt) < 5 else 3, 6))
    gap = rng.uniform(0, 0.08) if touching else rng.uniform(0.15, 0.9)
    apart = rng.uniform(1.5, 3.2) * (1.7 if on_end else 1)
    curve, shifts = rng.uniform(-0.01, 0.04), rng.uniform(-1, 1, len(dealt))
    for n, (style, values, face_up) in enumerate(dealt):
        row, column = divmod(n, across)
        width, height = (1, style.length) if on_end else (style.length, 1)
        x = (column - (across - 1) / 2) * (width + gap) + shifts[row]
        solid = tile(style, values, np.array([0, 0, height / 2]), _leaning(0, on_end), face_up)
        at = np.array([x, row * apart - curve * x * x + rng.normal(0, gap / 4)])
        things.upright.append([[solid.moved(rng.normal(-2 * curve * x, 0.01 + gap / 4), at)]])
    return things


def stood_about(rng: Rng, dealt: Dealt, touching: bool) -> Things:
    """On edge, each where it was put down: all facing roughly one way, or in a ring of players' hands."""
    things = Things()
    taken: list[Floats] = []
    ring, spread = rng.random() < 0.4, pick(rng, (0.1, 0.3))
    for style, values, face_up in dealt:
        solid = tile(style, values, np.array([0, 0, 0.5]), _leaning(0, False), face_up)
        for attempt in range(30):
            at = rng.normal(0, 1.2 + attempt * 0.15, 2)
            angle = rng.normal(0, spread)
            if ring and rng.random() < 0.6:
                angle += pick(rng, (-1, 1, 2), (2, 2, 1)) * np.pi / 2
                at = (at * (1, 0.3) - (0, 4.5)) @ lying(angle)[:2, :2] + (0, 3.5)
            if not overlaps(footprint(at, angle, 2.1, 1.5 if touching else 2.4), taken):
                taken.append(footprint(at, angle, 2.1, 1.5))
                things.upright.append([[solid.moved(angle, at)]])
                break
    return things


def rack(rng: Rng, dealt: Dealt, touching: bool, places: int = 0) -> Things:
    """As long as its tiles need, or with at least so many `places`."""
    on_end = rng.random() < 0.5
    tiers = int(np.clip(np.ceil(len(dealt) / rng.integers(*((5, 10) if on_end else (3, 7)))), 1, 4))
    across = max(1, -(-len(dealt) // tiers))
    width, height = (1.0, 2.06) if on_end else (2.06, 1.0)
    gap = rng.uniform(0, 0.04) if touching else rng.uniform(0.08, 0.35)
    span = max(across, places / width) * (width + gap) + rng.uniform(0.4, 2.5)
    lean, lip = np.radians(rng.uniform(8, 35)), rng.uniform(0.02, 0.22 if on_end else 0.17)
    axes = _leaning(lean, True)
    grain = wood(rng, np.zeros(3))[:48] if rng.random() < 0.45 else None
    plastic = colour(rng, value=(0.05, 0.9)) if grain is None else grain.mean((0, 1))
    rise, board = height * rng.uniform(0.7, 1.05), height * rng.uniform(0.5, 0.95)

    gleam, shine, stout = 0.0, plastic, 1.0
    if places:
        gleam, shine, stout = rng.uniform(-1, 1), plastic * 0.6 + rng.uniform(0, 130), rng.uniform(1, 2.5)

    def plank(foot: Floats, tall: float, depth: float) -> list[Solid]:
        body = Solid(rounded(span, tall), foot + axes[1] * tall / 2, axes, depth * stout, plastic, grain)
        # The light on a rack's edge can pass for a row of tiles seen from above.
        edge = Solid(rounded(span, 0.04), foot + axes[1] * tall, axes, depth * stout * gleam, shine)
        return [body, edge] if gleam > 0 else [body]

    layers = []
    for tier in reversed(range(tiers)):
        foot = np.array([0, tier * (0.85 + height * np.sin(lean)), 0.3 + tier * rise])
        mine = dealt[tier * across : (tier + 1) * across]
        x = -len(mine) * (width + gap) / 2 + width / 2 + rng.uniform(-0.2, 0.2)
        tiles = []
        for style, values, face_up in mine:
            origin = foot + axes[1] * (style.length if on_end else 1) / 2 + (x, 0, 0)
            tiles.append(tile(style, values, origin, _leaning(lean + rng.normal(0, 0.01), on_end), face_up))
            x += (1 if on_end else style.length) + gap + pick(rng, (0, rng.uniform(0, 0.3)), (7, 1))
        below = 0.3 + (rise if tier else 0)
        layers += [
            plank(foot - axes[2] * 0.55 - axes[1] * 0.3, board + 0.3, 0.15),
            plank(foot + axes[2] * 0.05 - axes[1] * below, below, 0.65),
            tiles,
            plank(foot + axes[2] * 0.14 - axes[1] * below, below + lip, 0.1),
        ]
    return Things(upright=[layers])
