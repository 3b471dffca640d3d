"""The scripts that install Last Bone, with stand-ins for other systems and for pip."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name != "posix", reason="It runs a shell script")


@pytest.fixture
def systems(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module("systems")


def pretend(monkeypatch, systems, system, machine, macos, minor):
    laptop = SimpleNamespace(system=lambda: system, machine=lambda: machine, mac_ver=lambda: [macos])
    python = SimpleNamespace(version_info=(3, minor), version=machine, executable="this", exit=sys.exit)
    monkeypatch.setattr(systems, "platform", laptop)
    monkeypatch.setattr(systems, "sys", python)


@pytest.mark.parametrize(
    ("laptop", "advice"),
    [
        (("Windows", "AMD64", "", 15), "not built for Python 3.15 here. Install Python 3.13"),
        (("Darwin", "x86_64", "15.1", 14), "not built for Python 3.14"),
        (("Darwin", "arm64", "13.6", 14), "not built for Python 3.14"),
        (("Darwin", "arm64", "14.0", 14), "needs the internet"),
        (("Darwin", "arm64", "12.7", 12), "macOS 13 or later"),
        (("Windows", "ARM64", "", 13), "x64"),
    ],
)
def test_a_failed_install_says_what_to_use(monkeypatch, systems, laptop, advice):
    pretend(monkeypatch, systems, *laptop)
    assert advice in systems.why_no_install("this")


@posix_only
def test_another_installed_python_is_used_when_this_one_will_not_do(monkeypatch, systems, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    pretend(monkeypatch, systems, "Darwin", "x86_64", "14.0", 9)
    with pytest.raises(SystemExit, match=r"Install Python 3\.13"):
        systems.chosen_python()
    pretend(monkeypatch, systems, "Darwin", "x86_64", "14.0", 15)
    assert systems.chosen_python() == "this"
    for name, script in {"3.14": "echo too new", "3.13": "exit 1", "3.12": "echo /found"}.items():
        (tmp_path / f"python{name}").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / f"python{name}").chmod(0o755)
    assert systems.chosen_python() == "/found"


@posix_only
def test_an_environment_is_made_once_and_again_if_it_failed_or_lost_its_python(
    monkeypatch, systems, tmp_path
):
    environment = importlib.import_module("environment")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    made, failures = [], [0, 0, 1]

    def call(command, **_):
        if "venv" in command:
            made.append(command[-1])
            return subprocess.run([*command, "--without-pip"]).returncode
        assert "--only-binary=:all:" in command
        return failures.pop()

    monkeypatch.setattr(subprocess, "call", call)
    with pytest.raises(SystemExit, match="The install failed"):
        environment.prepared(".venv")
    python = environment.prepared(".venv") / "python"
    environment.prepared(".venv")
    assert python.is_symlink() and len(made) == 2
    python.unlink()
    environment.prepared(".venv")
    assert python.exists() and not failures


@posix_only
def test_the_mac_launcher_starts_from_any_folder(tmp_path):
    clone = tmp_path / "my clone"
    (clone / "scripts").mkdir(parents=True)
    (clone / "scripts/start.py").write_text("import sys; print(sys.argv[1:])")
    launcher = shutil.copy(ROOT / "Start Last Bone.command", clone)
    assert subprocess.check_output([launcher, "--data", "a b"], cwd=tmp_path) == b"['--data', 'a b']\n"
