"""Writes the pocket edition as static files.

Every file but the few at the top lies in a folder named for its contents' hash. A page therefore loads one
version whole, and an update fetches only the folders that changed.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path
from string import Template

from lastbone.api.samples import samples
from lastbone.bundled import bundled
from lastbone.hosts.pocket import bytecode
from lastbone.hosts.pocket.bytecode import HERE, Files, read_folder, within, write_folder
from lastbone.hosts.pocket.credits import licences_page, source_archive
from lastbone.hosts.pocket.runtimes import (
    JPEG,
    ONNX,
    PYODIDE,
    SANS,
    SERIF,
    SYMBOLS,
    BuildError,
    files_of,
    guarded_for_ios,
    with_less_memory,
)
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.screens.ui.styles import ASSETS, stylesheets

_WORKER = "service-worker.js"
_PART = re.compile(r"(python|numpy|onnx|models|fonts|thumbnails|code|page)-[0-9a-f]{12}")


def write_site(folder: Path, repository: str | None = None) -> int:
    """Replaces an earlier edition there, and leaves other files alone. Gives a first visit's bytes."""
    earlier = [path for path in folder.glob("*") if _PART.fullmatch(path.name)]
    if not earlier and any((folder / name).exists() for name in ("index.html", _WORKER, "source.zip")):
        raise BuildError(f"{folder} holds another site, which would be overwritten. Choose an empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    parts = _parts()
    code, screens = bytecode.product(_named("thumbnails", parts["thumbnails"]))
    files = assembled(parts | {"code": {"code.zip": code}}, screens, licences_page(repository))
    # The two files that name a version come last, in case the folder is being served.
    write_folder(folder, {"source.zip": source_archive(), ".nojekyll": b"", **files})
    for path in earlier:
        if not any(name.startswith(path.name) for name in files):
            shutil.rmtree(path)
    return sum(map(len, files.values()))


def assembled(parts: dict[str, Files], screens: list[dict[str, str]], licences: bytes) -> Files:
    folders = {part: _named(part, files) for part, files in parts.items()}
    files = {f"{folders[part]}/{name}": content for part in parts for name, content in parts[part].items()}
    top = read_folder(HERE / "top")
    index, worker = (Template(top.pop(name).decode()) for name in ("index.html", _WORKER))
    files |= top | {"licences.html": licences}
    version = _named("version", files | {"templates": (index.template + worker.template).encode()})
    edition = {"version": version, "folders": folders, "networks": list(parts["models"]), "screens": screens}
    files["index.html"] = index.substitute(
        folders, edition=json.dumps(edition).replace("<", "\\u003c")
    ).encode()
    listed = {name: [len(content), hashlib.sha256(content).hexdigest()] for name, content in files.items()}
    return files | {_WORKER: worker.safe_substitute(VERSION=version, FILES=json.dumps(listed)).encode()}


def _parts() -> dict[str, Files]:
    pyodide = files_of(PYODIDE, "pyodide.mjs", "pyodide.asm.", "pyodide-lock.json")
    onnx, codec = files_of(ONNX, "dist/ort-wasm-simd-threaded."), files_of(JPEG, "lib/")
    styles = [*stylesheets(), HERE / "assets" / "frame.css"]
    fonts = {
        **files_of(SYMBOLS, "material-symbols-rounded.woff2"),
        **files_of(SANS, *(f"files/source-sans-3-{r}-wght-normal" for r in ("latin", "latin-ext"))),
        **files_of(SERIF, *(f"files/source-serif-4-{r}-wght-normal" for r in ("latin", "latin-ext"))),
    }
    # Modules are named .js, since some servers do not know that .mjs is a script.
    return {
        "python": {
            "pyodide.js": pyodide["pyodide.mjs"],
            "pyodide.asm.js": guarded_for_ios(pyodide["pyodide.asm.mjs"]),
            "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
            "pyodide-lock.json": pyodide["pyodide-lock.json"],
            "python_stdlib.zip": bytecode.standard_library(),
        },
        "numpy": {"numpy.zip": bytecode.numpy()},
        "onnx": {
            "ort.js": with_less_memory(onnx["dist/ort-wasm-simd-threaded.mjs"]),
            "ort.wasm": onnx["dist/ort-wasm-simd-threaded.wasm"],
        },
        "models": read_folder(bundled("models"), ".onnx"),
        "fonts": {Path(name).name: content for name, content in fonts.items()}
        | {"fonts.css": (HERE / "assets" / "fonts.css").read_bytes()},
        "thumbnails": {
            sample.path.name: NativePhoto.jpeg(load_photo(sample.path).view(240), 65) for sample in samples()
        },
        "page": {
            **read_folder(ASSETS, ".js", ".svg"),
            **within("host", read_folder(HERE / "assets", ".js")),
            "host/jpeg.js": b"\n".join(
                [codec["lib/encoder.js"], codec["lib/decoder.js"], b"export { encode, decode };"]
            ),
            "styles.css": b"".join(path.read_bytes() for path in styles),
        },
    }


def _named(part: str, files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return f"{part}-{digest.hexdigest()[:12]}"
