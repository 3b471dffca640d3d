"""Whole photos of a stage, framed as a person would, with the labels that evaluation reads."""

from dataclasses import replace
from typing import Any

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.game.games import rules_for
from lastbone.game.layout import Layout
from lastbone.game.status import table_status
from lastbone.training.dataset import Scene
from lastbone.training.labels import Label, to_row
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.render import Room, render
from lastbone.training.scenes.solids import View
from lastbone.training.scenes.stage import Stage
from lastbone.training.scenes.style import Lettering


def framed(subject: list[Floats], scale: float, tilt: float, yaw: float = 0, margin: float = 1.5) -> View:
    """A 4:3 view of all of `subject`, with about `scale` pixels to a tile's width in the middle."""
    points = np.vstack(subject or [np.array([[-4, -3, 0], [4, 3, 0]])])
    target = (points.min(0) + points.max(0)) / 2
    distance = max(12, 2.8 * np.linalg.norm(points - target, axis=1).max())
    view = View((0, 0), target, scale, scale * distance, tilt, yaw)
    width, height = 2 * (np.abs(view.project(points)).max(0) + margin * scale)
    ratio = 4 / 3 if width > height else 3 / 4
    width = max(width, height * ratio, 480)
    return replace(view, size=(int(width), int(width / ratio)))


def shoot(
    stage: Stage,
    view: View,
    scene: str,
    game: str | None = None,
    harsh: bool = False,
    room: Room | None = None,
) -> Scene:
    picture, labels, areas = render(room or Room(stage.rng, stage.style.body), stage.things, view)
    return photograph(stage.rng, picture, view.scale, harsh), describe(stage, labels, scene, game) | {
        "areas": areas
    }


def describe(stage: Stage, labels: list[Label], scene: str, game: str | None) -> dict[str, Any]:
    face = "numerals" if isinstance(stage.style.face, Lettering) else "pips"
    row = {"scene": scene, "set": stage.top, "face": face, **to_row(labels)}
    if game:
        row["game"] = game
    if game and stage.layout:
        row |= {**layout_row(stage.layout, game, stage.top), "hub": stage.hub}
    return row


def layout_row(layout: Layout, game: str, top: int) -> dict[str, Any]:
    status = table_status(layout, rules_for(game, top))
    named = {joint: [layout.tiles[joint.a], layout.tiles[joint.b]] for joint in layout.joints}
    return {
        "joints": list(named.values()),
        "open_ends": status.open_ends,
        "incomplete": [{"double": f.double, "missing": f.missing} for f in status.incomplete],
        "mismatches": [pair for joint, pair in named.items() if not layout.matches(joint)],
    }


def narrowest(row: dict[str, Any]) -> float:
    """The width in pixels of the smallest tile in a labelled photo."""
    return float(shapes.widths(np.array(row["corners"])).min())
