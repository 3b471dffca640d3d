"""Last Bone: a camera assistant for real dominoes.

The names here are the public API; every submodule is private. They load on first use, so that
work on typed tiles never imports a vision library.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# onnxruntime reads this as it is first imported, whoever imports it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from lastbone.api.detection import Detections, detect
    from lastbone.api.hints import Hint, hint
    from lastbone.api.live import LiveState
    from lastbone.api.photos import check_table, load_set, look, score_photo, score_round, score_together
    from lastbone.api.planner import TrainPlan, plan_train
    from lastbone.api.results import HandScore, PhotoAnswer, RoundScore, Settlement, TableCheck
    from lastbone.api.typed import plays, score_tiles, settle
    from lastbone.api.watching import watch
    from lastbone.api.yolo import Model
    from lastbone.camera.photo import PhotoError
    from lastbone.game.errors import InputError
    from lastbone.game.games import preset

__version__ = "0.2.0"

__all__ = [
    "Detections",
    "HandScore",
    "Hint",
    "InputError",
    "LiveState",
    "Model",
    "PhotoAnswer",
    "PhotoError",
    "RoundScore",
    "Settlement",
    "TableCheck",
    "TrainPlan",
    "check_table",
    "detect",
    "hint",
    "load_set",
    "look",
    "plan_train",
    "plays",
    "preset",
    "score_photo",
    "score_round",
    "score_tiles",
    "score_together",
    "settle",
    "watch",
]

_HOMES = {
    "api.detection": ("Detections", "detect"),
    "api.hints": ("Hint", "hint"),
    "api.live": ("LiveState",),
    "api.photos": ("check_table", "load_set", "look", "score_photo", "score_round", "score_together"),
    "api.planner": ("TrainPlan", "plan_train"),
    "api.results": ("HandScore", "PhotoAnswer", "RoundScore", "Settlement", "TableCheck"),
    "api.typed": ("plays", "score_tiles", "settle"),
    "api.watching": ("watch",),
    "api.yolo": ("Model",),
    "camera.photo": ("PhotoError",),
    "game.errors": ("InputError",),
    "game.games": ("preset",),
}

if not TYPE_CHECKING:  # hidden from type checkers, so that they still catch a misspelt name

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"lastbone.{home}"), name)
        raise AttributeError(f"module 'lastbone' has no attribute {name!r}")
