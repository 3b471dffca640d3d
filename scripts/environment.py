"""Makes the virtual environments that the other scripts run in. Standard library only."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def prepared(name: str, extras: str = "") -> Path:
    """The programs folder of an environment with this checkout in it. Needs the network only once."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Last Bone needs Python 3.11 or newer.")
    home = ROOT / name
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    stamp = home / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{extras}".encode()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != wanted:
        print(f"Installing into {home}. The first time takes a few minutes.", flush=True)
        venv.create(home, with_pip=True)
        if subprocess.call([programs / "python", "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=ROOT):
            sys.exit("The install failed; pip's reason is above. It needs the internet the first time.")
        stamp.write_text(wanted)
    return programs
