"""The systems that Last Bone installs on, and which Python suits this one. An old Python can run this."""

import platform
import shutil
import subprocess
import sys
from typing import NamedTuple

OLDEST_PYTHON = 11


class System(NamedTuple):
    name: str  # as uv calls it
    marker: str  # as pip knows it
    macos: str  # the oldest
    newest: int  # the newest Python 3 for which every library has a wheel
    trains: bool = True  # torch has a wheel


_MAC, _LINUX = (f'sys_platform == "{name}" and platform_machine == ' for name in ("darwin", "linux"))
SYSTEMS = [
    System("x86_64-pc-windows-msvc", 'sys_platform == "win32"', "", 14),
    System("aarch64-apple-darwin", _MAC + '"arm64"', "14.0", 14),
    System("aarch64-apple-darwin", _MAC + '"arm64"', "13.0", 13, trains=False),
    System("x86_64-apple-darwin", _MAC + '"x86_64"', "13.0", 13, trains=False),
    System("x86_64-manylinux_2_28", _LINUX + '"x86_64"', "", 14),
    System("aarch64-manylinux_2_28", _LINUX + '"aarch64"', "", 14),
]
WORKS_EVERYWHERE = min(system.newest for system in SYSTEMS)
_ANOTHER_PYTHON = f"Install Python 3.{WORKS_EVERYWHERE} from python.org, and start Last Bone again."


def suitable_pythons() -> range:
    """The minor versions that have wheels here."""
    newest = max(system.newest for system in SYSTEMS)
    if platform.system() == "Darwin" and (platform.machine() != "arm64" or _macos() < 14):
        newest = WORKS_EVERYWHERE
    return range(OLDEST_PYTHON, newest + 1)


def chosen_python() -> str:
    """This Python if it suits, or else an installed one that does. One that is too new is tried last."""
    suitable = suitable_pythons()
    if sys.version_info[1] in suitable:
        return sys.executable
    for minor in reversed(suitable):
        for name, *flags in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if program := shutil.which(name):
                asking = [program, *flags, "-X", "utf8", "-c", "import sys; print(sys.executable)"]
                answer = subprocess.run(asking, capture_output=True, encoding="utf-8", errors="replace")
                if answer.returncode == 0:
                    return answer.stdout.strip()
    if sys.version_info[1] < OLDEST_PYTHON:
        sys.exit(f"Last Bone needs Python 3.{OLDEST_PYTHON} or newer. {_ANOTHER_PYTHON}")
    return sys.executable


def why_no_install(python: str) -> str:
    if platform.system() == "Darwin" and 11 <= _macos() < 13:
        return "Last Bone needs macOS 13 or later."
    if platform.system() == "Windows" and "AMD64" not in sys.version:
        return f"Last Bone needs the 64-bit (x64) Python, even on an Arm laptop. {_ANOTHER_PYTHON}"
    if python == sys.executable and sys.version_info[1] not in suitable_pythons():
        return f"Some libraries are not built for Python 3.{sys.version_info[1]} here. {_ANOTHER_PYTHON}"
    return "It needs the internet the first time."


def _macos() -> int:
    return int(platform.mac_ver()[0].partition(".")[0] or 0)
