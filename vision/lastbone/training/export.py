"""From a checkpoint to the ONNX file that the product runs."""

import tempfile
import warnings
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization

from lastbone import __version__
from lastbone.camera.arrays import Floats
from lastbone.camera.shapes import CROP, STRIDE
from lastbone.native.networks import WEIGHTS_FORMAT
from lastbone.training.checkpoints import load_checkpoint
from lastbone.training.examples import load_examples
from lastbone.training.train import TEACHING

OUTPUTS = {
    "detector": ["cells"],
    "reader": ["faces", "kinds", "covered", "shift", "features", "mirrored", "pips"],
}
# Under the names that Ultralytics' own exports use.
FACTS = {
    "detector": {"stride": str(STRIDE), "names": str({0: "face", 1: "back"})},
    "reader": {"imgsz": str([CROP, CROP]), "names": str({n: str(n) for n in range(19)})},
}
RANGE_BATCHES = 12
# What the detector does to a picture's bytes.
_AS_BYTES = {"scale": np.array(1 / 128, np.float32), "zero_point": np.array(128, np.uint8)}


def export(name: str, checkpoint: Path, out: Path, int8: Path | None = None) -> None:
    """With `int8`, a labelled folder, convolutions work in bytes, over the ranges that its scenes give."""
    saved = load_checkpoint(name, checkpoint)
    side = CROP if name == "reader" else 64
    free = {0: "count"} if name == "reader" else {0: "count", 1: "height", 2: "width"}
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch, warnings.catch_warnings():
        draft = Path(scratch, out.name)
        # The older exporter needs no further packages, and these networks have nothing it lacks.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            saved.best.eval(),
            (torch.zeros((2, side, side, 3), dtype=torch.uint8),),
            str(draft),
            input_names=["pictures"],
            output_names=OUTPUTS[name],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
        if int8:
            _quantise(name, draft, int8)
        network = onnx.load(draft)
        onnx.helper.set_model_props(network, _about(name, saved.progress.views))
        onnx.save(network, draft)
        draft.replace(out)


def _about(name: str, views: int) -> dict[str, str]:
    return {
        "format": WEIGHTS_FORMAT,
        "description": f"Last Bone's {name}. Its inputs and outputs are in models/{name}.md.",
        "license": "AGPL-3.0",
        "version": __version__,
        "input": "uint8 RGB as (count, height, width, 3)",
        "views": str(views),
        **FACTS[name],
    }


class _Pictures:
    def __init__(self, name: str, folder: Path) -> None:
        self._batches = islice(
            TEACHING[name][0](np.random.default_rng(0), load_examples(folder)), RANGE_BATCHES
        )

    def get_next(self) -> dict[str, Floats] | None:
        batch = next(self._batches, None)
        return {"pictures": batch[0]} if batch else None


def _quantise(name: str, path: Path, folder: Path) -> None:
    nodes = onnx.load(path).graph.node
    convolutions = [node for node in nodes if node.op_type == "Conv"]
    # The last layers give positions and odds, which need more than a byte's digits.
    layers = {"detector": ("/layers.",), "reader": ("/stages.", "/counter/near", "/counter/around")}[name]
    fed = convolutions[0].input[0]
    quantization.quantize_static(
        path,
        path,
        _Pictures(name, folder),
        op_types_to_quantize=["Conv", "Add", "Relu", "Concat", "Resize"],
        nodes_to_quantize=[n.name for n in nodes if n.name.startswith(layers) and n != convolutions[-1]],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        # Without VNNI, x86 processors overflow when a weight uses all eight bits.
        reduce_range=True,
        extra_options={"TensorQuantOverrides": {fed: [_AS_BYTES]} if name == "detector" else {}},
    )
    if name == "detector":
        _feed_bytes(path, fed)


def _feed_bytes(path: Path, fed: str) -> None:
    """The picture is bytes already, so the way to floats and back is cut out."""
    network = onnx.load(path)
    nodes = network.graph.node
    last = next(
        n for n, node in enumerate(nodes) if node.op_type == "QuantizeLinear" and node.input[0] == fed
    )
    turned = onnx.helper.make_node("Transpose", ["pictures"], list(nodes[last].output), perm=[0, 3, 1, 2])
    nodes[last].CopyFrom(turned)
    onnx.save(
        onnx.utils.Extractor(onnx.shape_inference.infer_shapes(network)).extract_model(
            ["pictures"], ["cells"]
        ),
        path,
    )
