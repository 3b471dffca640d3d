"""Makes the virtual environments that the other scripts run in. Standard library only."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from systems import chosen_python, why_no_install

ROOT = Path(__file__).resolve().parents[1]
LOCK = ROOT / "requirements.lock"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
_UNFINISHED = "unfinished"


def prepared(name: str, extras: str = "") -> Path:
    """The programs folder of an environment with this checkout in it. Needs the network only once."""
    home = ROOT / name
    programs, stamp = home / PROGRAMS, home / "installed"
    recipe = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + f"{ROOT}{extras}".encode()
    wanted = hashlib.sha256(recipe).hexdigest()
    # A first install may have failed for its Python, and an upgrade may have removed the Python.
    if stamp.is_file() and (stamp.read_text() == _UNFINISHED or not _runs(programs / "python")):
        shutil.rmtree(home)
    if not stamp.is_file() or stamp.read_text() != wanted:
        python = chosen_python()
        print(f"Installing into {home}. The first time takes a few minutes.", flush=True)
        if not home.exists():
            _create(home, python)
            stamp.write_text(_UNFINISHED)
        elif not _runs(programs / "python", "import pip"):
            _create(home, python)
        # A player's laptop has no compiler, so an older wheel is better than the newest source.
        wheels = "--prefer-binary" if extras else "--only-binary=:all:"
        install = ["-m", "pip", "install", "-q", wheels, "-c", LOCK.name, "-e", f".{extras}"]
        if subprocess.call([programs / "python", *install], cwd=ROOT):
            sys.exit(f"The install failed; pip's reason is above. {why_no_install(python)}")
        stamp.write_text(wanted)
    return programs


def _create(home: Path, python: str) -> None:
    # The command links to the interpreter. `venv.create` would copy it, which breaks uv's Python on macOS.
    if subprocess.call([python, "-m", "venv", home]):
        sys.exit("Python could not make an environment; its reason is above.")


def _runs(python: Path, code: str = "") -> bool:
    try:
        return subprocess.run([python, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False
