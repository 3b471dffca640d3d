"""The site's page of licences, and the source that it links to."""

from importlib.metadata import distribution
from pathlib import Path

import htpy as h

from lastbone.bundled import bundled
from lastbone.hosts.pocket.bytecode import HERE, LIBRARIES, PACKAGE, read_folder, within, zipped
from lastbone.hosts.pocket.runtimes import JPEG, NUMPY, ONNX, PYODIDE, SANS, SERIF, SYMBOLS, files_of
from lastbone.screens.ui.styles import ASSETS


def source_archive() -> bytes:
    """The code that the site was built from, whatever was changed in it."""
    code = {name: content for name, content in read_folder(PACKAGE).items() if not name.startswith("_data/")}
    return zipped(within("lastbone", code) | {"LICENSE": bundled("LICENSE").read_bytes()})


def licences_page(repository: str | None) -> bytes:
    texts = {
        "Last Bone": bundled("LICENSE").read_text("utf-8"),
        # These two are published on npm without their licences.
        f"Pyodide {PYODIDE.version}": _joined(read_folder(HERE / "licences")),
        f"onnxruntime-web {ONNX.version}": _installed("onnxruntime"),
        f"NumPy {NUMPY.version}": _joined(files_of(NUMPY, f"numpy-{NUMPY.version}.dist-info/licenses/")),
        **{library: _installed(library) for library in LIBRARIES},
        **{f"{p.name} {p.version}": _joined(files_of(p, "LICENSE")) for p in (JPEG, SYMBOLS, SANS, SERIF)},
        **{path.stem: path.read_text("utf-8") for path in sorted(ASSETS.glob("vendor/*.LICENSE"))},
    }
    page = h.html(lang="en")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width"),
            h.title["Licences and source · Last Bone"],
            h.style["body{font:1rem/2 system-ui;margin:1rem} pre{white-space:pre-wrap;line-height:1.3}"],
        ],
        h.body[
            h.p[h.a(href="./")["Back to Last Bone"]],
            h.h1["Licences and source"],
            h.p["Last Bone is free software, under the GNU Affero General Public License, version 3."],
            h.p[h.a(href="source.zip")["Download the source of this version"]],
            repository and h.p[h.a(href=repository)["The whole project, with its tests and weights"]],
            [h.details[h.summary[name], h.pre[text]] for name, text in texts.items()],
        ],
    ]
    return str(page).encode()


def _installed(name: str) -> str:
    files = [
        file for file in distribution(name).files or () if file.name.startswith(("LICENSE", "ThirdParty"))
    ]
    return _joined({file.name: Path(file.locate()).read_bytes() for file in files})


def _joined(files: dict[str, bytes]) -> str:
    return "\n\n".join(content.decode(errors="replace") for content in files.values())
