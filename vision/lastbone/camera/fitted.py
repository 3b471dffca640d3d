"""The small models that weigh evidence. `lastbone calibrate` fits them; see models/fitted.md."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lastbone.camera.arrays import Floats

FORMAT = 1
Question = Literal[
    "tile",
    "faces",
    "leftover",
    "misplaced",
    "hidden",
    "misread",
    "likeness",
    "alike",
    "contact",
    "joint",
    "round",
    "table",
]
# Named columns, with a row for each thing asked about.
Evidence = Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Model:
    """A small network. Each layer's last row is its bias."""

    inputs: tuple[str, ...]
    layers: tuple[Floats, ...]

    def odds(self, evidence: Evidence) -> Floats:
        """Log odds for each row."""
        rows = np.column_stack([evidence[name] for name in self.inputs]).astype(np.float32)
        for n, layer in enumerate(self.layers):
            rows = (rows.clip(0) if n else rows) @ layer[:-1] + layer[-1]
        return rows[:, 0]


Fitted = Mapping[Question, Model]


def fitted_from_json(text: str) -> Fitted:
    kept = json.loads(text)
    if kept["format"] != FORMAT:
        raise ValueError("These fitted models are in a format that this version cannot read.")
    return {
        question: Model(tuple(model["inputs"]), tuple(np.array(rows, np.float32) for rows in model["layers"]))
        for question, model in kept["models"].items()
    }


def fitted_to_json(fitted: Fitted) -> str:
    models = {
        question: {
            "inputs": model.inputs,
            "layers": [x.astype(float).round(4).tolist() for x in model.layers],
        }
        for question, model in fitted.items()
    }
    return json.dumps({"format": FORMAT, "models": models}) + "\n"


def logit(chances: Floats, most: float) -> Floats:
    """Log odds, held within `most` either way so that one witness cannot outvote all the rest."""
    chances = np.clip(chances, 1e-12, 1 - 1e-7).astype(float)
    odds: Floats = np.log(chances / (1 - chances)).clip(-most, most)
    return odds
