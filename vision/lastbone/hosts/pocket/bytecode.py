"""Python for the browser, compiled beforehand: compiling it there would take most of every start.

Bytecode belongs to one version of Python, so Pyodide itself does the compiling, under Node.js.
"""

import hashlib
import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from lastbone.bundled import bundled
from lastbone.hosts.pocket.runtimes import NUMPY, PYODIDE, cache_folder, files_of, run

Files = dict[str, bytes]
HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
LIBRARIES = "htpy", "markupsafe", "platformdirs"
FIRST_SCREENS = "home", "score"
_LAPTOP_ONLY = "cli/", "native/", "training/", "hosts/streamlit/", "_data/"
_UNUSED_NUMPY = "/tests/", "_tests.", "/f2py/", "/testing/", "/_examples/", "/_pyinstaller/"
_COMPILE = """
import pathlib, py_compile
for path in sorted(pathlib.Path("/code").rglob("*.py")):
    name = str(path.relative_to("/code"))
    # Pyodide reads its own docstrings.
    level = 0 if "pyodide/" in name else {level}
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(path), f"{{path}}c", name, True, level, mode)
    path.unlink()
"""
_DRAW = """
import json, sys
sys.path.insert(0, "/code")
from lastbone.hosts.pocket.phone.tab import PocketTab
tab = PocketTab("/data", {thumbnails!r})
print(json.dumps([tab.preview(address) for address in {addresses!r}]))
"""


def standard_library() -> bytes:
    def sources() -> Files:
        with zipfile.ZipFile(io.BytesIO(files_of(PYODIDE, "python_stdlib.zip")["python_stdlib.zip"])) as kept:
            return {name: kept.read(name) for name in kept.namelist() if name.endswith(".py")}

    return _compiled_once("Python", sources)


def numpy() -> bytes:
    def sources() -> Files:
        return {
            name: content
            for name, content in files_of(NUMPY, "numpy/").items()
            if name.endswith((".py", ".so")) and not any(part in name for part in _UNUSED_NUMPY)
        }

    return _compiled_once("NumPy", sources)


def product(thumbnails: str) -> tuple[bytes, list[dict[str, str]]]:
    """Our own code with its data and libraries, and the screens that a first visit shows while it loads."""
    ours = {
        n: c
        for n, c in read_folder(PACKAGE, ".py", ".sql", ".svg", ".json").items()
        if not n.startswith(_LAPTOP_ONLY)
    }
    ours |= within("_data/datasets/samples", read_folder(bundled("datasets/samples")))
    ours |= within("_data/models", read_folder(bundled("models"), ".json"))
    sources = within("lastbone", ours)
    for library in LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        sources |= within(library, read_folder(Path(spec.origin).parent, ".py"))
    script = _COMPILE.format(level=0) + _DRAW.format(thumbnails=thumbnails, addresses=FIRST_SCREENS)
    compiled, drawn = in_pyodide(script, sources)
    return zipped(compiled), json.loads(drawn)


def in_pyodide(script: str, files: Files) -> tuple[Files, str]:
    """Runs a script with these files in /code. Gives the files as it left them, and what it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        code, runtime = Path(scratch, "code"), Path(scratch, "pyodide")
        write_folder(code, files)
        write_folder(runtime, files_of(PYODIDE, "pyodide", "python_stdlib"))
        Path(scratch, "script.py").write_text(script, "utf-8")
        printed = run("node", HERE / "in_pyodide.mjs", scratch)
        return read_folder(code), printed


def read_folder(folder: Path, *suffixes: str) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and (not suffixes or path.suffix in suffixes)
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def zipped(files: Files) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _compiled_once(name: str, sources: Callable[[], Files]) -> bytes:
    recipe = repr((PYODIDE, NUMPY, _UNUSED_NUMPY, _COMPILE)).encode()
    kept = cache_folder() / f"{name}-{hashlib.sha256(recipe).hexdigest()[:12]}.zip"
    if not kept.is_file():
        print(f"Compiling {name} for the browser", file=sys.stderr)
        compiled = zipped(in_pyodide(_COMPILE.format(level=2), sources())[0])
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            Path(scratch, name).write_bytes(compiled)
            Path(scratch, name).replace(kept)
    return kept.read_bytes()
