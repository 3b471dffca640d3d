"""Which files need the `train` extra. The quick check has no torch, so it leaves them out."""

import re
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "vision"
LIBRARIES = {"onnx", "timm", "torch", "torchvision", "ultralytics"}


@cache
def needs_torch(file: Path) -> bool:
    """Imports are found as text, so those in a test's code for a subprocess count.

    A module of ours that imports torch only inside a function does not pass the need on.
    """
    return _imports_torch(file, r"[ \t]*")


@cache
def _imports_torch(file: Path, indent: str = "") -> bool:
    names = set()
    for package, listed in re.findall(
        rf"^{indent}(?:from (\S+) )?import (.+)", file.read_text("utf-8"), re.M
    ):
        parts = [part.split()[0] for part in listed.split(",") if part.strip()]
        names |= {package, *(f"{package}.{part}" for part in parts)} if package else {*parts}
    ours = {SOURCE / f"{name.replace('.', '/')}.py" for name in names if name.startswith("lastbone.")}
    return any(name.partition(".")[0] in LIBRARIES for name in names) or any(
        _imports_torch(module) for module in ours if module.is_file()
    )
