"""From a checkpoint to the ONNX file that the product runs."""

import warnings
from pathlib import Path

import torch

from lastbone.camera.shapes import CROP
from lastbone.training.train import load_checkpoint

OUTPUTS = {"detector": ["cells"], "reader": ["faces", "kinds", "covered", "shift", "features"]}


def export(name: str, checkpoint: Path, out: Path) -> None:
    model, _ = load_checkpoint(name, checkpoint)
    side = CROP if name == "reader" else 64
    free = {0: "count"} if name == "reader" else {0: "count", 1: "height", 2: "width"}
    out.parent.mkdir(parents=True, exist_ok=True)
    draft = out.with_suffix(".part")
    with warnings.catch_warnings():
        # The older exporter needs no further packages, and these networks have nothing it lacks.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            model.eval(),
            (torch.zeros((2, side, side, 3), dtype=torch.uint8),),
            str(draft),
            input_names=["pictures"],
            output_names=OUTPUTS[name],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
    draft.replace(out)
