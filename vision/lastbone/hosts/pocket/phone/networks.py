"""Stands in for api/networks.py: the networks run in onnxruntime-web, by assets/networks.js."""

import browser
import numpy as np

from lastbone.camera.arrays import Floats, Image


class WeightsError(OSError):
    """Never raised here: the weights are checked against their hashes as they arrive."""


def load(name: str) -> None:
    browser.loadNetwork(name)


def run_onnx(name: str, pictures: Image) -> list[Floats]:
    outputs = browser.runNetwork(name, np.ascontiguousarray(pictures, np.uint8))
    return [np.frombuffer(out.bytes.to_memoryview(), out.dtype).reshape(list(out.shape)) for out in outputs]
