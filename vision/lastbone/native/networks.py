"""Runs the shipped networks with onnxruntime."""

import os
import sys
from functools import cache
from typing import Any

import numpy as np

from lastbone.bundled import models_folder
from lastbone.camera.arrays import Floats, Image
from lastbone.camera.looks import WeightsError

MOST_THREADS = 4
# In each ONNX file's metadata. It changes when a network's inputs or outputs do.
WEIGHTS_FORMAT = "3"
_REMEDY = "Install Last Bone again, or check LASTBONE_MODELS if you have set it."


@cache
def _session(name: str) -> Any:
    try:
        import onnxruntime
    except ImportError as error:
        if sys.platform == "win32" and "DLL" in str(error):
            raise WeightsError(
                "Reading photos needs Microsoft's Visual C++ runtime. Install it from "
                "https://aka.ms/vs/17/release/vc_redist.x64.exe and start Last Bone again."
            ) from error
        raise

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(MOST_THREADS, os.cpu_count() or 1)
    # Spinning threads would keep a core busy between a live table's frames.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every photo has another shape, so a remembered memory plan is never used again.
    options.enable_mem_pattern = False
    path = models_folder() / f"{name}.onnx"
    if not path.is_file():
        raise WeightsError(f"The {name}'s weights are missing: there is no {path}. {_REMEDY}")
    try:
        session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors have no base class of their own
        raise WeightsError(f"The {name}'s weights are damaged or cut short: {path}. {_REMEDY}") from error
    if session.get_modelmeta().custom_metadata_map.get("format") != WEIGHTS_FORMAT:
        raise WeightsError(
            f"{path} is for another version of Last Bone. Make it again: lastbone export {name} CHECKPOINT"
        )
    return session


def run_onnx(name: str, pictures: Image) -> list[Floats]:
    outputs: list[Floats] = _session(name).run(None, {"pictures": np.ascontiguousarray(pictures)})
    return outputs
