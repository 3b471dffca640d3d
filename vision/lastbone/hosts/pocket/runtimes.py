"""The pinned runtimes and fonts: fetched by npm and pip, checked, and kept for the next build."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

# The wheel must be one built for this Pyodide's Python.
_BROWSER_WHEEL = "--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
# Of 64 KB each. onnxruntime reserves all that it may ever grow to, and asks for 4 GB, which iPhones refuse.
ONNX_PAGES = 8192


class BuildError(Exception):
    """The message is for the user."""


class Pin(NamedTuple):
    """`sha512` is in base64, as `npm view NAME@VERSION dist.integrity` gives it."""

    name: str
    version: str
    sha512: str
    from_pip: bool = False


# 314.0.8 lacks the guard that `guarded_for_ios` looks for.
PYODIDE = Pin(
    "pyodide",
    "314.0.7",
    "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A==",
)
NUMPY = Pin(
    "numpy",
    "2.6.0rc1",
    "6Ch7AOl3icz9+k4sNIEpVOaKL1za3A3Eh6jafCig2K7XZ+ts2X9vpZ5M8N714XuQI7HvG9RZZ/FfbnRYXSarfA==",
    from_pip=True,
)
# assets/networks.js calls this version's WebAssembly exports, which are not a public interface.
ONNX = Pin(
    "onnxruntime-web",
    "1.31.1",
    "5GeH+bWQ+HxM10z7erGlsWqryrwMbSvm/1tkIsKTT48g0fI19VXVVC435t4t7VsPdSQeS7NmuZPXrQ73k82URw==",
)
JPEG = Pin(
    "jpeg-js",
    "0.4.4",
    "WZzeDOEtTOBK4Mdsar0IqEU5sMr3vSV2RqkAIzUEV2BHnUfKGyswWFPFwK5EeDo93K3FohSHbLAjj0s1Wzd+dg==",
)
SYMBOLS = Pin(
    "@material-symbols/font-400",
    "0.47.5",
    "lB7FnJydPq+f5X254JTD/tdyLjtx8GmS/ieVKSAxNSgZNPasTE2xw52S/1x2XYE5eNEUa+lwjeyw17cpFOXGDw==",
)
SANS = Pin(
    "@fontsource-variable/source-sans-3",
    "5.3.1",
    "u0p5Z/PM2e1uxYOMiodLM6NVzxHwULcB6Oi7QSr2WU/sdoLBFP/BeOZ3YYHeJ6rHsjPZA1nZweZVaV7sf2MAyQ==",
)
SERIF = Pin(
    "@fontsource-variable/source-serif-4",
    "5.3.2",
    "Ln8jJcT7PsLnzDs2t3VdebJxi6VLGaRdHSpeuKq5rAj3i4hBLloJtC66t087eMi3SolETmmXKEh8XsmdmLopAg==",
)


def cache_folder() -> Path:
    folder = Path(os.environ.get("LASTBONE_CACHE") or platformdirs.user_cache_path("lastbone", False))
    (folder / "pocket").mkdir(parents=True, exist_ok=True)
    return folder / "pocket"


def files_of(pin: Pin, *prefixes: str) -> dict[str, bytes]:
    """The package's files whose paths start with one of these."""
    if pin.from_pip:
        with zipfile.ZipFile(_archive(pin)) as wheel:
            return {n: wheel.read(n) for n in wheel.namelist() if n.startswith(prefixes) and n[-1] != "/"}
    with tarfile.open(_archive(pin)) as package:
        return {
            name: file.read()
            for member in package
            if (name := member.name.removeprefix("package/")).startswith(prefixes)
            and (file := package.extractfile(member))
        }


def guarded_for_ios(pyodide: bytes) -> bytes:
    """On iOS, Pyodide must not call Python's functions through wasm-gc, which has crashed Safari."""
    if not re.search(rb"function getPyEMTrampolinePtr\(\)\{[^{}]*iPad\|iPhone[^{}]*\{return 0\}", pyodide):
        raise BuildError(f"Pyodide {PYODIDE.version} has no guard for iOS, so it may crash an iPhone.")
    return pyodide


def with_less_memory(onnx: bytes) -> bytes:
    smaller = re.sub(rb"(?<=maximum:)65536(?=,shared:)", b"%d" % ONNX_PAGES, onnx)
    reserved = re.findall(rb"WebAssembly\.Memory\(\{[^}]*maximum:(\w+)", smaller)
    if {*reserved} - {b"0"} != {b"%d" % ONNX_PAGES}:
        raise BuildError(f"The memory that onnxruntime-web {ONNX.version} reserves could not be limited.")
    return smaller


def run(program: str, *arguments: str | Path, cwd: str | Path | None = None) -> str:
    if not (found := shutil.which(program)):
        raise BuildError(f"Building the pocket edition needs Node.js 20 or newer: there is no `{program}`.")
    done = subprocess.run([found, *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{done.stderr.strip()[-1500:]}")
    return done.stdout


def _archive(pin: Pin) -> Path:
    kept = cache_folder() / f"{pin.name.rpartition('/')[2]}-{pin.version}"
    if kept.is_file() and _matches(kept, pin):
        return kept
    print(f"Fetching {pin.name} {pin.version}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        if pin.from_pip:
            wanted = f"{pin.name}=={pin.version}"
            run(sys.executable, "-m", "pip", "download", "--no-deps", *_BROWSER_WHEEL, wanted, cwd=scratch)
        else:
            run("npm", "pack", "--ignore-scripts", f"{pin.name}@{pin.version}", cwd=scratch)
        (fetched,) = Path(scratch).iterdir()
        if not _matches(fetched, pin):
            raise BuildError(f"{pin.name} {pin.version} is not the file that was pinned: its hash differs.")
        return fetched.replace(kept)


def _matches(path: Path, pin: Pin) -> bool:
    return base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode() == pin.sha512
