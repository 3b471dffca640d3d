"""Writes requirements.lock: the versions that `start.py` and `check.py` install, on every supported system.

Run it with a Python that has `uv`, after changing pyproject.toml. Pins that still fit are kept, unless named:
`lock.py numpy` moves one, and `lock.py --all` moves all.
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from environment import LOCK, ROOT
from systems import OLDEST_PYTHON, SYSTEMS, System

UV = sys.executable, "-m", "uv", "--quiet", "--system-certs"
HEADER = "# Written by scripts/lock.py. Install with: pip install -c requirements.lock .\n"
# Pure Python, and published only as source.
FROM_SOURCE = "dominoes"
Target = tuple[str, int]  # a system's marker, and a minor version of Python


def resolved(system: System, minor: int, *flags: str, preferred: str = "") -> dict[str, str]:
    """Each package's version, among those that have a wheel there."""
    with tempfile.TemporaryDirectory() as scratch:
        (pins := Path(scratch, "pins.txt")).write_text(preferred, "utf-8")
        command = [
            *(*UV, "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate", f"-o={pins}", *flags),
            *(
                f"--python={sys.executable}",
                f"--python-platform={system.name}",
                f"--python-version=3.{minor}",
            ),
            *("--only-binary=:all:", f"--no-binary={FROM_SOURCE}", "--extra=test"),
            *["--extra=train"] * system.trains,
        ]
        environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": system.macos}
        if subprocess.call(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL):
            sys.exit(f"No set of wheels fits {system.name} {system.macos} with Python 3.{minor}.")
        return dict(line.split("==") for line in pins.read_text("utf-8").split())


def lines(versions: dict[str, dict[Target, str]]) -> list[str]:
    """A pin applies only if its package is wanted, so one needs a marker only where versions differ."""
    written = []
    for name, chosen in sorted(versions.items()):
        for version in sorted(set(chosen.values())):
            marker = _marker({target: other == version for target, other in chosen.items()})
            written.append(f"{name}=={version}" + f" ; {marker}" * bool(marker) + "\n")
    return written


def _marker(applies: dict[Target, bool]) -> str:
    if all(applies.values()):
        return ""

    def pythons(targets: list[Target]) -> str:
        minors = sorted({minor for system, minor in targets if applies[system, minor]})
        return f'python_version in "{" ".join(f"3.{minor}" for minor in minors)}"'

    if all(applies[one] == applies[other] for one in applies for other in applies if one[1] == other[1]):
        return pythons(list(applies))
    either = []
    for system in sorted({system for (system, _), applying in applies.items() if applying}):
        here = [target for target in applies if target[0] == system]
        either.append(system if all(map(applies.get, here)) else f"{system} and {pythons(here)}")
    return " or ".join(either)


def main(moved: list[str]) -> None:
    earlier = LOCK.read_text("utf-8") if LOCK.exists() and moved != ["--all"] else ""
    preferred = "".join(line for line in earlier.splitlines(True) if line.split("==")[0] not in moved)
    versions: dict[str, dict[Target, str]] = defaultdict(dict)
    # No marker tells macOS 13 from 14, so where both run a Python, the older one's wheels serve both.
    for system in sorted(SYSTEMS, key=lambda system: system.macos, reverse=True):
        for minor in range(OLDEST_PYTHON, system.newest + 1):
            for name, version in resolved(system, minor, preferred=preferred).items():
                versions[name][system.marker, minor] = version
    LOCK.write_text(HEADER + "".join(lines(versions)), "utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
