"""The camera as a browser supplies it. The networks run in onnxruntime-web, by assets/networks.js."""

import browser
import numpy as np

from lastbone.api.fitted import shipped_fit
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.pipeline import Camera
from lastbone.camera.shapes import CROP
from lastbone.hosts.pocket.phone.photo_files import load_photo

WARM_UPS = 6
BLANKS = {"detector": (1, 128, 128, 3), "reader": (4, CROP, CROP, 3)}


def warm(name: str) -> None:
    """A browser optimises only code that has run, and doing so during a photo costs time and memory."""
    for _ in range(WARM_UPS):
        run_onnx(name, np.zeros(BLANKS[name], np.uint8))


def run_onnx(name: str, pictures: Image) -> list[Floats]:
    outputs = browser.runNetwork(name, np.ascontiguousarray(pictures, np.uint8))
    return [np.frombuffer(out.bytes.to_memoryview(), out.dtype).reshape(list(out.shape)) for out in outputs]


CAMERA = Camera(load_photo, run_onnx, shipped_fit())
