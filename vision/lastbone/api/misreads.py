"""Photos that a person had to correct, as a labelled folder that `evaluate` and `train` take."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lastbone import __version__
from lastbone.api.position import lazy_fit
from lastbone.camera import shapes
from lastbone.camera.arrays import Floats
from lastbone.camera.pipeline import Camera
from lastbone.camera.reading import Reading, SeenTile, Subject
from lastbone.draw.frames import Frame, around
from lastbone.game import Rules, Tile
from lastbone.play.draft import Draft, Shot
from lastbone.play.pictures import alone
from lastbone.play.setting import Setting

FOLDER = "this-was-wrong"
_SUBJECTS: dict[str, Subject] = {"table": "table", "round": "round"}


class Misread(NamedTuple):
    """The tiles in one photo's `frame`, as they were `read` and as they `true`ly are."""

    shot: Shot
    frame: Frame
    read: list[SeenTile]
    true: list[SeenTile]
    labels: dict[str, Any]

    @property
    def read_only(self) -> list[Tile]:
        return list((_counted(self.read) - _counted(self.true)).elements())

    @property
    def true_only(self) -> list[Tile]:
        return list((_counted(self.true) - _counted(self.read)).elements())


def misreads(draft: Draft, rules: Rules) -> list[Misread]:
    """None where a tile was added to several photos, since nothing says which of them it is in."""
    if len(draft.shots) > 1 and any(piece.place.state == "typed" for piece in draft.pieces):
        return []
    compared = (_compared(draft, shot, rules) for shot in draft.shots)
    return [one for one in compared if one.read_only or one.true_only]


def labelled_folder(camera: Camera, wrong: Sequence[Misread], jpegs: Mapping[str, bytes]) -> bytes:
    """Zipped. `jpegs` are the stored photos, which may be smaller than those that were read."""
    packed, rows = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for number, one in enumerate(wrong, 1):
            photo, image = camera.load(jpegs[one.shot.photo]), f"photo-{number}.jpg"
            scale = photo.size[0] / one.shot.reading.size[0]
            left, top, width, height = (round(side * scale) for side in one.frame)
            pixels = photo.view(max(photo.size))[top : top + height, left : left + width]
            archive.writestr(f"{FOLDER}/{image}", photo.jpeg(np.ascontiguousarray(pixels), 92))
            true, read = (_listed(tiles, scale, np.array([left, top])) for tiles in (one.true, one.read))
            read["confidence"] = [round(float(tile.confidence), 3) for tile in one.read]
            rows.append({"format": 1, "image": image, **one.labels, **true, "read": read})
        archive.writestr(f"{FOLDER}/truth.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    return packed.getvalue()


def _compared(draft: Draft, shot: Shot, rules: Rules) -> Misread:
    subject, corrected = _SUBJECTS.get(draft.where.part, "hand"), draft.in_shot(shot)
    picture = alone(shot.line, Setting(rules, rules.top, lazy_fit))
    rows = [row for _, said in draft.removed for line, row, _ in said.tile if line == shot.line.id]
    judged = [*(np.array(t.corners) for t in corrected.tiles if t.corners), *picture.seen.tiles.outline[rows]]
    frame = Frame(0, 0, *corrected.size)
    # Nothing says where a missed tile lies, so its photo stays whole.
    if judged and all(tile.corners for tile in corrected.tiles):
        corners = [complex(*corner) for corner in np.concatenate(judged)]
        frame = around(corners, float(shapes.sizes(np.array(judged)).max())).within(frame)
    frame = Frame(*map(round, frame))
    read = [tile for tile in picture.reading(subject).tiles if _is_in(tile, frame)]
    # A neighbour's tile that is in the frame keeps its reading, or training would take it for background.
    others = [tile for tile in read if not any(_is_at(tile, outline) for outline in judged)]
    labels = _labels(corrected, subject, rules)
    return Misread(shot, frame, read, [*corrected.tiles, *others], labels)


def _labels(reading: Reading, subject: Subject, rules: Rules) -> dict[str, Any]:
    kinds = {group.kind for group in reading.groups}
    hands = [[reading.tiles[n].values for n in g.tiles] for g in reading.groups if g.kind != "layout"]
    return {
        "scene": "layout" if subject != "hand" else "rack" if "rack" in kinds else "hand",
        **({"kind": "showdown", "hands": hands} if subject == "round" else {}),
        "set": rules.top,
        "game": rules.name,
        "version": __version__,
        "labelled_by": "read by the model, corrected by the player",
    }


def _listed(tiles: Sequence[SeenTile], scale: float, origin: Floats) -> dict[str, Any]:
    outlines = (np.reshape(tile.corners, (-1, 2)) * scale - origin for tile in tiles)
    return {
        "tiles": [list(map(int, tile.values)) for tile in tiles],
        "corners": [outline.round(1).tolist() for outline in outlines],
    }


def _counted(tiles: Sequence[SeenTile]) -> Counter[Tile]:
    return Counter(Tile.of(tile.values) for tile in tiles)


def _is_in(tile: SeenTile, frame: Frame) -> bool:
    x, y = np.mean(tile.corners, 0)
    return bool(0 <= x - frame.left <= frame.width and 0 <= y - frame.top <= frame.height)


def _is_at(tile: SeenTile, outline: Floats) -> bool:
    return bool(
        np.linalg.norm(np.mean(tile.corners, 0) - outline.mean(0)) < shapes.sizes(outline[None])[0] / 2
    )
