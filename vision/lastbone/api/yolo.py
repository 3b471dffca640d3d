"""The camera as Ultralytics' users expect a model: `predict` gives `Results` with oriented boxes."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from lastbone.api.detection import CLASSES, detect
from lastbone.camera import shapes
from lastbone.camera.arrays import Image
from lastbone.camera.profile import Profile
from lastbone.camera.reading import SeenTile
from lastbone.game.tiles import Tile


class Model:
    """Both networks and the steps between them. `top` is the set's highest number, where known."""

    task = "obb"

    def __init__(self, *, top: int | None = None, profile: Profile | None = None) -> None:
        os.environ.setdefault("YOLO_OFFLINE", "1")
        os.environ.setdefault("YOLO_AUTOINSTALL", "false")
        try:
            from ultralytics.data.build import load_inference_source
            from ultralytics.engine.results import Results
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f'lastbone.Model needs {error.name}. In a clone, run: pip install ".[train]"'
            ) from error
        self._load, self._results = load_inference_source, Results
        self.top, self._profile = top, profile
        self.names = dict(enumerate(map(str, CLASSES)))

    def predict(self, source: Any, *, conf: float = 0, stream: bool = False) -> Any:
        """`Results` for each picture or frame: in a list, or with `stream` one at a time."""
        results = self._each(source, conf)
        return results if stream else list(results)

    __call__ = predict

    def _each(self, source: Any, conf: float) -> Iterator[Any]:
        for paths, frames, _ in self._load(source):
            if not isinstance(frames, list):
                # A tensor is (count, RGB, height, width), from 0 to 1.
                frames = (frames * 255).round().clamp(0, 255).byte().flip(1).permute(0, 2, 3, 1).cpu().numpy()
            for path, frame in zip(paths, frames, strict=True):
                yield self._result(frame, path, conf)

    def _result(self, frame: Image, path: str, conf: float) -> Any:
        import torch

        found = detect(frame, top=self.top, profile=self._profile)
        boxes = [_box(tile) for tile in found if tile.confidence >= conf]
        result = self._results(frame, path, self.names, obb=torch.tensor(boxes).reshape(-1, 7))
        result.needs_review, result.warnings = found.needs_review, found.warnings
        return result


def _box(tile: SeenTile) -> list[float]:
    """Centre, length, width, angle, confidence and class. A slanted tile's box has its length and area."""
    corners = np.array(tile.corners)
    x, y = shapes.axes(corners)[1]
    length, angle = 2 * np.hypot(x, y), np.arctan2(y, x) % np.pi
    width = 2 * shapes.sizes(corners) ** 2 / length
    box = *corners.mean(0), length, width, angle, tile.confidence, CLASSES.index(Tile.of(tile.values))
    return list(map(float, box))
